package umpire;

import java.lang.invoke.MethodType;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;

/** The solution's method that the build chose, whatever its access and wherever its class is nested. */
final class Target {
    static final class NoInstance extends Exception {
        NoInstance(Class<?> type) {
            super(type.getSimpleName() + " needs a constructor without parameters");
        }
    }

    private final Class<?> owner;
    private final Method method;

    Target(String ownerName, String name, String descriptor) throws ReflectiveOperationException {
        owner = Class.forName(ownerName);
        method = find(owner, name, descriptor);
        method.setAccessible(true);
    }

    /** Throws whatever the solution throws. */
    Object call(Object[] arguments) throws Throwable {
        try {
            return method.invoke(Modifier.isStatic(method.getModifiers()) ? null : instanceOf(owner), arguments);
        } catch (InvocationTargetException wrapper) {
            throw wrapper.getCause();
        }
    }

    private static Method find(Class<?> owner, String name, String descriptor) throws NoSuchMethodException {
        for (Class<?> type = owner; type != null; type = type.getSuperclass()) {
            for (Method method : type.getDeclaredMethods()) {
                if (!method.getName().equals(name)) continue;
                MethodType declared = MethodType.methodType(method.getReturnType(), method.getParameterTypes());
                if (declared.toMethodDescriptorString().equals(descriptor)) return method;
            }
        }
        throw new NoSuchMethodException(name + descriptor);
    }

    private static Object instanceOf(Class<?> type) throws ReflectiveOperationException, NoInstance {
        Class<?> outer = type.getDeclaringClass();
        // Where Kotlin keeps an object, and a companion object.
        Object single = constant(type, "INSTANCE", type);
        if (single == null && outer != null) single = constant(outer, type.getSimpleName(), type);
        if (single != null) return single;

        boolean isInner = outer != null && !Modifier.isStatic(type.getModifiers());
        for (Constructor<?> constructor : type.getDeclaredConstructors()) {
            if (constructor.getParameterCount() != (isInner ? 1 : 0)) continue;
            constructor.setAccessible(true);
            return isInner ? constructor.newInstance(instanceOf(outer)) : constructor.newInstance();
        }
        throw new NoInstance(type);
    }

    private static Object constant(Class<?> holder, String name, Class<?> type) throws IllegalAccessException {
        for (Field field : holder.getDeclaredFields()) {
            if (field.getName().equals(name) && field.getType() == type && Modifier.isStatic(field.getModifiers())) {
                field.setAccessible(true);
                return field.get(null);
            }
        }
        return null;
    }
}

package umpire;

import java.lang.invoke.MethodType;
import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;

/** The solution's method or constructor that the build chose, whatever its access and wherever its class is nested. */
final class Target {
    /** The solution cannot be called. */
    static final class Refusal extends Exception {
        Refusal(String message) {
            super(message);
        }
    }

    static final String CONSTRUCTOR = "<init>";

    private final Class<?> owner;
    private final Executable member;

    Target(String ownerName, String name, String descriptor) throws ReflectiveOperationException {
        owner = Class.forName(ownerName);
        member = find(owner, name, descriptor);
        member.setAccessible(true);
    }

    /** Makes an instance if it needs one and is given none. Throws whatever the solution throws. */
    Object call(Object instance, Object[] arguments) throws Throwable {
        try {
            if (member instanceof Method method) {
                boolean isReady = instance != null || Modifier.isStatic(method.getModifiers());
                return method.invoke(isReady ? instance : instanceOf(owner), arguments);
            }
            if (!isInner(owner)) return ((Constructor<?>) member).newInstance(arguments);
            Object[] withOuter = new Object[arguments.length + 1];
            withOuter[0] = instanceOf(owner.getDeclaringClass());
            System.arraycopy(arguments, 0, withOuter, 1, arguments.length);
            return ((Constructor<?>) member).newInstance(withOuter);
        } catch (InvocationTargetException wrapper) {
            throw wrapper.getCause();
        }
    }

    private static Executable find(Class<?> owner, String name, String descriptor) throws NoSuchMethodException {
        if (name.equals(CONSTRUCTOR)) {
            for (Constructor<?> constructor : owner.getDeclaredConstructors()) {
                if (descriptorOf(constructor, void.class).equals(descriptor)) return constructor;
            }
        }
        for (Class<?> type = owner; type != null; type = type.getSuperclass()) {
            for (Method method : type.getDeclaredMethods()) {
                if (!method.getName().equals(name)) continue;
                if (descriptorOf(method, method.getReturnType()).equals(descriptor)) return method;
            }
        }
        throw new NoSuchMethodException(name + descriptor);
    }

    private static String descriptorOf(Executable member, Class<?> returned) {
        return MethodType.methodType(returned, member.getParameterTypes()).toMethodDescriptorString();
    }

    static boolean isInner(Class<?> type) {
        return type.getDeclaringClass() != null && !Modifier.isStatic(type.getModifiers());
    }

    static Object instanceOf(Class<?> type) throws ReflectiveOperationException, Refusal {
        Class<?> outer = type.getDeclaringClass();
        // Where Kotlin keeps an object, and a companion object.
        Object single = constant(type, "INSTANCE", type);
        if (single == null && outer != null) single = constant(outer, type.getSimpleName(), type);
        if (single != null) return single;

        boolean isInner = isInner(type);
        for (Constructor<?> constructor : type.getDeclaredConstructors()) {
            if (constructor.getParameterCount() != (isInner ? 1 : 0)) continue;
            constructor.setAccessible(true);
            return isInner ? constructor.newInstance(instanceOf(outer)) : constructor.newInstance();
        }
        throw new Refusal(type.getSimpleName() + " needs a constructor without parameters");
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

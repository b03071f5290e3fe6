package umpire;

import java.lang.reflect.Array;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.HashMap;
import java.util.Map;

/** Makes and reads the nodes of one class, which may be the solution's own. */
final class Nodes {
    private static final String[] VALUE_NAMES = {"val", "value", "data", "key", "item"};
    private static final Map<Class<?>, Nodes> LISTS = new HashMap<>();
    private static final Map<Class<?>, Nodes> TREES = new HashMap<>();

    private final Class<?> type;
    private final Field value;
    /** Either next, or left and right. */
    private final Field[] links;
    private Constructor<?> constructor;
    private Class<?>[] parameters;
    private Object outer;

    private Nodes(Class<?> type, Field value, Field[] links) {
        this.type = type;
        this.value = value;
        this.links = links;
    }

    /** Null if the class lacks a node's fields. */
    static Nodes of(Class<?> type, boolean isTree) {
        Map<Class<?>, Nodes> known = isTree ? TREES : LISTS;
        Nodes nodes = known.get(type);
        if (nodes != null) return nodes;
        Field[] links = isTree
                ? new Field[] {field(type, "left"), field(type, "right")}
                : new Field[] {field(type, "next")};
        Field value = valueField(type);
        if (value == null || links[0] == null || links[links.length - 1] == null) return null;
        known.put(type, nodes = new Nodes(type, value, links));
        return nodes;
    }

    private static Field field(Class<?> owner, String name) {
        for (Class<?> type = owner; type != null; type = type.getSuperclass()) {
            for (Field field : type.getDeclaredFields()) {
                if (field.getName().equals(name) && isUsable(field)) return field;
            }
        }
        return null;
    }

    private static boolean isUsable(Field field) {
        return !Modifier.isStatic(field.getModifiers()) && field.trySetAccessible();
    }

    /** The field with a usual name, or else the first that can hold a number. */
    private static Field valueField(Class<?> type) {
        for (String name : VALUE_NAMES) {
            Field field = field(type, name);
            if (field != null && numberAs(field.getType(), 0) != null) return field;
        }
        for (Field field : type.getDeclaredFields()) {
            if (numberAs(field.getType(), 0) != null && isUsable(field)) return field;
        }
        return null;
    }

    private static Object numberAs(Class<?> type, int number) {
        if (type == int.class || type.isAssignableFrom(Integer.class)) return number;
        if (type == long.class || type == Long.class) return (long) number;
        if (type == double.class || type == Double.class) return (double) number;
        return null;
    }

    Object value(Object node) throws IllegalAccessException {
        return value.get(node);
    }

    Object link(Object node, int index) throws IllegalAccessException {
        return links[index].get(node);
    }

    /** A constructor runs, so that further fields get their initial values. */
    Object make(int number, Object... linked) throws ReflectiveOperationException, Target.Refusal {
        if (constructor == null) chooseConstructor();
        Object[] arguments = new Object[parameters.length];
        boolean hasNumber = false;
        for (int i = 0, link = 0; i < arguments.length; i++) {
            Class<?> parameter = parameters[i];
            if (i == 0 && outer != null) arguments[i] = outer;
            else if (!hasNumber && (arguments[i] = numberAs(parameter, number)) != null) hasNumber = true;
            else if (parameter == type && type.isRecord() && link < linked.length) arguments[i] = linked[link++];
            else if (parameter.isPrimitive()) arguments[i] = Array.get(Array.newInstance(parameter, 1), 0);
            else if (parameter == String.class) arguments[i] = "";
        }
        Object node = constructor.newInstance(arguments);
        if (type.isRecord()) return node;
        value.set(node, numberAs(value.getType(), number));
        for (int i = 0; i < links.length; i++) links[i].set(node, linked[i]);
        return node;
    }

    /** The one that takes just the value, or else the shortest. A record's fields are set only by its longest. */
    private void chooseConstructor() throws ReflectiveOperationException, Target.Refusal {
        if (Target.isInner(type)) outer = Target.instanceOf(type.getDeclaringClass());
        int first = outer == null ? 0 : 1;
        int lowest = Integer.MAX_VALUE;
        for (Constructor<?> candidate : type.getDeclaredConstructors()) {
            Class<?>[] types = candidate.getParameterTypes();
            boolean takesValue = types.length == first + 1 && numberAs(types[first], 0) != null;
            int rank = type.isRecord() ? -types.length : takesValue ? -1 : types.length;
            if (candidate.isSynthetic() || rank >= lowest) continue;
            lowest = rank;
            constructor = candidate;
            parameters = types;
        }
        if (constructor == null || Modifier.isAbstract(type.getModifiers())) {
            throw new Target.Refusal(type.getSimpleName() + " must be a class with a constructor");
        }
        constructor.setAccessible(true);
    }
}

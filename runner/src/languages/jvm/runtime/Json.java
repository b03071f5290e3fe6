package umpire;

import java.lang.reflect.Array;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.IdentityHashMap;

/** Writes the results of calls. */
final class Json {
    private static final String CYCLE = "<cycle>";
    final StringBuilder text = new StringBuilder();

    static String of(String value) {
        Json json = new Json();
        json.addString(value);
        return json.text.toString();
    }

    /** The shape, from this level on, is that of the problem's type. */
    void add(Object value, String shape, int level) throws IllegalAccessException {
        char kind = level < shape.length() ? shape.charAt(level) : '?';
        boolean isNode = kind == 'L' || kind == 'N';
        Nodes nodes = isNode && value != null ? Nodes.of(value.getClass(), kind == 'N') : null;
        if (kind == 'V') {
            text.append("null");
        } else if (isNode && value == null) {
            text.append("[]");
        } else if (nodes != null) {
            if (kind == 'N') addTree(value, nodes);
            else addLinkedList(value, nodes);
        } else if (value instanceof Double || value instanceof Float) {
            addReal(((Number) value).doubleValue());
        } else if (value == null || value instanceof Number || value instanceof Boolean) {
            text.append(value);
        } else if (value instanceof CharSequence || value instanceof Character) {
            addString(value.toString());
        } else if (value.getClass().isArray()) {
            text.append('[');
            for (int i = 0, count = Array.getLength(value); i < count; i++) {
                if (i > 0) text.append(',');
                add(value instanceof int[] ints ? (Object) ints[i] : Array.get(value, i), shape, level + 1);
            }
            text.append(']');
        } else if (value instanceof Iterable<?> items) {
            int start = text.append('[').length();
            for (Object item : items) {
                if (text.length() > start) text.append(',');
                add(item, shape, level + 1);
            }
            text.append(']');
        } else {
            text.append('<').append(value.getClass().getSimpleName()).append('>');
        }
    }

    private void addLinkedList(Object head, Nodes nodes) throws IllegalAccessException {
        int start = text.length();
        // This node follows at half the speed, so only a cycle brings the two together.
        Object behind = head;
        int count = 0;
        for (Object node = head; node != null; ) {
            text.append(count == 0 ? '[' : ',');
            add(nodes.value(node), "", 0);
            node = nodes.link(node, 0);
            if (++count % 2 == 0) behind = nodes.link(behind, 0);
            if (node == behind) {
                text.replace(start, text.length(), CYCLE);
                return;
            }
        }
        text.append(']');
    }

    private void addTree(Object root, Nodes nodes) throws IllegalAccessException {
        if (hasCycle(root, nodes)) {
            text.append(CYCLE);
            return;
        }
        ArrayList<Object> places = new ArrayList<>();
        places.add(root);
        int end = 0;
        for (int i = 0; i < places.size(); i++) {
            Object node = places.get(i);
            text.append(i == 0 ? '[' : ',');
            add(node == null ? null : nodes.value(node), "", 0);
            if (node == null) continue;
            end = text.length();
            places.add(nodes.link(node, 0));
            places.add(nodes.link(node, 1));
        }
        text.setLength(end);
        text.append(']');
    }

    /** Whether a node is below itself. One that is merely shared is not. */
    private static boolean hasCycle(Object root, Nodes nodes) throws IllegalAccessException {
        IdentityHashMap<Object, Boolean> isOnPath = new IdentityHashMap<>();
        ArrayDeque<Object> pending = new ArrayDeque<>();
        pending.push(root);
        while (!pending.isEmpty()) {
            Object node = pending.peek();
            if (isOnPath.putIfAbsent(node, true) != null) {
                isOnPath.put(pending.pop(), false);
                continue;
            }
            for (int side = 0; side < 2; side++) {
                Object child = nodes.link(node, side);
                if (child == null) continue;
                Boolean state = isOnPath.get(child);
                if (state == null) pending.push(child);
                else if (state) return true;
            }
        }
        return false;
    }

    private void addReal(double value) {
        if (Double.isFinite(value)) text.append(value);
        else text.append(Double.isNaN(value) ? "nan" : value > 0 ? "inf" : "-inf");
    }

    private void addString(String value) {
        text.append('"');
        for (char unit : value.toCharArray()) {
            if (unit == '"' || unit == '\\') {
                text.append('\\').append(unit);
            } else if (unit < ' ' || Character.isSurrogate(unit)) {
                // A lone surrogate has no UTF-8, and would turn into a question mark.
                text.append("\\u").append(Integer.toHexString(0x10000 | unit), 1, 5);
            } else {
                text.append(unit);
            }
        }
        text.append('"');
    }
}

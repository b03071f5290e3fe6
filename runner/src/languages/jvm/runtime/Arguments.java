package umpire;

import java.io.EOFException;
import java.io.IOException;
import java.lang.reflect.Array;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;

/** Reads a function's arguments from standard input, as the types that shapes.ts describes. */
final class Arguments {
    private final byte[] buffer = new byte[1 << 16];
    private int at;
    private int end;
    /** Finding a class by its name is slow, and most values have the shape of the one before. */
    private String nodeShape;
    private Nodes nodes;

    Object[] nextValues(String[] shapes) throws Exception {
        Object[] values = new Object[shapes.length];
        for (int i = 0; i < shapes.length; i++) values[i] = nextValue(shapes[i], 0);
        return values;
    }

    private static Class<?> classOf(String shape, int level) throws ClassNotFoundException {
        if (shape.charAt(level) == '[') return classOf(shape, level + 1).arrayType();
        if (shape.charAt(level) == '*') return ArrayList.class;
        return switch (shape.charAt(level + 1)) {
            case 'I' -> int.class;
            case 'J' -> long.class;
            case 'D' -> double.class;
            case 'Z' -> boolean.class;
            case 'C' -> char.class;
            case 'i' -> Integer.class;
            case 'j' -> Long.class;
            case 'd' -> Double.class;
            case 'z' -> Boolean.class;
            case 'c' -> Character.class;
            case 'T' -> String.class;
            default -> Class.forName(shape.substring(level + 2));
        };
    }

    private Object nextValue(String shape, int level) throws Exception {
        return switch (shape.charAt(level)) {
            case '[' -> nextArray(shape, level + 1);
            case '*' -> nextList(shape, level + 1);
            case 'I' -> numberAs(shape.charAt(level + 1), nextInt());
            case 'J' -> numberAs(shape.charAt(level + 1), nextLong());
            case 'D' -> Double.longBitsToDouble(nextLong());
            case 'Z' -> nextByte() != 0;
            case 'C' -> shape.charAt(level + 1) == 'T' ? String.valueOf((char) nextByte()) : (Object) (char) nextByte();
            case 'L' -> nextLinkedList(nodesOf(shape, level));
            case 'N' -> nextTree(nodesOf(shape, level));
            default -> nextString();
        };
    }

    private static Object numberAs(char declared, long number) {
        if (declared == 'J' || declared == 'j') return number;
        if (declared == 'D' || declared == 'd') return (double) number;
        if (number != (int) number) throw new ArithmeticException("the argument " + number + " does not fit in an int");
        return (int) number;
    }

    private Nodes nodesOf(String shape, int level) throws ClassNotFoundException, Target.Refusal {
        if (shape.equals(nodeShape)) return nodes;
        Class<?> type = classOf(shape, level);
        boolean isTree = shape.charAt(level) == 'N';
        nodeShape = shape;
        nodes = Nodes.of(type, isTree);
        if (nodes != null) return nodes;
        throw new Target.Refusal(type.getSimpleName() + " needs the fields val" + (isTree ? ", left and right" : " and next"));
    }

    private Object nextLinkedList(Nodes nodes) throws Exception {
        int[] values = (int[]) nextArray("II", 0);
        Object head = null;
        for (int i = values.length - 1; i >= 0; i--) head = nodes.make(values[i], head);
        return head;
    }

    /** Built from the last place back. The children of the node with k nodes before it are at 2k + 1 and 2k + 2. */
    private Object nextTree(Nodes nodes) throws Exception {
        int count = nextInt();
        boolean[] isNode = new boolean[count];
        int[] values = new int[count];
        int before = 0;
        for (int i = 0; i < count; i++) {
            isNode[i] = nextByte() != 0;
            values[i] = nextInt();
            if (isNode[i]) before++;
        }
        Object[] places = new Object[2 * before + 1];
        for (int i = count - 1; i >= 0; i--) {
            if (!isNode[i]) continue;
            before--;
            places[i] = nodes.make(values[i], places[2 * before + 1], places[2 * before + 2]);
        }
        return places[0];
    }

    private Object nextArray(String shape, int level) throws Exception {
        int count = nextInt();
        Object array = Array.newInstance(classOf(shape, level), count);
        if (array instanceof int[] ints && shape.charAt(level) == 'I') {
            for (int i = 0; i < count; i++) ints[i] = nextInt();
        } else if (array instanceof long[] longs && shape.charAt(level) == 'J') {
            for (int i = 0; i < count; i++) longs[i] = nextLong();
        } else if (array instanceof double[] doubles && shape.charAt(level) == 'D') {
            for (int i = 0; i < count; i++) doubles[i] = Double.longBitsToDouble(nextLong());
        } else if (array instanceof boolean[] booleans) {
            for (int i = 0; i < count; i++) booleans[i] = nextByte() != 0;
        } else if (array instanceof char[] characters) {
            for (int i = 0; i < count; i++) characters[i] = (char) nextByte();
        } else if (array instanceof Object[] objects) {
            for (int i = 0; i < count; i++) objects[i] = nextValue(shape, level);
        } else {
            for (int i = 0; i < count; i++) Array.set(array, i, nextValue(shape, level));
        }
        return array;
    }

    private ArrayList<Object> nextList(String shape, int level) throws Exception {
        int count = nextInt();
        ArrayList<Object> list = new ArrayList<>(count);
        for (int i = 0; i < count; i++) list.add(nextValue(shape, level));
        return list;
    }

    private String nextString() throws IOException {
        byte[] bytes = new byte[nextInt()];
        for (int i = 0; i < bytes.length; i++) bytes[i] = (byte) nextByte();
        return new String(bytes, StandardCharsets.UTF_8);
    }

    private long nextLong() throws IOException {
        return (nextInt() & 0xffffffffL) | (long) nextInt() << 32;
    }

    int nextInt() throws IOException {
        return nextByte() | nextByte() << 8 | nextByte() << 16 | nextByte() << 24;
    }

    private int nextByte() throws IOException {
        if (at == end) refill();
        return buffer[at++] & 0xff;
    }

    private void refill() throws IOException {
        at = 0;
        end = System.in.read(buffer);
        if (end < 0) throw new EOFException("the arguments end early");
    }
}

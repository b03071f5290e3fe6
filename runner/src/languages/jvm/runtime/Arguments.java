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

    static Object[] read(String spacedShapes) throws IOException {
        String[] shapes = spacedShapes.isEmpty() ? new String[0] : spacedShapes.split(" ");
        Arguments input = new Arguments();
        Object[] values = new Object[shapes.length];
        for (int i = 0; i < shapes.length; i++) values[i] = input.nextValue(shapes[i], 0);
        return values;
    }

    private static Class<?> classOf(String shape, int level) {
        return switch (shape.charAt(level)) {
            case '[' -> classOf(shape, level + 1).arrayType();
            case '*' -> ArrayList.class;
            case 'I' -> int.class;
            case 'J' -> long.class;
            case 'D' -> double.class;
            case 'Z' -> boolean.class;
            case 'i' -> Integer.class;
            case 'j' -> Long.class;
            case 'd' -> Double.class;
            case 'z' -> Boolean.class;
            default -> String.class;
        };
    }

    private Object nextValue(String shape, int level) throws IOException {
        return switch (shape.charAt(level)) {
            case '[' -> nextArray(shape, level + 1);
            case '*' -> nextList(shape, level + 1);
            case 'I', 'i' -> nextInt();
            case 'J', 'j' -> nextLong();
            case 'D', 'd' -> Double.longBitsToDouble(nextLong());
            case 'Z', 'z' -> nextByte() != 0;
            default -> nextString();
        };
    }

    private Object nextArray(String shape, int level) throws IOException {
        int count = nextInt();
        Object array = Array.newInstance(classOf(shape, level), count);
        if (array instanceof int[] ints) {
            for (int i = 0; i < count; i++) ints[i] = nextInt();
        } else if (array instanceof long[] longs) {
            for (int i = 0; i < count; i++) longs[i] = nextLong();
        } else if (array instanceof double[] doubles) {
            for (int i = 0; i < count; i++) doubles[i] = Double.longBitsToDouble(nextLong());
        } else if (array instanceof boolean[] booleans) {
            for (int i = 0; i < count; i++) booleans[i] = nextByte() != 0;
        } else {
            for (int i = 0; i < count; i++) ((Object[]) array)[i] = nextValue(shape, level);
        }
        return array;
    }

    private ArrayList<Object> nextList(String shape, int level) throws IOException {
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

    private int nextInt() throws IOException {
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

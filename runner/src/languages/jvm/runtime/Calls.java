package umpire;

import java.lang.reflect.InvocationTargetException;
import java.util.Arrays;

/**
 * Calls a function once, or a class's constructor and methods in the order that standard input gives. Each method is
 * five words: its name, its descriptor, its arguments' shapes, the position of the argument that is its result or -1,
 * and the result's shape.
 */
final class Calls {
    private static final int WORDS = 5;

    /** Gives the results as JSON. */
    static String run(String owner, String[] words) throws Throwable {
        try {
            return call(owner, words);
        } catch (InvocationTargetException wrapper) {
            throw wrapper.getCause();
        }
    }

    private static String call(String owner, String[] words) throws Throwable {
        boolean isClass = words[0].equals(Target.CONSTRUCTOR);
        String[][] methods = new String[words.length / WORDS][];
        String[][] shapes = new String[methods.length][];
        for (int i = 0; i < methods.length; i++) {
            methods[i] = Arrays.copyOfRange(words, i * WORDS, (i + 1) * WORDS);
            shapes[i] = methods[i][2].isEmpty() ? new String[0] : methods[i][2].split(" ");
        }

        Arguments input = new Arguments();
        int[] positions = new int[isClass ? input.nextInt() : 1];
        Object[][] arguments = new Object[positions.length][];
        for (int i = 0; i < positions.length; i++) {
            if (isClass) positions[i] = input.nextInt();
            arguments[i] = input.nextValues(shapes[positions[i]]);
        }

        Target[] targets = new Target[methods.length];
        int[] changed = new int[methods.length];
        for (int i = 0; i < methods.length; i++) {
            targets[i] = new Target(owner, methods[i][0], methods[i][1]);
            changed[i] = Integer.parseInt(methods[i][3]);
        }
        Json json = new Json();
        Object instance = null;
        for (int i = 0; i < positions.length; i++) {
            int at = positions[i];
            Object result = targets[at].call(instance, arguments[i]);
            if (isClass && at == 0) instance = result;
            if (isClass) json.text.append(i == 0 ? '[' : ',');
            json.add(changed[at] < 0 ? result : arguments[i][changed[at]], methods[at][4], 0);
            arguments[i] = null;
        }
        return json.text.append(isClass ? "]" : "").toString();
    }
}

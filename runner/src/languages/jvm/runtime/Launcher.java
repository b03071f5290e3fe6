package umpire;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.OutputStream;
import java.lang.reflect.Field;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.Set;

/**
 * Starts a solution. Its time counts as the solution's, so it uses no lambdas or streams.
 *
 * <pre>
 * program CLASS PARAMETER_COUNT WORD...
 * function CLASS STARTER METHOD...
 * rehearse
 * </pre>
 */
public final class Launcher implements Thread.UncaughtExceptionHandler {
    private static final int RESULT_FD = 3;
    private static final String[] OWN_FRAMES = {
        "umpire.", "java.lang.reflect.", "java.lang.invoke.", "java.lang.Class", "jdk.internal."
    };

    public static void main(String[] words) throws Throwable {
        Thread.setDefaultUncaughtExceptionHandler(new Launcher());
        fixIterationOrder();
        if (words[0].equals("function")) {
            callFunction(words[1], words[2], Arrays.copyOfRange(words, 3, words.length));
        } else if (words[0].equals("rehearse")) {
            rehearse();
        } else if (words[2].equals("0")) {
            new Target(words[1], "main", "()V").call(null, new Object[0]);
        } else {
            String[] own = Arrays.copyOfRange(words, 3, words.length);
            new Target(words[1], "main", "([Ljava/lang/String;)V").call(null, new Object[] {own});
        }
    }

    /** Loads what runs commonly need, for the archive. */
    private static void rehearse() throws Throwable {
        for (Class<?> driver : new Class<?>[] {Arguments.class, Calls.class, Json.class, Nodes.class}) {
            Class.forName(driver.getName());
        }
        new Target("umpire.Rehearsal", "main", "([Ljava/lang/String;)V").call(null, new Object[] {new String[0]});
    }

    /** The JDK draws the order of Set.of and Map.of from the clock. It reads these two fields only to iterate. */
    private static void fixIterationOrder() {
        try {
            Field instance = sun.misc.Unsafe.class.getDeclaredField("theUnsafe");
            instance.setAccessible(true);
            sun.misc.Unsafe unsafe = (sun.misc.Unsafe) instance.get(null);
            Class<?> owner = Class.forName("java.util.ImmutableCollections");
            Field salt = owner.getDeclaredField("SALT32L");
            Field reverse = owner.getDeclaredField("REVERSE");
            unsafe.putLong(unsafe.staticFieldBase(salt), unsafe.staticFieldOffset(salt), 0);
            unsafe.putBoolean(unsafe.staticFieldBase(reverse), unsafe.staticFieldOffset(reverse), false);
        } catch (ReflectiveOperationException | UnsupportedOperationException | LinkageError otherJdk) {
            // The order then stays as that JDK draws it.
        }
    }

    private static void callFunction(String owner, String starter, String[] methods) throws Throwable {
        String result;
        try {
            result = Calls.run(owner, methods);
        } catch (Target.Refusal refusal) {
            result = "!" + refusal.getMessage() + ". Expected:\n" + starter;
        }
        FileDescriptor channel = new FileDescriptor();
        Field number = FileDescriptor.class.getDeclaredField("fd");
        number.setAccessible(true);
        number.setInt(channel, RESULT_FD);
        OutputStream output = new FileOutputStream(channel);
        output.write(result.getBytes(StandardCharsets.UTF_8));
        end(0);
    }

    /** Left to itself, the JVM exits with 0 when a thread other than the first one fails. */
    @Override
    public void uncaughtException(Thread thread, Throwable error) {
        try {
            Set<Throwable> seen = Collections.newSetFromMap(new IdentityHashMap<>());
            for (Throwable cause = error; cause != null && seen.add(cause); cause = cause.getCause()) {
                dropOwnFrames(cause);
            }
            System.err.print("Exception in thread \"" + thread.getName() + "\" ");
            error.printStackTrace();
        } finally {
            end(1);
        }
    }

    private static void dropOwnFrames(Throwable error) {
        StackTraceElement[] frames = error.getStackTrace();
        int count = frames.length;
        while (count > 0 && isOwn(frames[count - 1])) count--;
        error.setStackTrace(Arrays.copyOf(frames, count));
    }

    private static boolean isOwn(StackTraceElement frame) {
        for (String prefix : OWN_FRAMES) {
            if (frame.getClassName().startsWith(prefix)) return true;
        }
        return false;
    }

    /** Does not wait for threads that the solution left running. */
    private static void end(int status) {
        try {
            System.out.flush();
            System.err.flush();
        } finally {
            Runtime.getRuntime().halt(status);
        }
    }
}

package umpire;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/** {@code ID}: runs a case that is code. The build adds {@code Cases}, which lists each one's classes. */
public final class CaseRunner extends OutputStream {
    private static final int RESULT_FD = 3;
    private PrintStream target = System.err;

    @Override
    public void write(int value) {
        target.write(value);
    }

    @Override
    public void write(byte[] bytes, int start, int length) {
        target.write(bytes, start, length);
    }

    @Override
    public void flush() {
        target.flush();
    }

    private static void report(String text) throws IOException, ReflectiveOperationException {
        FileDescriptor channel = new FileDescriptor();
        Field number = FileDescriptor.class.getDeclaredField("fd");
        number.setAccessible(true);
        number.setInt(channel, RESULT_FD);
        new FileOutputStream(channel).write(text.getBytes(StandardCharsets.UTF_8));
    }

    /** Prints the frames above the case's own. */
    private static void show(Throwable error) {
        Throwable cause = error;
        for (int depth = 0; cause != null && depth < 100; depth++, cause = cause.getCause()) {
            StackTraceElement[] frames = cause.getStackTrace();
            int count = 0;
            while (count < frames.length && !frames[count].getClassName().matches("umpire\\..*|.*Case_\\w{12}")) count++;
            cause.setStackTrace(Arrays.copyOf(frames, count));
        }
        error.printStackTrace();
    }

    public static void main(String[] words) throws Exception {
        String[] classes = Cases.classesOf(words[0]).split(" ");
        PrintStream output = System.out;
        CaseRunner gate = new CaseRunner();
        System.setOut(new PrintStream(gate, false, "UTF-8"));
        String ending = "done\n";
        // Otherwise an `assert` in the case's code would pass every solution.
        CaseRunner.class.getClassLoader().setClassAssertionStatus(classes[0], true);
        try {
            // What static initialisers print is no part of the case's output.
            for (String name : classes) Class.forName(name);
            System.out.flush();
            gate.target = output;
            Class.forName(classes[0]).getMethod("umpireRun").invoke(null);
        } catch (InvocationTargetException | ExceptionInInitializerError wrapper) {
            Throwable error = wrapper instanceof InvocationTargetException ? wrapper.getCause() : wrapper;
            StringBuilder text = new StringBuilder("raised\n");
            for (Class<?> type = error.getClass(); type != null; type = type.getSuperclass()) {
                text.append(type.getName()).append('\t');
            }
            ending = text + "\n" + (error.getMessage() == null ? "" : error.getMessage());
            show(error);
        }
        System.out.flush();
        output.flush();
        report(ending);
        Runtime.getRuntime().halt(0);
    }
}

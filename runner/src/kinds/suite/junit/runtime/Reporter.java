package umpire;

import com.sun.management.OperatingSystemMXBean;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.lang.annotation.Annotation;
import java.lang.management.ManagementFactory;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** The judge's side of a run: which tests it asks for, and what became of each. */
final class Reporter {
    private static final int EVENT_FD = 3;
    private static final int LONGEST_TEXT = 4000;
    private static final int MOST_FRAMES = 12;
    private static final int MOST_CAUSES = 4;

    /** Empty when all are wanted. */
    final Set<String> wanted = new LinkedHashSet<>();

    private final Set<String> ended = new HashSet<>();
    private final ByteArrayOutputStream printed = new ByteArrayOutputStream();
    private final OperatingSystemMXBean system = (OperatingSystemMXBean) ManagementFactory.getOperatingSystemMXBean();
    private final String token;
    private final PrintStream events;
    private final String solutionFolder;

    Reporter(String solutionFolder) throws IOException, ReflectiveOperationException {
        this.solutionFolder = solutionFolder;
        List<String> lines = List.of(new String(System.in.readAllBytes(), StandardCharsets.UTF_8).split("\n"));
        token = lines.get(0);
        wanted.addAll(lines.subList(1, lines.size()));
        System.in.close();
        System.setIn(new ByteArrayInputStream(new byte[0]));

        FileDescriptor channel = new FileDescriptor();
        Field number = FileDescriptor.class.getDeclaredField("fd");
        number.setAccessible(true);
        number.setInt(channel, System.getProperty("umpire.rehearsal") == null ? EVENT_FD : 1);
        events = new PrintStream(new FileOutputStream(channel), true, StandardCharsets.UTF_8);
        System.setOut(recording(System.out));
        System.setErr(recording(System.err));
        // Under JUnit, an exception in another thread fails no test.
        Thread.setDefaultUncaughtExceptionHandler(null);
    }

    private PrintStream recording(PrintStream original) {
        OutputStream both = new OutputStream() {
            @Override
            public void write(int one) {
                write(new byte[] {(byte) one}, 0, 1);
            }

            @Override
            public void write(byte[] bytes, int from, int length) {
                printed.write(bytes, from, Math.max(0, Math.min(length, LONGEST_TEXT - printed.size())));
                original.write(bytes, from, length);
                original.flush();
            }
        };
        return new PrintStream(both, true, StandardCharsets.UTF_8);
    }

    boolean isDue(String id) {
        return (wanted.isEmpty() || wanted.contains(id)) && !ended.contains(id);
    }

    void start(String id) {
        Missing.last = null;
        if (!isDue(id)) return;
        printed.reset();
        send("start", field("id", id) + cpu());
    }

    /** An exception, if there is one, decides the status of a test that was not skipped. */
    void end(String id, String name, boolean isSkipped, Throwable thrown, Collection<Annotation> annotations) {
        Throwable error = Missing.last == null ? thrown : Missing.last;
        Missing.last = null;
        if (!isDue(id)) return;
        ended.add(id);
        boolean isFailure = error instanceof AssertionError;
        String status = error == null ? "passed" : isFailure ? "failed" : "error";
        if (isSkipped && !(error instanceof Missing)) status = "skipped";
        String fields = field("id", id) + field("status", status) + grading(name, annotations) + cpu();
        if (error != null) fields += field("message", messageOf(error)) + field("trace", traceOf(error));
        send("end", fields + field("printed", printed.toString(StandardCharsets.UTF_8)));
        printed.reset();
        // The thread that JUnit gave up on would go on using the later tests' time, so a new process runs them.
        if (!wanted.isEmpty() && leavesThread(error)) Runtime.getRuntime().halt(0);
    }

    private static boolean leavesThread(Throwable error) {
        if (error == null) return false;
        Throwable cause = error.getCause() == null ? error : error.getCause();
        return error.getClass().getSimpleName().equals("TestTimedOutException")
                || cause.getClass().getSimpleName().equals("ExecutionTimeoutException");
    }

    /** No test could be run. */
    void loadError(Throwable error) {
        send("load-error", field("message", messageOf(error)) + field("trace", traceOf(error)));
    }

    void done() {
        send("done", "");
        Runtime.getRuntime().halt(0);
    }

    /** Gradescope's annotation is known by its name, since several libraries declare one. */
    private static String grading(String name, Collection<Annotation> annotations) {
        String fields = "";
        for (Annotation annotation : annotations) {
            if (!annotation.annotationType().getSimpleName().equals("GradedTest")) continue;
            for (Method setting : annotation.annotationType().getDeclaredMethods()) {
                Object value = valueOf(annotation, setting);
                boolean isSet = !value.equals(setting.getDefaultValue());
                switch (setting.getName()) {
                    case "name" -> name = isSet ? value.toString() : name;
                    case "max_score", "points" -> fields += ",\"weight\":" + value;
                    case "visibility" -> fields += isSet ? field("visibility", value.toString().toLowerCase()) : "";
                    default -> {}
                }
            }
        }
        return field("name", name) + fields;
    }

    private static Object valueOf(Annotation annotation, Method setting) {
        try {
            setting.setAccessible(true);
            return setting.invoke(annotation);
        } catch (ReflectiveOperationException error) {
            throw new IllegalStateException(error);
        }
    }

    private static String messageOf(Throwable error) {
        boolean speaksForItself = error instanceof AssertionError || error instanceof Missing;
        if (speaksForItself && error.getMessage() != null) return error.getMessage().strip();
        if (error instanceof AssertionError) return "An assertion failed.";
        return error.getMessage() == null && error.getCause() != null ? error + ": " + error.getCause() : error.toString();
    }

    /** The solution's own frames. */
    private String traceOf(Throwable error) {
        StringBuilder trace = new StringBuilder();
        Throwable cause = error;
        for (int depth = 0; cause != null && depth < MOST_CAUSES; cause = cause.getCause(), depth++) {
            StackTraceElement[] frames = cause.getStackTrace();
            int count = 0;
            for (StackTraceElement frame : Arrays.copyOf(frames, Math.min(frames.length, 200))) {
                if (!new File(solutionFolder, frame.getClassName().replace('.', '/') + ".class").exists()) continue;
                if (count == 0 && depth > 0) trace.append("Caused by: ").append(cause).append('\n');
                if (count++ < MOST_FRAMES) trace.append("    at ").append(frame).append('\n');
            }
        }
        return trace.toString().replace("app//", "");
    }

    private String cpu() {
        return ",\"cpuMs\":" + system.getProcessCpuTime() / 1_000_000;
    }

    private static String field(String key, String text) {
        if (text.isEmpty()) return "";
        boolean isCut = text.length() > LONGEST_TEXT && !key.equals("id");
        return ",\"" + key + "\":" + Json.of(isCut ? text.substring(0, LONGEST_TEXT) + "\u2026" : text);
    }

    private void send(String event, String fields) {
        events.println("\n" + token + " {\"event\":\"" + event + '"' + fields + '}');
    }
}

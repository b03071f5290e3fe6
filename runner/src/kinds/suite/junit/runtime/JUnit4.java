package umpire;

import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.Test;
import org.junit.runner.Description;
import org.junit.runner.JUnitCore;
import org.junit.runner.Request;
import org.junit.runner.RunWith;
import org.junit.runner.Runner;
import org.junit.runner.manipulation.Filter;
import org.junit.runner.manipulation.NoTestsRemainException;
import org.junit.runner.notification.Failure;
import org.junit.runner.notification.RunListener;

/** {@code SOLUTION_FOLDER CLASSES}: runs the JUnit 4 and JUnit 3 tests among those classes. */
public final class JUnit4 extends RunListener {
    private final Reporter reporter;
    /** Rows of parameters that have the same name have equal descriptions. */
    private final Map<Description, List<String>> ids = new HashMap<>();

    private final Map<String, Integer> counts = new HashMap<>();
    private final Map<Description, Integer> finished = new HashMap<>();
    private final Set<Description> running = new HashSet<>();
    private Throwable thrown;
    private boolean isSkipped;

    private JUnit4(Reporter reporter) {
        this.reporter = reporter;
    }

    public static void main(String[] words) throws Exception {
        Reporter reporter = new Reporter(words[0]);
        try {
            for (String name : words[1].split(" ")) {
                Class<?> type = Class.forName(name, false, JUnit4.class.getClassLoader());
                if (hasTests(type)) new JUnit4(reporter).run(Request.aClass(type).getRunner());
            }
        } catch (Throwable error) {
            reporter.loadError(error);
        }
        reporter.done();
    }

    private static boolean hasTests(Class<?> type) {
        if (Modifier.isAbstract(type.getModifiers())) return false;
        Class<?> outer = type.getEnclosingClass();
        if (outer != null && (!Modifier.isStatic(type.getModifiers()) || outer.isAnnotationPresent(RunWith.class))) {
            return false;
        }
        if (type.isAnnotationPresent(RunWith.class) || junit.framework.Test.class.isAssignableFrom(type)) return true;
        for (Class<?> owner = type; owner != null; owner = owner.getSuperclass()) {
            for (var method : owner.getDeclaredMethods()) if (method.isAnnotationPresent(Test.class)) return true;
        }
        return false;
    }

    private void run(Runner runner) {
        for (Description test : testsIn(runner.getDescription())) {
            // A row's name may hold what the solution returned, so its number stands for it.
            String method = test.getClassName() + "#" + String.valueOf(test.getMethodName()).split("[\\[(\n]")[0];
            ids.putIfAbsent(test, new ArrayList<>());
            counts.put(method, counts.getOrDefault(method, 0) + 1);
            ids.get(test).add(method + "#" + counts.get(method));
        }
        try {
            new Filter() {
                @Override
                public boolean shouldRun(Description part) {
                    for (Description test : testsIn(part)) {
                        if (isBrokenClass(test)) return true;
                        for (String id : ids.getOrDefault(test, List.of())) if (reporter.isDue(id)) return true;
                    }
                    return false;
                }

                @Override
                public String describe() {
                    return "the tests that are due";
                }
            }.apply(runner);
        } catch (NoTestsRemainException none) {
            return;
        }
        JUnitCore core = new JUnitCore();
        core.addListener(this);
        core.run(runner);
    }

    private static List<Description> testsIn(Description part) {
        if (part.isTest()) return List.of(part);
        List<Description> tests = new ArrayList<>();
        for (Description child : part.getChildren()) tests.addAll(testsIn(child));
        return tests;
    }

    /** JUnit's stand-in for a class that could not be made into tests, as when working out its parameters threw. */
    private static boolean isBrokenClass(Description test) {
        return "initializationError".equals(test.getMethodName());
    }

    /** Null for a test that has ended. */
    private String idOf(Description test) {
        List<String> all = ids.getOrDefault(test, List.of());
        int done = finished.getOrDefault(test, 0);
        return done < all.size() ? all.get(done) : null;
    }

    private void end(Description part, boolean skipped, Throwable error) {
        for (Description test : testsIn(part)) {
            String id = idOf(test);
            if (id == null) continue;
            finished.put(test, finished.getOrDefault(test, 0) + 1);
            String name = test.getMethodName() == null ? test.getDisplayName() : test.getMethodName();
            reporter.end(id, name, skipped, error, test.getAnnotations());
        }
    }

    @Override
    public void testStarted(Description test) {
        running.add(test);
        thrown = null;
        isSkipped = false;
        if (idOf(test) != null) reporter.start(idOf(test));
    }

    @Override
    public void testFailure(Failure failure) {
        Description part = failure.getDescription();
        if (!running.contains(part)) {
            end(part, false, failure.getException());
        } else if (isBrokenClass(part)) {
            if (!reporter.wanted.isEmpty()) reporter.loadError(failure.getException());
            thrown = failure.getException();
        } else if (thrown == null || isSkipped) {
            thrown = failure.getException();
            isSkipped = false;
        }
    }

    @Override
    public void testAssumptionFailure(Failure failure) {
        if (!running.contains(failure.getDescription())) {
            end(failure.getDescription(), true, failure.getException());
        } else if (thrown == null) {
            thrown = failure.getException();
            isSkipped = true;
        }
    }

    @Override
    public void testIgnored(Description part) {
        end(part, true, null);
    }

    @Override
    public void testFinished(Description test) {
        running.remove(test);
        end(test, isSkipped, thrown);
    }
}

package umpire;

import java.lang.annotation.Annotation;
import java.util.List;
import org.junit.jupiter.engine.JupiterTestEngine;
import org.junit.platform.engine.TestExecutionResult;
import org.junit.platform.engine.discovery.DiscoverySelectors;
import org.junit.platform.engine.support.descriptor.MethodSource;
import org.junit.platform.launcher.TestExecutionListener;
import org.junit.platform.launcher.TestIdentifier;
import org.junit.platform.launcher.TestPlan;
import org.junit.platform.launcher.core.LauncherConfig;
import org.junit.platform.launcher.core.LauncherDiscoveryRequestBuilder;
import org.junit.platform.launcher.core.LauncherFactory;

/** {@code SOLUTION_FOLDER CLASSES}: runs the Jupiter tests among those classes. */
public final class JUnit5 implements TestExecutionListener {
    private final Reporter reporter;
    private TestPlan plan;

    private JUnit5(Reporter reporter) {
        this.reporter = reporter;
    }

    public static void main(String[] words) throws Exception {
        Reporter reporter = new Reporter(words[0]);
        try {
            // Nothing is taken from the class path, where a solution could lay settings and extensions of its own.
            var request = LauncherDiscoveryRequestBuilder.request().enableImplicitConfigurationParameters(false);
            LauncherConfig config = LauncherConfig.builder()
                    .enableTestEngineAutoRegistration(false)
                    .enableTestExecutionListenerAutoRegistration(false)
                    .enablePostDiscoveryFilterAutoRegistration(false)
                    .enableLauncherDiscoveryListenerAutoRegistration(false)
                    .enableLauncherSessionListenerAutoRegistration(false)
                    .addTestEngines(new JupiterTestEngine())
                    .build();
            for (String id : reporter.wanted) request.selectors(DiscoverySelectors.selectUniqueId(uniqueIdOf(id)));
            if (reporter.wanted.isEmpty()) {
                for (String name : words[1].split(" ")) request.selectors(DiscoverySelectors.selectClass(name));
            }
            LauncherFactory.create(config).execute(request.build(), new JUnit5(reporter));
        } catch (Throwable error) {
            reporter.loadError(error);
        }
        reporter.done();
    }

    @Override
    public void testPlanExecutionStarted(TestPlan started) {
        plan = started;
    }

    @Override
    public void executionStarted(TestIdentifier part) {
        if (part.isTest()) reporter.start(idOf(part));
    }

    @Override
    public void executionSkipped(TestIdentifier part, String reason) {
        endAll(part, true, null);
    }

    @Override
    public void executionFinished(TestIdentifier part, TestExecutionResult result) {
        if (!part.isTest() && result.getStatus() == TestExecutionResult.Status.SUCCESSFUL) return;
        endAll(part, result.getStatus() == TestExecutionResult.Status.ABORTED, result.getThrowable().orElse(null));
    }

    /** A class or a factory that fails does so for each of its tests that has not ended. */
    private void endAll(TestIdentifier part, boolean isSkipped, Throwable error) {
        String id = idOf(part);
        if (plan.getChildren(part).isEmpty()) reporter.end(id, nameOf(part), isSkipped, error, annotationsOf(part));
        for (TestIdentifier child : plan.getChildren(part)) endAll(child, isSkipped, error);
        if (part.isTest()) return;
        for (String unborn : reporter.wanted) {
            if (unborn.startsWith(id + "/")) reporter.end(unborn, nameOf(part), isSkipped, error, List.of());
        }
    }

    /** JUnit's own id without its engine and brackets, since it names a case that shares its name with another. */
    private static String idOf(TestIdentifier part) {
        return part.getUniqueId().replaceFirst("^\\[[^/]*/?\\[?", "").replace("]/[", "/").replaceFirst("]$", "");
    }

    private static String uniqueIdOf(String id) {
        return "[engine:junit-jupiter]/[" + id.replace("/", "]/[") + "]";
    }

    /** The names from below the outermost class. Parameters go in brackets, where the name of a hidden test is cut off. */
    private String nameOf(TestIdentifier part) {
        String own = part.getDisplayName();
        TestIdentifier parent = plan.getParent(part).orElse(null);
        if (idOf(part).matches(".*:#\\d+")) return nameOf(parent) + (own.startsWith("[") ? " " + own : " [" + own + "]");
        if (part.getSource().orElse(null) instanceof MethodSource method && own.endsWith(")")) {
            if (own.startsWith(method.getMethodName() + "(")) own = method.getMethodName();
        }
        return parent == null || !idOf(parent).contains("/") ? own : nameOf(parent) + " > " + own;
    }

    private static List<Annotation> annotationsOf(TestIdentifier part) {
        if (!(part.getSource().orElse(null) instanceof MethodSource method)) return List.of();
        return List.of(method.getJavaMethod().getAnnotations());
    }
}

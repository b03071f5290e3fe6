package umpire;

import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.util.JavacTask;
import com.sun.source.util.TaskEvent;
import com.sun.source.util.TaskListener;
import com.sun.source.util.Trees;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import javax.tools.Diagnostic;
import javax.tools.DiagnosticCollector;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileObject;
import javax.tools.StandardJavaFileManager;
import javax.tools.ToolProvider;

/**
 * {@code OUTPUT CLASS_PATH OPTION... -- SOLUTION... -- SUITE...}: compiles the solution alone, so that its messages can
 * quote no test, and then the suite against it.
 */
public final class CompileSuite {
    private static final JavaCompiler JAVAC = ToolProvider.getSystemJavaCompiler();
    private static final StandardJavaFileManager FILES = JAVAC.getStandardFileManager(null, null, null);

    public static void main(String[] arguments) throws IOException {
        List<String> words = List.of(arguments);
        int first = words.indexOf("--");
        int second = words.lastIndexOf("--");
        List<String> options = new ArrayList<>(words.subList(2, first));
        options.addAll(List.of("-classpath", words.get(1), "-sourcepath", "", "-Xmaxerrs", "10000"));

        List<String> solution = words.subList(first + 1, second);
        if (!solution.isEmpty() && !task(options, Path.of(words.get(0), "solution"), solution, null).call()) {
            System.exit(1);
        }
        List<String> suite = words.subList(second + 1, words.size());
        Map<String, String> removed = new LinkedHashMap<>();
        while (!compileOrRepair(options, Path.of(words.get(0), "suite"), suite, removed)) {}
        System.exit(0);
    }

    private static JavacTask task(
            List<String> options, Path output, List<String> names, DiagnosticCollector<JavaFileObject> errors)
            throws IOException {
        List<String> all = new ArrayList<>(options);
        all.addAll(List.of("-d", Files.createDirectories(output).toString()));
        List<Compile.Source> sources = new ArrayList<>();
        for (String name : names) sources.add(new Compile.Source(name));
        JavacTask task = (JavacTask) JAVAC.getTask(null, FILES, errors, all, null, sources);
        for (Compile.Source source : sources) task.addTaskListener(source);
        return task;
    }

    /** False if the suite was changed, and is to be compiled again. Exits if no change can help. */
    private static boolean compileOrRepair(
            List<String> options, Path output, List<String> names, Map<String, String> removed) throws IOException {
        DiagnosticCollector<JavaFileObject> errors = new DiagnosticCollector<>();
        JavacTask task = task(options, output, names, errors);
        Map<String, Repair> repairs = new LinkedHashMap<>();
        task.addTaskListener(new TaskListener() {
            @Override
            public void finished(TaskEvent event) {
                if (event.getKind() != TaskEvent.Kind.PARSE) return;
                CompilationUnitTree unit = event.getCompilationUnit();
                Repair repair = new Repair(unit, Trees.instance(task).getSourcePositions(), removed);
                repairs.put(unit.getSourceFile().getName(), repair);
            }
        });
        if (task.call()) return true;

        String reason = "the compiler gave no reason";
        for (Diagnostic<? extends JavaFileObject> error : errors.getDiagnostics()) {
            if (error.getKind() != Diagnostic.Kind.ERROR) continue;
            Repair repair = error.getSource() == null ? null : repairs.get(error.getSource().getName());
            reason = repair == null ? error.getMessage(null) : repair.reasonFor(error);
            if (repair == null || !repair.add(error.getPosition(), reason)) giveUp(reason);
        }
        boolean changed = false;
        for (Repair repair : repairs.values()) changed |= repair.save();
        if (!changed) giveUp(reason);
        return false;
    }

    private static void giveUp(String reason) {
        System.out.println("The tests do not compile with this solution: " + reason);
        System.exit(1);
    }
}

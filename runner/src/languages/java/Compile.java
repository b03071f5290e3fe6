package umpire;

import com.sun.source.util.JavacTask;
import com.sun.source.util.TaskEvent;
import com.sun.source.util.TaskListener;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import javax.lang.model.SourceVersion;
import javax.tools.JavaCompiler;
import javax.tools.SimpleJavaFileObject;
import javax.tools.StandardJavaFileManager;
import javax.tools.StandardLocation;
import javax.tools.ToolProvider;

/** {@code OPTION... -- SOURCE...}: javac, except that a file may have any name. */
public final class Compile {
    static final class Source extends SimpleJavaFileObject implements TaskListener {
        private final String name;
        private boolean isBeingParsed;

        Source(String name) {
            super(Path.of(name).toUri(), Kind.SOURCE);
            this.name = name;
        }

        @Override
        public String getName() {
            return name;
        }

        @Override
        public void started(TaskEvent event) {
            isBeingParsed = event.getKind() == TaskEvent.Kind.PARSE;
        }

        @Override
        public void finished(TaskEvent event) {
            isBeingParsed = false;
        }

        /** Java 25's parser names a class after a file that declares none. Stack traces get the true name later. */
        @Override
        public URI toUri() {
            if (!isBeingParsed) return uri;
            String stem = Path.of(name).getFileName().toString().replaceFirst("\\.[^.]*$", "");
            String legal = stem.replaceAll("\\P{javaJavaIdentifierPart}", "_");
            return Path.of((SourceVersion.isName(legal) ? legal : "_" + legal) + ".java").toUri();
        }

        @Override
        public CharSequence getCharContent(boolean ignoreEncodingErrors) throws IOException {
            return Files.readString(Path.of(name));
        }

        @Override
        public boolean isNameCompatible(String simpleName, Kind kind) {
            // javac also asks this to recognise package-info and module-info, which no class can be called.
            return kind == Kind.SOURCE && (!simpleName.contains("-") || super.isNameCompatible(simpleName, kind));
        }
    }

    public static void main(String[] arguments) throws IOException {
        List<String> words = List.of(arguments);
        int divider = words.indexOf("--");
        List<Source> sources = new ArrayList<>();
        for (String name : words.subList(divider + 1, words.size())) sources.add(new Source(name));

        JavaCompiler javac = ToolProvider.getSystemJavaCompiler();
        StandardJavaFileManager files = javac.getStandardFileManager(null, null, null);
        files.setLocation(StandardLocation.CLASS_PATH, List.of());
        JavacTask task = (JavacTask) javac.getTask(null, files, null, words.subList(0, divider), null, sources);
        for (Source source : sources) task.addTaskListener(source);
        System.exit(task.call() ? 0 : 1);
    }
}

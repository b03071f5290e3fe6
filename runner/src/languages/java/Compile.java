package umpire;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileObject;
import javax.tools.SimpleJavaFileObject;
import javax.tools.StandardJavaFileManager;
import javax.tools.StandardLocation;
import javax.tools.ToolProvider;

/** {@code OPTION... -- SOURCE...}: javac, except that a public class may be in a file of any name. */
public final class Compile {
    private static final class Source extends SimpleJavaFileObject {
        private final String name;

        Source(String name) {
            super(Path.of(name).toUri(), Kind.SOURCE);
            this.name = name;
        }

        @Override
        public String getName() {
            return name;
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
        List<JavaFileObject> sources = new ArrayList<>();
        for (String name : words.subList(divider + 1, words.size())) sources.add(new Source(name));

        JavaCompiler javac = ToolProvider.getSystemJavaCompiler();
        StandardJavaFileManager files = javac.getStandardFileManager(null, null, null);
        files.setLocation(StandardLocation.CLASS_PATH, List.of());
        System.exit(javac.getTask(null, files, null, words.subList(0, divider), null, sources).call() ? 0 : 1);
    }
}

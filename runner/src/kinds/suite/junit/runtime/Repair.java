package umpire;

import com.sun.source.tree.ClassTree;
import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.ImportTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.ModifiersTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.VariableTree;
import com.sun.source.util.SourcePositions;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.tools.Diagnostic;

/**
 * Takes out of one of a suite's files what does not compile, so that it costs only the tests that use it. A method's
 * body becomes a throw. An import, a field or a helper is dropped, and what uses it fails in the next round.
 */
final class Repair {
    private static final Pattern SYMBOL = Pattern.compile("symbol:\\s+\\w+ ([^\\s(]+)");

    private record Part(int start, int end, String name, boolean isBody) {}

    private record Edit(int end, String text) {}

    private final Path file;
    private final List<Part> parts = new ArrayList<>();
    private final TreeMap<Integer, Edit> edits = new TreeMap<>();
    private final CompilationUnitTree unit;
    private final SourcePositions positions;
    /** Why each name was dropped. */
    private final Map<String, String> removed;

    /** The compiler rewrites its trees as it goes on, so the parts are found as soon as the file is parsed. */
    Repair(CompilationUnitTree unit, SourcePositions positions, Map<String, String> removed) {
        this.unit = unit;
        this.positions = positions;
        this.removed = removed;
        file = Path.of(unit.getSourceFile().getName());
        for (ImportTree line : unit.getImports()) {
            if (line.getQualifiedIdentifier() instanceof MemberSelectTree path) note(line, path.getIdentifier(), false);
        }
        for (Tree type : unit.getTypeDecls()) findParts(type);
    }

    private void findParts(Tree tree) {
        if (tree instanceof ClassTree type) {
            for (Tree member : type.getMembers()) findParts(member);
        } else if (tree instanceof MethodTree method) {
            if (method.getBody() != null) note(method.getBody(), "", true);
            boolean isHelper = method.getReturnType() != null && isPlain(method.getModifiers());
            if (isHelper) note(method, method.getName(), false);
        } else if (tree instanceof VariableTree field && isPlain(field.getModifiers())) {
            note(field, field.getName(), false);
        }
    }

    /** To drop what JUnit finds by an annotation could make a test pass. */
    private static boolean isPlain(ModifiersTree modifiers) {
        return modifiers.getAnnotations().isEmpty();
    }

    private void note(Tree tree, CharSequence name, boolean isBody) {
        int start = (int) positions.getStartPosition(unit, tree);
        parts.add(new Part(start, (int) positions.getEndPosition(unit, tree), name.toString(), isBody));
    }

    /** The compiler's message, which has no source line. For a name that was dropped, it is the one that caused that. */
    String reasonFor(Diagnostic<?> error) {
        String message = error.getMessage(null).replace("$lacking", "");
        Matcher symbol = SYMBOL.matcher(message);
        if (symbol.find() && removed.containsKey(symbol.group(1))) return removed.get(symbol.group(1));
        return message.replaceFirst("location: variable \\S+ of type", "location: class");
    }

    /** False if the error lies in nothing that can be taken out. */
    boolean add(long position, String reason) {
        for (Part part : parts) {
            if (position < part.start || position >= part.end) continue;
            if (part.isBody) {
                edits.putIfAbsent(part.start, new Edit(part.end, "{throw new umpire.Missing(" + literal(reason) + ");}"));
            } else {
                // The fields of one declaration start together, and are dropped together.
                int end = part.end;
                for (Part other : parts) {
                    if (other.start != part.start) continue;
                    end = Math.max(end, other.end);
                    removed.putIfAbsent(other.name, reason);
                }
                edits.put(part.start, new Edit(end, ""));
            }
            return true;
        }
        return false;
    }

    private static String literal(String text) {
        return '"' + text.replace("\\", "\\\\").replace("\"", "\\\"").replace("\r", "").replace("\n", "\\n") + '"';
    }

    /** Whether anything changed. A body that already throws is left, so that the rounds come to an end. */
    boolean save() throws IOException {
        String text = Files.readString(file);
        StringBuilder result = new StringBuilder();
        int at = 0;
        for (Map.Entry<Integer, Edit> edit : edits.entrySet()) {
            if (edit.getKey() < at || text.startsWith("{throw new umpire.Missing(", edit.getKey())) continue;
            result.append(text, at, edit.getKey()).append(edit.getValue().text);
            at = edit.getValue().end;
        }
        if (at > 0) Files.writeString(file, result.append(text, at, text.length()));
        return at > 0;
    }
}

package dev.tufa.adapter.json;

import dev.tufa.adapter.file.Unseen;
import dev.tufa.exec.type.Field;
import dev.tufa.exec.type.Kind;
import dev.tufa.exec.type.Type;
import java.io.Serializable;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * What a survey found that the types do not show. A place in the records goes by its path, such as {@code
 * items[].price}.
 *
 * @param isDeclared whether the user gave the types, so that a string may stand for any of them
 * @param hasColumns whether each key of a record is a column. If not, the whole record is the only one
 * @param keys the keys of the fields that had to be named otherwise
 * @param unseen the places that held only NULL or empty objects, so that their type is a stand-in
 */
record Hints(Layout layout, boolean isDeclared, boolean hasColumns, Map<String, String> keys, Set<String> unseen)
        implements Serializable {
    private static final Pattern PLAIN_NAME = Pattern.compile("\\w+");

    static String field(String path, String name) {
        String step = PLAIN_NAME.matcher(name).matches() ? name : '"' + name.replace("\"", "\"\"") + '"';
        return path.isEmpty() ? step : path + "." + step;
    }

    static String element(String path) {
        return path + "[]";
    }

    /** Returns the type that was found at a place, with its stand-ins marked. */
    Type seenType(Type type, String path) {
        if (unseen.isEmpty()) {
            return type;
        } else if (unseen.contains(path)) {
            return type.kind() == Kind.MAP ? Unseen.OBJECT : Unseen.VALUE;
        }
        return switch (type.kind()) {
            case LIST -> Type.list(seenType(type.child(0), element(path)));
            case MAP -> Type.map(type.child(0), seenType(type.child(1), element(path)));
            case STRUCT ->
                Type.struct(type.children().stream()
                        .map(child -> new Field(child.name(), seenType(child.type(), field(path, child.name()))))
                        .toList());
            default -> type;
        };
    }
}

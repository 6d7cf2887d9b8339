package dev.tufa.exec.json;

import com.google.common.base.Splitter;
import com.google.common.primitives.Ints;
import dev.tufa.exec.error.SqlState;
import dev.tufa.exec.error.TufaException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The steps to a value within a JSON text. */
final class JsonPath {
    private static final Pattern STEP =
            Pattern.compile("\\.(?:\"([^\"]*)\"|([^.\\[\"][^.\\[]*))|\\[(?:#(?=-))?(-?\\d{1,18})]");
    private static final Pattern WILDCARD = Pattern.compile("\\.\\*|\\[\\*]");

    private final List<Consumer<JsonCursor>> steps = new ArrayList<>();

    private JsonPath() {}

    /** Reads DuckDB's paths: {@code $.a[0]}, {@code /a/0}, or a member's name. */
    static JsonPath parse(String text) {
        JsonPath path = new JsonPath();
        if (text.startsWith("$")) {
            path.addSteps(text);
        } else if (text.startsWith("/")) {
            for (String token : Splitter.on('/').split(text.substring(1))) {
                path.addToken(token.replace("~1", "/").replace("~0", "~"), token.startsWith("-"), false);
            }
        } else if (!text.isEmpty()) {
            path.addToken(text, true, false);
        }
        return path;
    }

    /** Reads the operand of {@code ->}: a member's name, as in PostgreSQL, unless it looks like a path. */
    static JsonPath ofOperand(String text) {
        if (text.startsWith("$.") || text.startsWith("$[")) {
            return parse(text);
        }
        JsonPath path = new JsonPath();
        path.addToken(text, true, true);
        return path;
    }

    /** Reads one of PostgreSQL's path elements, which is a member's name or an index. */
    static JsonPath ofElement(String text) {
        JsonPath path = new JsonPath();
        path.addToken(text, false, true);
        return path;
    }

    void follow(JsonCursor cursor) {
        for (Consumer<JsonCursor> step : steps) {
            step.accept(cursor);
        }
    }

    private void addToken(String token, boolean onlyName, boolean last) {
        byte[] name = token.getBytes(StandardCharsets.UTF_8);
        Integer index = onlyName ? null : Ints.tryParse(token);
        steps.add(cursor -> {
            if (index != null && cursor.first() == '[') {
                cursor.toElement(index);
            } else {
                cursor.toMember(name, last);
            }
        });
    }

    private void addSteps(String text) {
        Matcher step = STEP.matcher(text);
        for (int at = 1; at < text.length(); at = step.end()) {
            if (WILDCARD.matcher(text).region(at, text.length()).lookingAt()) {
                throw TufaException.unsupported("a wildcard in the JSON path '" + text + "'");
            } else if (!step.region(at, text.length()).lookingAt()) {
                throw new TufaException(
                        SqlState.INVALID_PARAMETER_VALUE,
                        "invalid JSON path '" + text + "' at character " + (at + 1) + "; write one such as $.a[0]");
            } else if (step.group(3) == null) {
                addToken(step.group(1) != null ? step.group(1) : step.group(2), true, false);
            } else {
                long index = Long.parseLong(step.group(3));
                steps.add(cursor -> cursor.toElement(index));
            }
        }
    }
}

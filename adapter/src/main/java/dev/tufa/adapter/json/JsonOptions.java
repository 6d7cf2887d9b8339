package dev.tufa.adapter.json;

import dev.tufa.adapter.file.FileDescription;
import dev.tufa.adapter.file.FileOptions;
import dev.tufa.adapter.file.Option;
import java.time.ZoneId;
import java.util.List;
import java.util.Objects;

/** The options for reading, and the entries that a survey adds to them. */
final class JsonOptions {
    static final String LAYOUT = "layout";
    static final String COLUMNS = "columns";
    static final String REPEATED_KEYS = "repeated_keys";
    static final String IGNORE_UNKNOWN_KEYS = "ignore_unknown_keys";

    static final List<Option> READING = List.of(
            Option.of(LAYOUT, "format"), Option.of(COLUMNS), Option.of(REPEATED_KEYS), Option.of(IGNORE_UNKNOWN_KEYS));

    private JsonOptions() {}

    /** Returns the layout that is given, or else all of them, in the order in which they are tried. */
    static List<Layout> layouts(FileOptions options) {
        return switch (options.choice(LAYOUT, "auto", "array", "lines", "newline_delimited", "nd", "unstructured")) {
            case "auto" -> List.of(Layout.values());
            case "array" -> List.of(Layout.ARRAY);
            case "unstructured" -> List.of(Layout.UNSTRUCTURED);
            default -> List.of(Layout.LINES);
        };
    }

    static Hints hints(FileDescription description) {
        return (Hints) Objects.requireNonNull(description.details());
    }

    static Rules rules(FileDescription description, boolean isGuess, ZoneId zone) {
        FileOptions options = description.options();
        Hints hints = hints(description);
        return new Rules(
                hints,
                isGuess,
                options.choice(REPEATED_KEYS, "error", "last").equals("last"),
                hints.isDeclared() && options.flag(IGNORE_UNKNOWN_KEYS, options.has(COLUMNS)),
                zone);
    }
}

package dev.tufa.jdbc.shell;

import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The output formats that the shell prints itself. sqlline has more. */
enum Format {
    TABLE,
    CSV,
    JSON,
    MARKDOWN;

    static @Nullable Format named(String name) {
        for (Format format : values()) {
            if (format.label().equals(name)) {
                return format;
            }
        }
        return null;
    }

    String label() {
        return name().toLowerCase(Locale.ROOT);
    }
}

package dev.tufa.jdbc.internal.metadata;

import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Matches names, in any case, against the patterns of {@link java.sql.DatabaseMetaData}. */
final class NamePattern {
    private NamePattern() {}

    /** Matches one name, or all for null. Some tools pass % for "all" even where JDBC takes a name. */
    static Predicate<String> exactly(@Nullable String name) {
        return found -> name == null || name.equals("%") || name.equalsIgnoreCase(found);
    }

    /** A null pattern matches everything; {@code %} and {@code _} are wildcards unless a backslash precedes them. */
    static Predicate<String> of(@Nullable String pattern) {
        if (pattern == null) {
            return name -> true;
        }
        StringBuilder regex = new StringBuilder();
        int[] characters = pattern.codePoints().toArray();
        for (int i = 0; i < characters.length; i++) {
            if (characters[i] == '%' || characters[i] == '_') {
                regex.append(characters[i] == '%' ? ".*" : ".");
            } else {
                boolean escapes = characters[i] == '\\' && i + 1 < characters.length;
                regex.append(Pattern.quote(Character.toString(characters[escapes ? ++i : i])));
            }
        }
        return Pattern.compile(regex.toString(), Pattern.CASE_INSENSITIVE | Pattern.UNICODE_CASE | Pattern.DOTALL)
                .asMatchPredicate();
    }
}

package dev.tufa.planner.parse;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Names that carry more than the user wrote, behind a character that no ordinary name holds. */
public final class Names {
    private static final char MARK = '\0';

    /** The alias of a subquery that is part of an expression, and must have just the columns that are listed. */
    public static final String SUBQUERY = "\1subquery";

    private Names() {}

    /** Returns the table name that stands for {@code FROM 'path'}. */
    static String ofFile(String path) {
        return MARK + path;
    }

    /** Returns the path that a table name stands for, or null if it names a table or view. */
    public static @Nullable String fileOf(String name) {
        return !name.isEmpty() && name.charAt(0) == MARK ? name.substring(1) : null;
    }

    /** Numbers the column names that occur more than once, since Calcite refers to columns by name. */
    public static List<String> distinguish(List<String> labels) {
        Map<String, Integer> counts = new HashMap<>();
        labels.forEach(label -> counts.merge(label.toLowerCase(Locale.ROOT), 1, Integer::sum));
        List<String> names = new ArrayList<>();
        for (String label : labels) {
            boolean repeated = counts.getOrDefault(label.toLowerCase(Locale.ROOT), 0) > 1;
            names.add(repeated ? label + MARK + names.size() : label);
        }
        return names;
    }

    /** Returns a column's name as users see it. */
    public static String label(String name) {
        int mark = name.indexOf(MARK);
        return mark <= 0 ? name : name.substring(0, mark);
    }
}

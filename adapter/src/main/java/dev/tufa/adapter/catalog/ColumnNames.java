package dev.tufa.adapter.catalog;

import dev.tufa.exec.error.SqlState;
import dev.tufa.exec.error.TufaException;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/** The rule for a list of column names. */
final class ColumnNames {
    private ColumnNames() {}

    static void checkDistinct(List<String> names, String place) {
        Set<String> seen = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
        for (String name : names) {
            if (!seen.add(name)) {
                throw new TufaException(
                        SqlState.DUPLICATE_COLUMN,
                        "column \"%s\" appears more than once in %s; rename or remove one".formatted(name, place));
            }
        }
    }
}

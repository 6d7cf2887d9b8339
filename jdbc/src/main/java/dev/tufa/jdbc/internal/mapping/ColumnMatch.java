package dev.tufa.jdbc.internal.mapping;

import dev.tufa.exec.error.SqlState;
import dev.tufa.exec.error.TufaException;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/** Pairs Java's names with SQL's: in any case, and failing that with underscores ignored. */
public final class ColumnMatch {
    private ColumnMatch() {}

    /** Returns the place of the one column that a name stands for. {@code owner} says whose columns they are. */
    public static int find(String name, List<String> columns, String owner) {
        int[] found = matches(columns, name::equalsIgnoreCase);
        if (found.length == 0) {
            String joined = name.replace("_", "");
            found = matches(columns, column -> column.replace("_", "").equalsIgnoreCase(joined));
        }
        if (found.length == 0) {
            throw new TufaException(
                    SqlState.UNDEFINED_COLUMN,
                    "%s has no column for \"%s\"; its columns are %s"
                            .formatted(owner, name, String.join(", ", columns)));
        } else if (found.length > 1) {
            throw new TufaException(
                    SqlState.AMBIGUOUS_COLUMN,
                    "%s has %d columns for \"%s\"; rename the others with AS".formatted(owner, found.length, name));
        }
        return found[0];
    }

    private static int[] matches(List<String> columns, Predicate<String> test) {
        return IntStream.range(0, columns.size())
                .filter(column -> test.test(columns.get(column)))
                .toArray();
    }
}

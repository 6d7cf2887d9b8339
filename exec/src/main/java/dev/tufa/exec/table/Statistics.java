package dev.tufa.exec.table;

import static com.google.common.base.Preconditions.checkArgument;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What is known of a table's rows. It may be rough or stale, since it steers the choice of plan and never a result.
 *
 * @param columns by place in the schema; any may be missing
 */
public record Statistics(long rows, Map<Integer, OfColumn> columns) {
    /** The guess for a table that says nothing: large enough that a stored table of modest size is joined to it. */
    public static final Statistics UNKNOWN = of(100_000);

    public Statistics {
        checkArgument(rows >= 0, "a table cannot have %s rows", rows);
        columns = Map.copyOf(columns);
    }

    /** Returns a number of rows alone. */
    public static Statistics of(long rows) {
        return new Statistics(rows, Map.of());
    }

    /**
     * What is known of one column. Null stands for unknown.
     *
     * @param min the least value, as a logical value
     * @param distinct how many values there are, NULL not counted
     */
    public record OfColumn(
            @Nullable Object min,
            @Nullable Object max,
            @Nullable Long distinct,
            @Nullable Long nulls) {}
}

package dev.tufa.planner.logical;

import dev.tufa.adapter.stored.StoredTable;
import dev.tufa.exec.plan.TableRef;
import dev.tufa.exec.table.Statistics;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A table as the optimiser sees it.
 *
 * @param primaryKey the ordinals of the declared key, if any; it is the one fact here that results may rest on
 * @param table the stored rows, which have statistics of their own and a sample, or null for any other table
 */
public record Source(
        TableRef ref,
        Statistics statistics,
        List<Integer> primaryKey,
        @Nullable StoredTable table) {
    /** Describes a table that is not stored. */
    public Source(TableRef ref, Statistics statistics) {
        this(ref, statistics, List.of(), null);
    }

    public double rows() {
        return (double) statistics.rows();
    }
}

package dev.tufa.planner.logical;

import dev.tufa.adapter.stored.StoredTable;
import dev.tufa.exec.plan.TableRef;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A table as the optimiser sees it.
 *
 * @param primaryKey the ordinals of the declared key, if any; it is the one fact here that results may rest on
 * @param table the stored rows, for their statistics, or null for a file
 */
public record Source(
        TableRef ref,
        double rows,
        List<Integer> primaryKey,
        @Nullable StoredTable table) {}

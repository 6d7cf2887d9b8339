package dev.tufa.exec.span;

import com.google.common.math.IntMath;
import dev.tufa.exec.accumulator.Aggregates;
import dev.tufa.exec.column.MaterializedBatch;
import dev.tufa.exec.column.SelectionVector;
import dev.tufa.exec.pipeline.Context;
import dev.tufa.exec.type.Schema;
import java.math.RoundingMode;
import java.util.Arrays;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/**
 * Finds the state of long ranges of a chunk's rows. It remembers those of the equal stretches, its leaves, that lie
 * within a range: the state of any other rows might overflow where no frame does.
 */
final class RangeStates {
    private static final int MIN_LEAF_ROWS = 1 << 12;

    private final Context context;
    private final FrameAggregate aggregate;
    private final MaterializedBatch rows;
    private final int leafRows;
    private final int[] groups;
    private final BitSet known = new BitSet();
    private @Nullable Aggregates leaves;

    /** Takes the call's own columns, and the number of rows or states that may be in memory. */
    RangeStates(Context context, FrameAggregate aggregate, MaterializedBatch rows, int maxRows) {
        this.context = context;
        this.aggregate = aggregate;
        this.rows = rows;
        this.leafRows = Math.max(Math.min(maxRows, MIN_LEAF_ROWS), rows.rowCount() / maxRows);
        this.groups = new int[Math.min(maxRows, context.tuning().batchRows())];
    }

    /** Returns one group, to which the rows of all the spans have been added. */
    Aggregates of(Spans spans) {
        Aggregates total = aggregate.newStates(1);
        for (int span = 0; span < spans.count(); span++) {
            int from = spans.starts()[span];
            int to = spans.ends()[span];
            int firstLeaf = IntMath.divide(from, leafRows, RoundingMode.CEILING);
            int endLeaf = to / leafRows;
            if (firstLeaf < endLeaf) {
                addRows(total, 0, from, firstLeaf * leafRows);
                addLeaves(total, firstLeaf, endLeaf);
                from = endLeaf * leafRows;
            }
            addRows(total, 0, from, to);
        }
        return total;
    }

    private void addLeaves(Aggregates total, int from, int to) {
        if (leaves == null) {
            leaves = aggregate.newStates(rows.rowCount() / leafRows);
        }
        for (int leaf = known.nextClearBit(from); leaf < to; leaf = known.nextClearBit(leaf)) {
            addRows(leaves, leaf, leaf * leafRows, (leaf + 1) * leafRows);
            known.set(leaf);
        }
        Schema schema = Schema.unnamed(leaves.stateTypes());
        Arrays.fill(groups, 0);
        for (int leaf = from; leaf < to; leaf += groups.length) {
            int count = Math.min(groups.length, to - leaf);
            total.merge(groups, MaterializedBatch.borrowing(schema, leaves.states(leaf, count), count), 0);
        }
    }

    private void addRows(Aggregates target, int group, int from, int to) {
        Arrays.fill(groups, group);
        for (int row = from; row < to; row += groups.length) {
            context.checkCancelled();
            target.add(groups, rows.select(SelectionVector.range(row, Math.min(groups.length, to - row))));
        }
    }
}

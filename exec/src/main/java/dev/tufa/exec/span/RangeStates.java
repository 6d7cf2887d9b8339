package dev.tufa.exec.span;

import com.google.common.base.Suppliers;
import com.google.common.math.IntMath;
import dev.tufa.exec.accumulator.Aggregates;
import dev.tufa.exec.column.MaterializedBatch;
import dev.tufa.exec.column.SelectionVector;
import dev.tufa.exec.column.Vector;
import dev.tufa.exec.pipeline.Context;
import dev.tufa.exec.type.Schema;
import java.math.RoundingMode;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;

/**
 * Finds the state of long ranges of a chunk's rows, for any number of threads. It remembers a binary tree over equal
 * stretches, its leaves, but only the nodes that lie within a range: any other might overflow where no frame does.
 */
final class RangeStates {
    private static final int MIN_LEAF_ROWS = 1 << 12;
    /** A leaf and its share of the nodes above take about as much memory as so many rows of an excerpt. */
    private static final int ROWS_PER_LEAF_STATE = 8;

    private final Context context;
    private final FrameAggregate aggregate;
    private final MaterializedBatch rows;
    private final int leafRows;
    private final int stepRows;
    /** The leaves that some thread has begun. */
    private final BitSet claimed = new BitSet();

    private final Map<Node, Supplier<MaterializedBatch>> nodes = new ConcurrentHashMap<>();

    /** A number of leaves that is a power of two, and divides the number of the first. */
    private record Node(int firstLeaf, int leaves) {}

    /** Takes the call's own columns, and the number of rows that may be in memory. */
    RangeStates(Context context, FrameAggregate aggregate, MaterializedBatch rows, int maxRows) {
        this.context = context;
        this.aggregate = aggregate;
        this.rows = rows;
        this.leafRows = Math.max(
                Math.min(maxRows, MIN_LEAF_ROWS),
                IntMath.saturatedMultiply(ROWS_PER_LEAF_STATE, rows.rowCount() / maxRows));
        this.stepRows = Math.min(maxRows, context.tuning().batchRows());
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
                addRows(total, from, firstLeaf * leafRows);
                addLeaves(total, firstLeaf, endLeaf);
                from = endLeaf * leafRows;
            }
            addRows(total, from, to);
        }
        return total;
    }

    private void addLeaves(Aggregates total, int from, int to) {
        // Threads that want the same leaves share the work, before any of them waits for another.
        for (int leaf = claim(from, to); leaf < to; leaf = claim(leaf, to)) {
            stateOf(new Node(leaf, 1));
        }
        for (int leaf = from; leaf < to; ) {
            int leaves = Integer.lowestOneBit(leaf | Integer.highestOneBit(to - leaf));
            add(total, new Node(leaf, leaves));
            leaf += leaves;
        }
    }

    private synchronized int claim(int from, int to) {
        int leaf = claimed.nextClearBit(from);
        claimed.set(leaf, leaf < to);
        return leaf;
    }

    private void add(Aggregates total, Node node) {
        total.merge(new int[1], stateOf(node), 0);
    }

    private MaterializedBatch stateOf(Node node) {
        return nodes.computeIfAbsent(node, key -> Suppliers.memoize(() -> compute(key)))
                .get();
    }

    private MaterializedBatch compute(Node node) {
        Aggregates total = aggregate.newStates(1);
        int half = node.leaves / 2;
        if (half == 0) {
            addRows(total, node.firstLeaf * leafRows, (node.firstLeaf + 1) * leafRows);
        } else {
            add(total, new Node(node.firstLeaf, half));
            add(total, new Node(node.firstLeaf + half, half));
        }
        // Coded text finds its spans when first asked, which threads must not do at the same time.
        Vector[] states = total.states(0, 1);
        Arrays.stream(states).forEach(Vector::starts);
        return MaterializedBatch.borrowing(Schema.unnamed(total.stateTypes()), states, 1);
    }

    private void addRows(Aggregates total, int from, int to) {
        int[] groups = new int[Math.max(0, Math.min(stepRows, to - from))];
        for (int row = from; row < to; row += groups.length) {
            context.checkCancelled();
            total.add(groups, rows.select(SelectionVector.range(row, Math.min(groups.length, to - row))));
        }
    }
}

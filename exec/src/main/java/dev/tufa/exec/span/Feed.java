package dev.tufa.exec.span;

import dev.tufa.exec.accumulator.Aggregates;
import dev.tufa.exec.column.MaterializedBatch;
import dev.tufa.exec.column.SelectionVector;
import dev.tufa.exec.pipeline.Context;
import dev.tufa.exec.type.Schema;

/** Adds positions of input rows, or of states, to groups, a batch at a time. */
final class Feed {
    private final Context context;
    private final Aggregates target;
    private final MaterializedBatch source;
    private final boolean isStates;
    private final int[] groups;
    private final int[] positions;
    private int count;

    Feed(Context context, Aggregates target, MaterializedBatch source, boolean isStates) {
        this(context, target, source, isStates, 2 * source.rowCount());
    }

    /** Makes a feed for about {@code expected} positions. */
    Feed(Context context, Aggregates target, MaterializedBatch source, boolean isStates, int expected) {
        this.context = context;
        this.target = target;
        this.source = source;
        this.isStates = isStates;
        this.groups = new int[Math.min(expected + 1, context.tuning().batchRows())];
        this.positions = new int[groups.length];
    }

    /** Returns the states of the first {@code count} groups, as a source for another feed. */
    static MaterializedBatch statesOf(Aggregates aggregates, int count) {
        return MaterializedBatch.borrowing(Schema.unnamed(aggregates.stateTypes()), aggregates.states(0, count), count);
    }

    void add(int group, int position) {
        addIf(1, group, position);
    }

    /** Adds the position if {@code wanted} is 1, and not if it is 0, without a branch on which. */
    void addIf(int wanted, int group, int position) {
        groups[count] = group;
        positions[count] = position;
        count += wanted;
        if (count == groups.length) {
            flush();
        }
    }

    void flush() {
        if (count == 0) {
            return;
        }
        context.checkCancelled();
        MaterializedBatch batch = source.select(SelectionVector.borrow(positions, count));
        if (isStates) {
            target.merge(groups, batch, 0);
        } else {
            target.add(groups, batch);
        }
        count = 0;
    }
}

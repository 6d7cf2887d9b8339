package dev.tufa.exec.expression;

import dev.tufa.exec.column.MaterializedBatch;
import dev.tufa.exec.column.SelectionVector;
import java.util.Arrays;
import java.util.List;

/**
 * Keeps the rows that pass any alternative. Rows that have passed are taken out before the next alternative where that
 * could fail on them, or where they are enough to repay the effort.
 */
final class Disjunction implements RowFilter {
    private final List<Conjunction> alternatives;
    private final boolean mustStayInOrder;
    private int[] undecided = {};
    /** 1 for each position that has passed; all 0 between batches. */
    private byte[] passed = {};

    Disjunction(List<Conjunction> alternatives, boolean mustStayInOrder) {
        this.alternatives = alternatives;
        this.mustStayInOrder = mustStayInOrder;
    }

    @Override
    public int keep(MaterializedBatch batch, int[] kept) {
        if (passed.length < batch.positionCount()) {
            passed = new byte[batch.positionCount()];
        }
        undecided = Rows.ensure(undecided, batch.rowCount());
        try {
            return markPassing(batch) ? batch.rowCount() : select(batch.selection(), 0, kept);
        } finally {
            unmark(batch.selection());
        }
    }

    /** Returns true as soon as it is plain that every row passes. */
    private boolean markPassing(MaterializedBatch batch) {
        MaterializedBatch rest = batch;
        int marked = 0;
        for (Conjunction alternative : alternatives) {
            if (marked > (mustStayInOrder ? 0 : rest.rowCount() / 3)) {
                rest = batch.select(SelectionVector.borrow(undecided, select(rest.selection(), 1, undecided)));
                marked = 0;
            }
            SelectionVector passing = alternative.select(rest);
            if (passing.count() == rest.rowCount()) {
                return true;
            }
            for (int row = 0; row < passing.count(); row++) {
                passed[passing.position(row)] = 1;
            }
            marked += passing.count();
        }
        return false;
    }

    /** Lists the positions that have passed, or with {@code flip} 1 those that have not. */
    private int select(SelectionVector rows, int flip, int[] out) {
        int count = 0;
        for (int row = 0; row < rows.count(); row++) {
            int position = rows.position(row);
            out[count] = position;
            count += passed[position] ^ flip;
        }
        return count;
    }

    private void unmark(SelectionVector rows) {
        int[] positions = rows.positions();
        if (positions == null) {
            Arrays.fill(passed, rows.offset(), rows.offset() + rows.count(), (byte) 0);
            return;
        }
        for (int row = 0; row < rows.count(); row++) {
            passed[positions[row]] = 0;
        }
    }

    @Override
    public boolean mustStayInOrder() {
        return mustStayInOrder;
    }
}

package dev.tufa.exec.expression;

import static java.util.Objects.requireNonNull;

import dev.tufa.exec.column.MaterializedBatch;
import dev.tufa.exec.column.SelectionVector;
import java.util.Arrays;
import java.util.List;

/** Keeps the rows that pass any alternative. Each sees only the rows that failed those before it. */
final class Disjunction implements RowFilter {
    private final List<Conjunction> alternatives;
    private final boolean mustStayInOrder;
    private int[] undecided = {};
    private int[] positions = {};
    private byte[] passed = {};

    Disjunction(List<Conjunction> alternatives, boolean mustStayInOrder) {
        this.alternatives = alternatives;
        this.mustStayInOrder = mustStayInOrder;
    }

    @Override
    public int keep(MaterializedBatch batch, int[] kept) {
        int count = batch.rowCount();
        undecided = Rows.all(undecided, count);
        positions = Rows.all(positions, count);
        batch.selection().toPositions(positions, count, positions);
        passed = passed.length < count ? new byte[undecided.length] : passed;
        Arrays.fill(passed, 0, count, (byte) 0);
        int left = count;
        for (int i = 0; i < alternatives.size() && left > 0; i++) {
            MaterializedBatch rest = left == count ? batch : batch.select(SelectionVector.borrow(positions, left));
            SelectionVector passing = alternatives.get(i).select(rest);
            if (passing.count() == left) {
                return count;
            } else if (passing.count() > 0) {
                left = remove(requireNonNull(passing.positions()), passing.count(), left);
            }
        }
        return left == count ? 0 : collect(batch.selection(), kept);
    }

    /** Marks the undecided rows that passed, whose positions come in the same order, and returns how many remain. */
    private int remove(int[] passing, int passingCount, int count) {
        int next = 0;
        int left = 0;
        for (int i = 0; i < count; i++) {
            int row = undecided[i];
            int position = positions[i];
            int difference = position ^ (next < passingCount ? passing[next] : -1);
            int failed = (difference | -difference) >>> 31;
            passed[row] = (byte) (failed ^ 1);
            next += failed ^ 1;
            undecided[left] = row;
            positions[left] = position;
            left += failed;
        }
        return left;
    }

    private int collect(SelectionVector rows, int[] kept) {
        int count = 0;
        for (int row = 0; row < rows.count(); row++) {
            kept[count] = row;
            count += passed[row];
        }
        rows.toPositions(kept, count, kept);
        return count;
    }

    @Override
    public boolean mustStayInOrder() {
        return mustStayInOrder;
    }
}

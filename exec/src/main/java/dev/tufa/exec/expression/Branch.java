package dev.tufa.exec.expression;

import dev.tufa.exec.column.MaterializedBatch;
import dev.tufa.exec.column.SelectionVector;
import dev.tufa.exec.column.Vector;

/** An operand that is evaluated only for the rows that reach it. */
final class Branch {
    private final Program program;
    private final Step result;
    private int[] positions = {};

    Branch(Program parent, Term term) {
        this.program = parent.child();
        this.result = program.add(term);
    }

    Vector evaluateAll(MaterializedBatch batch) {
        program.runChild(batch, SelectionVector.all(batch.rowCount()));
        return result.value();
    }

    /** Returns the value for each of the first {@code count} of {@code rows}, which ascend and are at least one. */
    Vector evaluate(MaterializedBatch batch, int[] rows, int count) {
        if (count == batch.rowCount()) {
            return evaluateAll(batch);
        }
        positions = Rows.ensure(positions, count);
        batch.selection().toPositions(rows, count, positions);
        program.runChild(batch.select(SelectionVector.borrow(positions, count)), SelectionVector.borrow(rows, count));
        return result.value();
    }
}

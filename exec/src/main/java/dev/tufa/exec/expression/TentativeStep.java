package dev.tufa.exec.expression;

import dev.tufa.exec.column.MaterializedBatch;
import dev.tufa.exec.column.Vector;
import dev.tufa.exec.error.TufaException;
import dev.tufa.exec.function.Logic;
import java.util.Arrays;

/** A condition that is true for the whole batch if it raises an error. It is tested again in its proper place. */
final class TentativeStep extends Step {
    private final Branch condition;

    TentativeStep(Branch condition) {
        this.condition = condition;
    }

    @Override
    Vector compute(MaterializedBatch batch) {
        try {
            return condition.evaluateAll(batch);
        } catch (TufaException e) {
            Arrays.fill(Logic.resetBooleans(scratch, batch.rowCount()), 0, batch.rowCount(), 1);
            return scratch;
        }
    }
}

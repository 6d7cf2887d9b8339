package dev.tufa.exec.expression;

import dev.tufa.exec.column.MaterializedBatch;
import dev.tufa.exec.function.Logic;

/** Tests any condition, by computing its value for each row. */
final class ProgramFilter implements RowFilter {
    private final Program program;
    private final Step truths;
    private final boolean mustStayInOrder;

    ProgramFilter(Program program, Term condition) {
        this.program = program;
        this.truths = program.add(condition);
        this.mustStayInOrder = condition.canFail || condition.isVolatile;
    }

    @Override
    public int keep(MaterializedBatch batch, int[] kept) {
        if (batch.isEmpty()) {
            return 0;
        }
        program.run(batch);
        int count = Logic.trueRows(truths.value(), kept);
        batch.selection().toPositions(kept, count, kept);
        return count;
    }

    @Override
    public boolean mustStayInOrder() {
        return mustStayInOrder;
    }
}

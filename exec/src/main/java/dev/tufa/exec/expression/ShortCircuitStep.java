package dev.tufa.exec.expression;

import dev.tufa.exec.column.MaterializedBatch;
import dev.tufa.exec.column.Vector;
import dev.tufa.exec.function.Logic;
import java.util.ArrayList;
import java.util.List;

/** AND or OR, whose operands see only the rows that earlier ones have left undecided. */
final class ShortCircuitStep extends Step {
    private final Step first;
    private final List<Branch> rest = new ArrayList<>();
    private final long deciding;
    private int[] undecided = {};

    /** Makes OR if true is the value that decides a row, and AND if false is. */
    ShortCircuitStep(Program program, List<Term> operands, boolean deciding) {
        this.first = program.add(operands.get(0));
        this.deciding = deciding ? 1 : 0;
        for (Term operand : operands.subList(1, operands.size())) {
            rest.add(new Branch(program, operand));
        }
    }

    @Override
    Vector compute(MaterializedBatch batch) {
        int count = batch.rowCount();
        Logic.resetBooleans(scratch, count);
        undecided = Rows.all(undecided, count);
        int left = decide(first.value());
        for (int i = 0; i < rest.size() && left > 0; i++) {
            left = decide(rest.get(i).evaluate(batch, undecided, left));
        }
        return scratch;
    }

    /** Takes an operand's values for the undecided rows, and returns how many are still undecided. */
    private int decide(Vector operand) {
        long[] values = operand.words();
        long[] results = scratch.words();
        boolean[] nulls = operand.nulls() == null ? scratch.nulls() : scratch.writableNulls();
        int left = 0;
        for (int i = 0; i < operand.count(); i++) {
            int row = undecided[i];
            long open = operand.isNull(i) ? 1 : values[i] ^ deciding;
            results[row] = open ^ deciding;
            if (nulls != null) {
                nulls[row] = open != 0 && (nulls[row] || operand.isNull(i));
            }
            undecided[left] = row;
            left += (int) open;
        }
        return left;
    }
}

package dev.tufa.exec.expression;

import dev.tufa.exec.column.MaterializedBatch;
import dev.tufa.exec.column.SelectionVector;
import dev.tufa.exec.column.Vector;
import dev.tufa.exec.memory.Workspace;
import dev.tufa.exec.plan.Function;
import dev.tufa.exec.type.Type;
import java.util.ArrayList;
import java.util.List;

/**
 * CASE or COALESCE, whose operands see only the rows that reach them. Each arm's results are appended to one vector,
 * which is then read back in row order, so every type takes the same path.
 */
final class ChoiceStep extends Step {
    private final Type type;
    private final boolean coalescing;
    private final List<Branch> operands = new ArrayList<>();
    private final Vector results = new Vector();
    /** Where each row's value is in {@link #results}. */
    private int[] places = {};

    private int[] remaining = {};
    private int[] taken = {};

    ChoiceStep(Program program, Term term) {
        this.type = term.type();
        this.coalescing = term.calls(Function.COALESCE);
        program.add(term.operands.get(0)); // every row reaches it, so the other operands can share its parts
        for (Term operand : term.operands) {
            operands.add(new Branch(program, operand));
        }
    }

    @Override
    void growIn(Workspace workspace) {
        super.growIn(workspace);
        results.growIn(workspace);
    }

    @Override
    Vector compute(MaterializedBatch batch) {
        int count = batch.rowCount();
        results.clear(type);
        places = Rows.ensure(places, count);
        taken = Rows.ensure(taken, count);
        remaining = Rows.all(remaining, count);
        int left = count;
        int last = operands.size() - 1;
        for (int i = 0; i < last && left > 0; i += coalescing ? 1 : 2) {
            Vector test = operands.get(i).evaluate(batch, remaining, left);
            left = coalescing ? takeNotNull(test) : takeTrue(test, operands.get(i + 1), batch);
        }
        if (left > 0) {
            append(operands.get(last).evaluate(batch, remaining, left), remaining);
        }
        return results.read(SelectionVector.borrow(places, count), scratch);
    }

    private int takeTrue(Vector condition, Branch result, MaterializedBatch batch) {
        long[] truths = condition.words();
        int count = 0;
        int left = 0;
        for (int i = 0; i < condition.count(); i++) {
            int row = remaining[i];
            int isTrue = condition.isNull(i) ? 0 : (int) truths[i];
            taken[count] = row;
            count += isTrue;
            remaining[left] = row;
            left += isTrue ^ 1;
        }
        if (count > 0) {
            append(result.evaluate(batch, taken, count), taken);
        }
        return left;
    }

    private int takeNotNull(Vector values) {
        append(values, remaining);
        boolean[] nulls = values.nulls();
        int left = 0;
        for (int i = 0; nulls != null && i < values.count(); i++) {
            remaining[left] = remaining[i];
            left += nulls[i] ? 1 : 0;
        }
        return left;
    }

    private void append(Vector values, int[] rows) {
        int first = results.count();
        for (int i = 0; i < values.count(); i++) {
            places[rows[i]] = first + i;
        }
        results.append(values);
    }
}

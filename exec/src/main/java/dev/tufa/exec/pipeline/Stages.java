package dev.tufa.exec.pipeline;

import dev.tufa.exec.column.MaterializedBatch;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One worker's operators, one after another. They can be left after any batch, and resumed. */
final class Stages {
    private final Context context;
    private final Operator[] operators;
    private final Supplier<@Nullable MaterializedBatch> input;
    /** How many operators, from the first, may have more output for their present input. */
    private int pending;

    Stages(Context context, List<Operator> operators, Supplier<@Nullable MaterializedBatch> input) {
        this.context = context;
        this.operators = operators.toArray(new Operator[0]);
        this.input = input;
    }

    /** Returns the next borrowed output, or null when the input gives null. */
    @Nullable
    MaterializedBatch next() {
        while (true) {
            context.checkCancelled();
            MaterializedBatch batch = pending == 0 ? input.get() : operators[pending - 1].resume();
            if (batch == null) {
                if (pending == 0) {
                    return null;
                }
                pending--;
            }
            while (batch != null && pending < operators.length) {
                batch = operators[pending].push(batch);
                pending += batch == null ? 0 : 1;
            }
            if (batch != null) {
                return batch;
            }
        }
    }

    /** Forgets any output that is still to come. */
    void reset() {
        pending = 0;
    }
}

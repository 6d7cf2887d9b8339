package dev.tufa.exec.pipeline;

import dev.tufa.exec.column.MaterializedBatch;
import org.jspecify.annotations.Nullable;

/**
 * One worker's streaming step. Its input stays valid until it returns null, and its output until it is next called.
 * It never returns an empty batch.
 */
public interface Operator {
    /** Takes a batch, and returns the first output for it or null if there is none. */
    @Nullable
    MaterializedBatch push(MaterializedBatch input);

    /** Returns the next output for the same input, or null once there is no more. */
    default @Nullable MaterializedBatch resume() {
        return null;
    }
}

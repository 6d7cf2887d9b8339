package dev.tufa.exec.table;

import dev.tufa.exec.column.MaterializedBatch;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A sequence of batches of any size, read by one thread at a time. The caller closes each batch, and the reader. */
public interface BatchReader extends AutoCloseable {
    /** Returns the next batch, or null after the last. */
    @Nullable
    MaterializedBatch next();

    /** Whether batches may hold columns that no backend built. The engine's own checks ask this; tables need not say. */
    default boolean lendsColumns() {
        return false;
    }

    @Override
    default void close() {}

    /** Returns a reader of one batch, which is made when it is asked for. */
    static BatchReader of(Supplier<MaterializedBatch> batch) {
        return of(1, index -> batch.get());
    }

    /** Returns a reader of {@code count} batches, each made when it is asked for. */
    static BatchReader of(int count, IntFunction<MaterializedBatch> batches) {
        return new BatchReader() {
            private int index;

            @Override
            public @Nullable MaterializedBatch next() {
                return index < count ? batches.apply(index++) : null;
            }
        };
    }
}

package dev.tufa.exec.table;

import dev.tufa.exec.column.Backend;
import java.util.function.Supplier;

/** A part of a table that one worker reads: a segment, or a range of a file. */
public interface Split {
    /** Starts reading. Every column must be the backend's own. */
    BatchReader open(Backend backend);

    /** Returns false if no row has a word in this range. The column is counted within the split's batches. */
    default boolean mayContain(ColumnRange range) {
        return true;
    }

    /** Returns about how many rows there are. A scan of few rows uses one thread. */
    default long estimatedRows() {
        return Integer.MAX_VALUE;
    }

    /** Returns a split of rows that an operator has computed. */
    static Split of(long rowCount, Supplier<BatchReader> reader) {
        return new Split() {
            @Override
            public BatchReader open(Backend backend) {
                return reader.get();
            }

            @Override
            public long estimatedRows() {
                return rowCount;
            }
        };
    }
}

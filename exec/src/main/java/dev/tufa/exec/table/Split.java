package dev.tufa.exec.table;

import dev.tufa.exec.column.Backend;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A part of a table that one worker reads: a segment, or a range of a file. */
public interface Split {
    /**
     * Starts reading. The engine uses a column that {@code backend} built as it is, and copies one of another backend.
     * A column of no backend, such as a {@code Vector}, is only borrowed until the next batch is asked for, and is read
     * only for the rows that the query needs.
     */
    BatchReader open(Backend backend);

    /**
     * Returns false if no row has a word in this range. The column is counted within the split's batches. The ranges
     * come from filters, from the keys of a join and from the bound of a top-N, so they may tighten during a scan.
     */
    default boolean mayContain(ColumnRange range) {
        return true;
    }

    /**
     * Returns the first and last word of a sorted column, if the split is one batch in which the engine can search for
     * keys. Only the engine's own storage says so.
     */
    default @Nullable ColumnRange searchableRange(int column) {
        return null;
    }

    /** Returns about how many rows there are. A scan of few rows uses one thread. */
    default long estimatedRows() {
        return Integer.MAX_VALUE;
    }

    /**
     * Whether the split may be opened again, then gives the same rows or fails, and spends little on columns that are
     * not read. The engine may then look at one column before it scans them all.
     */
    default boolean isCheapToRepeat() {
        return false;
    }

    /** Returns a split of about {@code rowCount} rows. */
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

package dev.tufa.exec.sort;

import dev.tufa.exec.column.MaterializedBatch;
import dev.tufa.exec.pipeline.Flow;
import dev.tufa.exec.table.BatchReader;
import dev.tufa.exec.table.Split;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** The outcome of a sort: stretches of rows, in order, that workers can read at the same time. */
public final class SortedRows {
    private final List<Stretch> stretches;
    private final Runnable release;

    private final @Nullable Supplier<MaterializedBatch> view;
    private final long skippedRows;

    SortedRows(List<Stretch> stretches, Runnable release) {
        this(stretches, release, null, 0);
    }

    SortedRows(
            List<Stretch> stretches, Runnable release, @Nullable Supplier<MaterializedBatch> view, long skippedRows) {
        this.stretches = stretches;
        this.release = release;
        this.view = view;
        this.skippedRows = skippedRows;
    }

    /** Returns all rows as {@link SortedColumn}s, which last until {@link #release}, or null if none is in memory. */
    public @Nullable MaterializedBatch inMemory() {
        return view == null ? null : view.get();
    }

    public void release() {
        release.run();
    }

    /** Returns how many of the first rows the stretches lack, for the sake of an OFFSET. */
    long skippedRows() {
        return skippedRows;
    }

    /**
     * Returns a flow with a split for each stretch, after which the sort's memory is given back.
     *
     * @param finish turns a reader of a stretch's borrowed batches into one of batches that the backend built
     */
    public Flow flow(UnaryOperator<BatchReader> finish) {
        List<Split> splits = new ArrayList<>(stretches.size());
        for (Stretch stretch : stretches) {
            splits.add(Split.of(
                    stretch.rowCount(), () -> finish.apply(stretch.reader().get())));
        }
        return Flow.of(splits).afterwards(release);
    }

    /** Returns all rows in borrowed batches, for one thread. Closing the reader gives the sort's memory back. */
    public BatchReader reader() {
        Iterator<Stretch> unread = stretches.iterator();
        return new BatchReader() {
            private BatchReader current = () -> null;

            @Override
            public @Nullable MaterializedBatch next() {
                MaterializedBatch batch = current.next();
                while (batch == null && unread.hasNext()) {
                    current.close();
                    current = unread.next().reader().get();
                    batch = current.next();
                }
                return batch;
            }

            @Override
            public void close() {
                current.close();
                release.run();
            }
        };
    }

    record Stretch(long rowCount, Supplier<BatchReader> reader) {}
}

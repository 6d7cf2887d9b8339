package dev.tufa.exec.expression;

import com.google.common.math.LongMath;
import dev.tufa.exec.column.MaterializedBatch;
import dev.tufa.exec.column.SelectionVector;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;

/**
 * Runs filters one after another, each on the rows that are left. Now and then it times a batch, and puts first the
 * filters that drop a row at the least cost. One for each worker.
 */
public final class Conjunction {
    /** Among the first batches, each whose number is a power of two is timed too. */
    private static final int BATCHES_BETWEEN_SAMPLES = 32;

    private static final Comparator<Entry> BY_RANK =
            Comparator.<Entry>comparingDouble(entry -> entry.rank).thenComparingInt(entry -> entry.place);

    private final Entry[] written;
    private final Entry[] running;
    private final int[][] buffers = {{}, {}};
    private long batches;

    public Conjunction(List<RowFilter> filters) {
        this.written = new Entry[filters.size()];
        Arrays.setAll(written, i -> new Entry(filters.get(i), i));
        this.running = written.clone();
    }

    /** Returns the positions that pass, borrowed until the next call: the batch's own selection if all do. */
    public SelectionVector select(MaterializedBatch batch) {
        batches++;
        boolean timed =
                running.length > 1 && (batches % BATCHES_BETWEEN_SAMPLES == 0 || LongMath.isPowerOfTwo(batches));
        MaterializedBatch rest = batch;
        int free = 0;
        for (int i = 0; i < running.length && !rest.isEmpty(); i++) {
            buffers[free] = Rows.ensure(buffers[free], batch.rowCount());
            int count = running[i].keep(rest, buffers[free], timed);
            if (count < rest.rowCount()) {
                rest = batch.select(SelectionVector.borrow(buffers[free], count));
                free ^= 1;
            }
        }
        if (timed) {
            reorder();
        }
        return rest.selection();
    }

    /** A filter that must stay in order ranks no better than any written before it, and ties keep the written order. */
    private void reorder() {
        double worst = 0;
        for (Entry entry : written) {
            double own = entry.costOfDroppingRow();
            worst = Math.max(worst, own);
            entry.rank = entry.filter.mustStayInOrder() ? worst : own;
        }
        Arrays.sort(running, BY_RANK);
    }

    /** A filter, and what has been seen of it. */
    private static final class Entry {
        /** A pause can make one batch look very slow, so a cost may rise only this much at a time. */
        private static final double MOST_RISE = 1.5;

        final RowFilter filter;
        final int place;
        double rank;
        private double nanosPerRow = Double.POSITIVE_INFINITY;
        private double seen;
        private double dropped;

        Entry(RowFilter filter, int place) {
            this.filter = filter;
            this.place = place;
        }

        int keep(MaterializedBatch batch, int[] kept, boolean timed) {
            long start = timed ? System.nanoTime() : 0;
            int count = filter.keep(batch, kept);
            if (timed) {
                double nanos = (double) Math.max(1, System.nanoTime() - start);
                nanosPerRow = Math.min(nanos / batch.rowCount(), nanosPerRow * MOST_RISE);
                seen /= 2; // older batches count for less
                dropped /= 2;
            }
            seen += batch.rowCount();
            dropped += batch.rowCount() - count;
            return count;
        }

        double costOfDroppingRow() {
            return nanosPerRow * (seen + 1) / (dropped + 1);
        }
    }
}

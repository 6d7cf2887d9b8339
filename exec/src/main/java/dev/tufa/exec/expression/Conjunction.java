package dev.tufa.exec.expression;

import com.google.common.math.LongMath;
import dev.tufa.exec.column.MaterializedBatch;
import dev.tufa.exec.column.SelectionVector;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Runs filters one after another, each on the rows that are left. Now and then it times a batch, and puts first the
 * filters that drop a row at the least cost. The very first place goes by trial. One for each worker.
 */
public final class Conjunction {
    /** Among the first batches, each whose number is a power of two is timed too. */
    private static final int BATCHES_BETWEEN_SAMPLES = 32;

    private static final int FEWEST_TRIAL_ROWS = 1024;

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
        boolean contested =
                running.length > 1 && batch.selection().positions() == null && batch.rowCount() >= FEWEST_TRIAL_ROWS;
        Entry challenger = contested && !timed ? challenger() : null;
        if (!timed && challenger == null) {
            return run(running, batch, false);
        }
        Entry[] order = challenger == null ? running : ledBy(challenger, running.clone());
        long start = System.nanoTime();
        SelectionVector kept = run(order, batch, timed);
        if (contested) {
            order[0].led((double) (System.nanoTime() - start) / batch.rowCount());
        }
        if (challenger != null) {
            boolean isClose = challenger.nanosAsFirst < 2 * running[0].nanosAsFirst;
            challenger.nextTrial = batches * (isClose ? 4 : 32);
        }
        reorder();
        return kept;
    }

    private SelectionVector run(Entry[] order, MaterializedBatch batch, boolean timed) {
        MaterializedBatch rest = batch;
        int free = 0;
        for (int i = 0; i < order.length && !rest.isEmpty(); i++) {
            buffers[free] = Rows.ensure(buffers[free], rest.rowCount());
            int count = order[i].keep(rest, buffers[free], timed);
            if (count < rest.rowCount()) {
                rest = batch.select(SelectionVector.borrow(buffers[free], count));
                free ^= 1;
            }
        }
        return rest.selection();
    }

    /** Returns a filter whose turn it is to try the first place, since its cost further back says little of that. */
    private @Nullable Entry challenger() {
        for (int i = 1; i < running.length; i++) {
            if (batches >= running[i].nextTrial && (running[i].isCheapest || running[i].filter.favoursRanges())) {
                return running[i];
            }
        }
        return null;
    }

    private static Entry[] ledBy(Entry first, Entry[] order) {
        System.arraycopy(order, 0, order, 1, Arrays.asList(order).indexOf(first));
        order[0] = first;
        return order;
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
        Entry first = running[0];
        for (Entry entry : running) {
            entry.isCheapest = entry == running[0];
            first = entry.nanosAsFirst < first.nanosAsFirst && entry.filter.favoursRanges() ? entry : first;
        }
        ledBy(first, running);
    }

    /** A filter, and what has been seen of it. */
    private static final class Entry {
        /** A pause can make one batch look very slow, so a cost may rise only this much at a time. */
        private static final double MOST_RISE = 1.5;

        final RowFilter filter;
        final int place;
        double rank;
        boolean isCheapest;
        long nextTrial = 3;
        /** What all the filters take for a row, with this one first. NaN until that has been tried. */
        double nanosAsFirst = Double.NaN;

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

        void led(double nanos) {
            nanosAsFirst = Double.isNaN(nanosAsFirst) ? nanos : Math.min(nanos, nanosAsFirst * MOST_RISE);
        }

        double costOfDroppingRow() {
            return nanosPerRow * (seen + 1) / (dropped + 1);
        }
    }
}

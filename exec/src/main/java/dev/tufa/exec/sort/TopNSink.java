package dev.tufa.exec.sort;

import dev.tufa.exec.column.MaterializedBatch;
import dev.tufa.exec.column.SelectionVector;
import dev.tufa.exec.column.Vector;
import dev.tufa.exec.plan.SortKey;
import dev.tufa.exec.table.Sink;
import org.jspecify.annotations.Nullable;

/** One worker's candidates for a top-N, cut back to the best whenever there are about twice too many. */
final class TopNSink implements Sink {
    /** Sorting to cut back has a fixed cost, so it waits for at least this share of a batch of new rows. */
    private static final int MIN_SURPLUS_SHARE = 8;

    private final SortJob job;
    private final Bound bound;
    private final SortKey firstKey;
    private final BoundFilter filter;
    private final RowOrder order;
    private final SortSink rows;
    private final Vector[] scratch;
    private final Vector[] keys;

    /** The keys of the last row that this worker kept when it last cut back. */
    private Vector @Nullable [] cutoff;

    private int[] kept = {};
    private int[] keptAgain = {};

    TopNSink(SortJob job, Bound bound) {
        this.job = job;
        this.bound = bound;
        this.firstKey = bound.key();
        this.filter = new BoundFilter(bound, firstKey.column());
        this.order = new RowOrder(job.keys());
        this.rows = new SortSink(job);
        this.scratch = Vector.array(job.types().size());
        this.keys = scratch.clone();
    }

    SortSink rows() {
        return rows;
    }

    @Override
    public void beginMorsel(long number) {
        rows.beginMorsel(number);
    }

    @Override
    public void accept(MaterializedBatch batch) {
        if (kept.length < batch.rowCount()) {
            kept = new int[batch.rowCount()];
            keptAgain = new int[batch.rowCount()];
        }
        MaterializedBatch candidates = withinBound(batch, kept);
        if (candidates.rowCount() / 2 >= job.limit()) {
            boundByLastRows(candidates, (int) job.limit());
            candidates = withinBound(candidates, keptAgain);
        }
        if (cutoff != null && !candidates.isEmpty()) {
            candidates = before(cutoff, candidates);
        }
        if (candidates.isEmpty()) {
            return;
        }
        rows.accept(candidates);
        long surplus = rows.rowCount() - job.limit();
        if (surplus >= Math.max(job.limit(), job.context().tuning().batchRows() / MIN_SURPLUS_SHARE)) {
            cutBack((int) job.limit());
        }
    }

    private MaterializedBatch withinBound(MaterializedBatch batch, int[] positions) {
        return batch.select(SelectionVector.borrow(positions, filter.keep(batch, positions)));
    }

    /**
     * Any {@code count} rows give a bound. A batch's last give the best one when rows arrive worst first, as they do
     * for the latest events of a log, where earlier bounds reject nothing.
     */
    private void boundByLastRows(MaterializedBatch batch, int count) {
        SelectionVector last = batch.selection().slice(batch.rowCount() - count, count);
        Vector values = batch.column(firstKey.column()).read(last, scratch[firstKey.column()]);
        int worst = 0;
        for (int row = 1; row < count; row++) {
            worst = RowOrder.compare(firstKey, values, row, values, worst) > 0 ? row : worst;
        }
        bound.tighten(values, worst);
    }

    /** Compares all keys, for a first key with many ties. A row that ties in all arrived later, and so loses. */
    private MaterializedBatch before(Vector[] last, MaterializedBatch batch) {
        for (SortKey key : job.keys()) {
            keys[key.column()] = batch.read(key.column(), scratch[key.column()]);
        }
        int count = 0;
        for (int row = 0; row < batch.rowCount(); row++) {
            kept[count] = batch.selection().position(row);
            count += order.compare(keys, row, last, 0) < 0 ? 1 : 0;
        }
        return batch.select(SelectionVector.borrow(kept, count));
    }

    private void cutBack(int count) {
        SortedPages sorted = rows.select(count - 1);
        int id = sorted.id(count - 1);
        Vector[] last = new Vector[keys.length];
        for (SortKey key : job.keys()) {
            last[key.column()] = Bound.copyOf(sorted.page(id).columns()[key.column()], sorted.position(id));
        }
        cutoff = last;
        bound.tighten(last[firstKey.column()], 0);
        rows.keepFirst(sorted, count);
    }
}

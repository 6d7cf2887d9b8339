package dev.tufa.exec.pipeline;

import dev.tufa.exec.column.MaterializedBatch;
import dev.tufa.exec.table.Split;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/**
 * Morsels, and the operators that each worker runs them through.
 *
 * @param filters how many operators, from the first, only narrow the selection of their input
 * @param timed how many stages, the source included, already report their time to a profile
 */
record Pipeline(List<Split> splits, List<Supplier<Operator>> operators, int filters, int timed) {
    /** Waking another thread costs about as much as this many rows. */
    private static final int BATCHES_PER_WORKER = 4;

    private static final int SPLITS_PER_SAMPLED = 4;
    private static final int ROWS_PER_SAMPLED = 7;

    Pipeline(List<Split> splits) {
        this(splits, List.of(), 0, 0);
    }

    Pipeline then(Supplier<Operator> operator) {
        List<Supplier<Operator>> longer = new ArrayList<>(operators);
        longer.add(operator);
        return new Pipeline(splits, longer, filters, timed);
    }

    /** Adds an operator that only narrows the selection. */
    Pipeline thenFilter(Supplier<Operator> filter) {
        return new Pipeline(splits, then(filter).operators, filters == operators.size() ? filters + 1 : filters, timed);
    }

    Pipeline over(List<Split> source) {
        return new Pipeline(source, operators, filters, timed);
    }

    /** Reads rows at even steps from evenly spaced splits, so that rows that lie together count for no more than others. */
    Pipeline sample(int mostSplits) {
        int count = Math.min(mostSplits, splits.size() / SPLITS_PER_SAMPLED);
        List<Split> chosen = new ArrayList<>();
        for (long i = 0; i < count; i++) {
            chosen.add(splits.get((int) ((2 * i + 1) * splits.size() / (2L * count))));
        }
        List<Supplier<Operator>> longer = new ArrayList<>(operators);
        longer.add(0, () -> Steps.filter(List.of(Pipeline::keepSampled)));
        return new Pipeline(chosen, longer, filters + 1, timed);
    }

    private static int keepSampled(MaterializedBatch batch, int[] kept) {
        int count = 0;
        for (int row = 0; row < batch.rowCount(); row += ROWS_PER_SAMPLED) {
            kept[count++] = batch.selection().position(row);
        }
        return count;
    }

    /** Returns how many workers the pipeline can keep busy. */
    int usefulWorkers(Environment environment) {
        long worthwhile = 1
                + estimatedRows()
                        / ((long) BATCHES_PER_WORKER * environment.tuning().batchRows());
        return (int) Math.min(Math.min(environment.threads(), splits.size()), worthwhile);
    }

    /** Whether it has so few rows that ordinary operators are done with them at once. */
    boolean isShort(Tuning tuning) {
        return estimatedRows() <= 2L * tuning.segmentRows();
    }

    private long estimatedRows() {
        long rows = 0;
        for (Split split : splits) {
            rows += split.estimatedRows();
        }
        return rows;
    }
}

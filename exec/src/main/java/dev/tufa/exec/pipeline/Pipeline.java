package dev.tufa.exec.pipeline;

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

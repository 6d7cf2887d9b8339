package dev.tufa.exec.pipeline;

import dev.tufa.exec.table.Split;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/**
 * Morsels, and the operators that each worker runs them through.
 *
 * @param timed how many stages, the source included, already report their time to a profile
 */
record Pipeline(List<Split> splits, List<Supplier<Operator>> operators, int timed) {
    /** Waking another thread costs about as much as this many rows. */
    private static final int BATCHES_PER_WORKER = 4;

    Pipeline then(Supplier<Operator> operator) {
        List<Supplier<Operator>> longer = new ArrayList<>(operators);
        longer.add(operator);
        return new Pipeline(splits, longer, timed);
    }

    /** Returns how many workers the pipeline can keep busy. */
    int usefulWorkers(Environment environment) {
        long rows = 0;
        for (Split split : splits) {
            rows += split.estimatedRows();
        }
        long worthwhile =
                1 + rows / ((long) BATCHES_PER_WORKER * environment.tuning().batchRows());
        return (int) Math.min(Math.min(environment.threads(), splits.size()), worthwhile);
    }
}

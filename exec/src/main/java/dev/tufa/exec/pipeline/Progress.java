package dev.tufa.exec.pipeline;

import dev.tufa.exec.table.Split;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.LongAdder;

/**
 * How far a statement has come, for another thread to watch. Each pipeline is a step, measured by the rows that its
 * source has given. How many steps there are is not known in advance: spilling and recursion add some.
 */
public final class Progress {
    private final AtomicLong steps = new AtomicLong();
    private final Overlap overlap = new Overlap();
    private volatile Step current = new Step(0, 0);

    public Overlap overlap() {
        return overlap;
    }

    /** Returns the step that began last. Its number is 0 until the statement has been planned. */
    public Step current() {
        return current;
    }

    Step begin(Pipeline pipeline) {
        double rows = 0;
        for (Split split : pipeline.splits()) {
            rows += split.estimatedRows();
        }
        Step step = new Step(steps.incrementAndGet(), rows);
        current = step;
        return step;
    }

    /** One pipeline's run. Workers add to it once for each batch. */
    public static final class Step {
        private final long number;
        private final double expectedRows;
        private final LongAdder rows = new LongAdder();

        Step(long number, double expectedRows) {
            this.number = number;
            this.expectedRows = expectedRows;
        }

        public long number() {
            return number;
        }

        /** Returns the share that is done, from 0 to 1. It never falls. */
        public double fraction() {
            return expectedRows > 0 ? Math.min(1, rows.sum() / expectedRows) : 0;
        }

        void advance(long count) {
            rows.add(count);
        }
    }
}

package dev.tufa.exec.pipeline;

import dev.tufa.exec.column.Backend;
import dev.tufa.exec.column.MaterializedBatch;
import dev.tufa.exec.table.BatchReader;
import dev.tufa.exec.table.ColumnRange;
import dev.tufa.exec.table.Split;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The rows, time and memory of one operator, for EXPLAIN ANALYZE. Time is summed over workers. Thread-safe. */
public final class Profile {
    /** Measures nothing, and so costs nothing. */
    public static final Profile OFF = new Profile();

    private final AtomicLong rows = new AtomicLong();
    private final AtomicLong nanos = new AtomicLong();
    private final AtomicLong bytes = new AtomicLong();
    private final AtomicLong peakBytes = new AtomicLong();
    private final AtomicLong spilledBytes = new AtomicLong();
    private volatile @Nullable String shortCut;

    /** Returns the short cut that the operator chose as it ran, if any. */
    public @Nullable String shortCut() {
        return shortCut;
    }

    public long rows() {
        return rows.get();
    }

    public long nanos() {
        return nanos.get();
    }

    public long peakBytes() {
        return peakBytes.get();
    }

    public long spilledBytes() {
        return spilledBytes.get();
    }

    void reserved(long delta) {
        if (this != OFF) {
            peakBytes.accumulateAndGet(bytes.addAndGet(delta), Math::max);
        }
    }

    void took(String name) {
        if (this != OFF) {
            shortCut = name;
        }
    }

    void spilled(long more) {
        if (this != OFF) {
            spilledBytes.addAndGet(more);
        }
    }

    <T extends @Nullable Object> T time(Supplier<T> work) {
        long start = start();
        T result = work.get();
        stop(start);
        return result;
    }

    /** Returns the time to give to {@link #stop}. */
    long start() {
        return this == OFF ? 0 : System.nanoTime();
    }

    void stop(long start) {
        if (this != OFF) {
            nanos.addAndGet(System.nanoTime() - start);
        }
    }

    void run(Runnable work) {
        long start = start();
        work.run();
        stop(start);
    }

    /** Counts the flow's rows, and times those of its stages that no operator below has claimed. */
    public Flow watch(Flow flow) {
        return this == OFF ? flow : flow.map(this::watch);
    }

    private Pipeline watch(Pipeline pipeline) {
        List<Supplier<Operator>> operators = new ArrayList<>(pipeline.operators());
        for (int i = Math.max(0, pipeline.timed() - 1); i < operators.size(); i++) {
            Supplier<Operator> plain = operators.get(i);
            operators.set(i, () -> new TimedOperator(plain.get()));
        }

        List<Split> splits = new ArrayList<>(pipeline.splits());
        if (pipeline.timed() == 0) {
            splits.replaceAll(TimedSplit::new);
        }
        return new Pipeline(splits, operators, pipeline.filters(), operators.size() + 2).thenFilter(() -> batch -> {
            rows.addAndGet(batch.rowCount());
            return batch;
        });
    }

    private final class TimedOperator implements Operator {
        private final Operator plain;

        TimedOperator(Operator plain) {
            this.plain = plain;
        }

        @Override
        public @Nullable MaterializedBatch push(MaterializedBatch input) {
            return time(() -> plain.push(input));
        }

        @Override
        public @Nullable MaterializedBatch resume() {
            return time(plain::resume);
        }
    }

    private final class TimedSplit implements Split {
        private final Split plain;

        TimedSplit(Split plain) {
            this.plain = plain;
        }

        @Override
        public BatchReader open(Backend backend) {
            BatchReader reader = time(() -> plain.open(backend));
            return new BatchReader() {
                @Override
                public @Nullable MaterializedBatch next() {
                    return time(reader::next);
                }

                @Override
                public boolean lendsColumns() {
                    return reader.lendsColumns();
                }

                @Override
                public void close() {
                    reader.close();
                }
            };
        }

        @Override
        public @Nullable ColumnRange searchableRange(int column) {
            return plain.searchableRange(column);
        }

        @Override
        public long estimatedRows() {
            return plain.estimatedRows();
        }
    }
}

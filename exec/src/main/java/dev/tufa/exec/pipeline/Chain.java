package dev.tufa.exec.pipeline;

import dev.tufa.exec.column.MaterializedBatch;
import dev.tufa.exec.table.Split;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The streaming operators of a flow, apart from their source, so that rows can be sent through them again and again. */
public final class Chain {
    private final Pipeline pipeline;

    private Chain(Pipeline pipeline) {
        this.pipeline = pipeline;
    }

    /**
     * Returns the operators that a function adds to a source. Returns null if it reads the source itself, as a join that
     * spills does, or has no use for it. It must add no rows of its own.
     */
    public static @Nullable Chain of(Function<List<Split>, Flow> steps) {
        AtomicBoolean read = new AtomicBoolean();
        Split nothing = Split.of(1, () -> {
            read.set(true);
            return () -> null;
        });
        Pipeline pipeline = steps.apply(List.of(nothing)).next();
        return pipeline == null || read.get() ? null : new Chain(pipeline);
    }

    public Flow over(List<Split> source) {
        return Flow.of(source).map(plain -> pipeline.over(plain.splits()));
    }

    /** Makes one thread's operators, which serve for many small inputs. */
    public Runner runner(Context context) {
        return new Runner(new Driver(context, pipeline));
    }

    /** Of no further use if it has failed, or been left before the end of an input. */
    public static final class Runner {
        private final Driver driver;

        private Runner(Driver driver) {
            this.driver = driver;
        }

        /** Starts on borrowed rows, at most a batch of them. */
        public void start(MaterializedBatch rows) {
            driver.open(rows);
        }

        /** Returns the next borrowed output, or null after the last. */
        public @Nullable MaterializedBatch next() {
            return driver.next();
        }
    }
}

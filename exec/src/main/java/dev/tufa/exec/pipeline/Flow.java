package dev.tufa.exec.pipeline;

import dev.tufa.exec.table.Split;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * The rows of a plan node, yet to be computed: a sequence of pipelines, each started only after the one before has
 * finished. Rows are in the order of the pipelines and their splits. A flow can be consumed once.
 */
public final class Flow {
    private final Pipelines pipelines;
    private final IntPredicate clustered;

    private Flow(Supplier<@Nullable Pipeline> pipelines, IntPredicate clustered) {
        this(new Pipelines(pipelines), clustered);
    }

    private Flow(Pipelines pipelines, IntPredicate clustered) {
        this.pipelines = pipelines;
        this.clustered = clustered;
    }

    public static Flow empty() {
        return new Flow(() -> null, column -> false);
    }

    public static Flow of(List<? extends Split> splits) {
        Deque<Pipeline> remaining = new ArrayDeque<>(List.of(new Pipeline(List.copyOf(splits))));
        return new Flow(remaining::poll, column -> false);
    }

    /** Returns the flows one after another. Each is made only when the one before has finished. */
    public static Flow concat(Iterable<Supplier<Flow>> parts) {
        return new Flow(new Concatenation(parts.iterator()), column -> false);
    }

    /** Returns this flow followed by one that is made when this has finished. */
    public Flow followedBy(Supplier<Flow> next) {
        return concat(List.of(() -> this, next));
    }

    /** Runs {@code action} once all rows have been consumed. It does not run if the consumer stops early. */
    public Flow afterwards(Runnable action) {
        Flow whole = followedBy(() -> {
            action.run();
            return empty();
        });
        return whole.clusteredOn(clustered);
    }

    /** Adds a step, with one operator for each worker. The result is not known to be clustered. */
    public Flow then(Supplier<Operator> operator) {
        return map(pipeline -> pipeline.then(operator)).clusteredOn(column -> false);
    }

    /** Adds a step whose output is its input with a narrower selection. */
    Flow thenFilter(Supplier<Operator> filter) {
        return map(pipeline -> pipeline.thenFilter(filter));
    }

    /**
     * Tells the columns of exact words, without NULLs, in which equal values are all next to each other. Asking about
     * one may read it from a file.
     */
    public IntPredicate clustered() {
        return clustered;
    }

    public Flow clusteredOn(IntPredicate columns) {
        return new Flow(pipelines, columns);
    }

    /** Returns which of a list of this flow's columns are clustered, by their place in the list. */
    public IntPredicate clusteredAmong(List<Integer> columns) {
        return place -> columns.get(place) >= 0 && clustered.test(columns.get(place));
    }

    /** Returns a few in a hundred of the rows at most, from no more than so many splits of each pipeline. */
    public Flow sample(int mostSplits) {
        return map(pipeline -> pipeline.sample(mostSplits)).clusteredOn(column -> false);
    }

    Flow map(UnaryOperator<Pipeline> change) {
        Supplier<@Nullable Pipeline> changed = () -> {
            Pipeline pipeline = next();
            return pipeline == null ? null : change.apply(pipeline);
        };
        return new Flow(changed, clustered);
    }

    @Nullable
    Pipeline next() {
        return pipelines.next();
    }

    /** Returns how many morsels the next pipeline has, which starts whatever must run before that one. */
    public int nextMorselCount() {
        Pipeline pipeline = pipelines.peek();
        return pipeline == null ? 0 : pipeline.splits().size();
    }

    private static final class Pipelines {
        private final Supplier<@Nullable Pipeline> source;
        private @Nullable Pipeline peeked;

        Pipelines(Supplier<@Nullable Pipeline> source) {
            this.source = source;
        }

        @Nullable
        Pipeline peek() {
            peeked = next();
            return peeked;
        }

        @Nullable
        Pipeline next() {
            Pipeline pipeline = peeked != null ? peeked : source.get();
            peeked = null;
            return pipeline;
        }
    }

    private static final class Concatenation implements Supplier<@Nullable Pipeline> {
        private final Iterator<Supplier<Flow>> parts;
        private Flow current = empty();

        Concatenation(Iterator<Supplier<Flow>> parts) {
            this.parts = parts;
        }

        @Override
        public @Nullable Pipeline get() {
            Pipeline pipeline = current.next();
            while (pipeline == null && parts.hasNext()) {
                current = parts.next().get();
                pipeline = current.next();
            }
            return pipeline;
        }
    }
}

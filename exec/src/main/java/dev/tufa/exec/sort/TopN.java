package dev.tufa.exec.sort;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.collect.Lists;
import dev.tufa.exec.expression.RowFilter;
import dev.tufa.exec.pipeline.Context;
import dev.tufa.exec.pipeline.Flow;
import dev.tufa.exec.plan.SortKey;
import dev.tufa.exec.type.Type;
import java.util.List;
import java.util.function.Supplier;

/**
 * The first rows of a sort. Workers keep only the rows that may be among them, and share a bound on the first key that
 * rejects most rows before any other column is read. If the rows kept outgrow memory, they spill as any sort's do.
 */
public final class TopN {
    private final SortJob job;
    private final Bound bound;

    /** Prepares to find the first {@code count} rows by at least one key. */
    public TopN(Context context, List<Type> types, List<SortKey> keys, long count) {
        checkArgument(count >= 0 && !keys.isEmpty(), "a top-N needs a count and a key");
        this.job = new SortJob(context, types, keys, count);
        this.bound = new Bound(keys.get(0));
    }

    /**
     * Returns filters for batches that have the first key as {@code column}. They drop rows that come strictly after
     * the bound, and tighten as {@link #run} proceeds.
     */
    public Supplier<RowFilter> boundFilter(int column) {
        return () -> new BoundFilter(bound, column);
    }

    /** The first rows of a sort, but for some at the start. */
    public record Rows(Flow flow, long skipped) {}

    /** Consumes the input, and returns its first rows in order. It may leave out up to {@code offset} of them. */
    public Rows run(Flow input, long offset) {
        if (job.limit() == 0) {
            return new Rows(Flow.empty(), 0);
        }
        List<TopNSink> sinks = job.context().drain(input, () -> new TopNSink(job, bound));
        SortedRows sorted = Sorter.finish(job, Lists.transform(sinks, TopNSink::rows), null, offset);
        return new Rows(Sorter.materialize(job.context(), sorted), sorted.skippedRows());
    }
}

package dev.tufa.exec.aggregate;

import dev.tufa.exec.column.Vector;
import dev.tufa.exec.pipeline.Context;
import dev.tufa.exec.pipeline.Flow;
import dev.tufa.exec.table.Split;
import java.util.ArrayList;
import java.util.List;

/** Merges the workers' runs of states, a range of buckets for each morsel. */
final class RunMerge {
    /** The table of so many batches of states stays in a core's own cache. */
    private static final int BATCHES_PER_RANGE = 8;

    private static final int RANGES_PER_WORKER = 4;

    private final Context context;
    private final Grouping grouping;
    private final List<StateRuns> workers;
    private final IdleSinks idle;

    RunMerge(Context context, Grouping grouping, List<StateRuns> workers) {
        this.context = context;
        this.grouping = grouping;
        this.workers = workers;
        this.idle = new IdleSinks(context, grouping);
    }

    Flow results() {
        long[] before = new long[StateRuns.BUCKETS + 1];
        for (int bucket = 0; bucket < StateRuns.BUCKETS; bucket++) {
            before[bucket + 1] = before[bucket];
            for (StateRuns worker : workers) {
                before[bucket + 1] += worker.rowCount(bucket);
            }
        }
        long even = before[StateRuns.BUCKETS] / RANGES_PER_WORKER / context.threads();
        long wanted = Math.max(1, Math.min(even, (long) BATCHES_PER_RANGE * context.batchRows()));
        List<Split> splits = new ArrayList<>();
        for (int from = 0, to = 1; to <= StateRuns.BUCKETS; to++) {
            long rows = before[to] - before[from];
            if (rows >= wanted || (to == StateRuns.BUCKETS && rows > 0)) {
                splits.add(split(from, to, rows));
                from = to;
            }
        }
        return Flow.of(splits).afterwards(() -> {
            idle.release();
            workers.forEach(StateRuns::release);
        });
    }

    private Split split(int fromBucket, int toBucket, long rows) {
        return Split.of(rows, () -> {
            GroupSink sink = idle.take();
            sink.expect(rows);
            Vector hashes = new Vector();
            workers.forEach(worker -> worker.read(fromBucket, toBucket, sink::merge, hashes));
            return new MergedGroups(context, grouping, sink, idle::add);
        });
    }
}

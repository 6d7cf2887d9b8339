package dev.tufa.exec.sort;

import dev.tufa.exec.column.MaterializedBatch;
import dev.tufa.exec.memory.Reservation;
import dev.tufa.exec.pipeline.Context;
import dev.tufa.exec.pipeline.Flow;
import dev.tufa.exec.plan.SortKey;
import dev.tufa.exec.table.BatchReader;
import dev.tufa.exec.type.Schema;
import dev.tufa.exec.type.Type;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Sorts a flow, in memory if it fits and through runs on disk if not. Rows that tie keep their input order. */
public final class Sorter {
    private static final int BATCHES_PER_STRETCH = 8;

    private Sorter() {}

    /** Consumes the input, and returns its rows in order. */
    public static Flow sort(Context context, Flow input, List<Type> types, List<SortKey> keys) {
        SortJob job = new SortJob(context, types, keys, SortJob.ALL_ROWS);
        return materialize(context, finish(job, context.drain(input, () -> new SortSink(job)), null, 0));
    }

    /** Sorts so that rows that agree in the first {@code groupKeys} keys are all in one stretch. */
    public static SortedRows sortGroups(
            Context context, Flow input, List<Type> types, List<SortKey> keys, int groupKeys) {
        SortJob job = new SortJob(context, types, keys, SortJob.ALL_ROWS);
        return finish(job, context.drain(input, () -> new SortSink(job)), new RowOrder(keys.subList(0, groupKeys)), 0);
    }

    /**
     * Orders what the sinks hold, and keeps rows that tie in {@code groups}, if there is one, in one stretch. It may
     * leave out the first {@code offset} rows.
     */
    static SortedRows finish(SortJob job, List<SortSink> sinks, @Nullable RowOrder groups, long offset) {
        List<Page> pages = new ArrayList<>();
        for (SortSink sink : sinks) {
            if (sink.isOverflowing()) {
                return merge(job, sinks, groups);
            }
            pages.addAll(sink.pages());
        }
        Runnable release = () -> sinks.forEach(SortSink::release);
        if (pages.isEmpty()) {
            return new SortedRows(List.of(), release);
        }
        pages.sort(Comparator.comparingLong(Page::morsel));
        SortedPages sorted =
                new SortedPages(job.context(), pages, job.keys(), true, new SampleSort.Places(offset, job.limit()));
        sinks.forEach(SortSink::sorted);
        int skipped = (int) Math.min(offset, sorted.rowCount());
        return new SortedRows(
                stretches(job, sorted, groups, skipped), release, () -> sorted.view(job.schema()), skipped);
    }

    private static List<SortedRows.Stretch> stretches(
            SortJob job, SortedPages sorted, @Nullable RowOrder groups, int first) {
        Schema schema = job.schema();
        PagedColumn[] columns = sorted.columns(schema.size());
        int batchRows = sorted.rowsPerBatch(job.context(), job.batchBytes());
        int wanted = (int) Math.min(sorted.rowCount(), job.limit());
        List<SortedRows.Stretch> stretches = new ArrayList<>();
        for (int next = first; next < wanted; ) {
            int from = next;
            int cut = (int) Math.min(wanted, from + (long) BATCHES_PER_STRETCH * batchRows);
            int to = groups == null ? cut : sorted.endOfGroup(cut - 1, groups);
            stretches.add(new SortedRows.Stretch(
                    to - from, () -> sorted.read(schema, columns, from, to, batchRows, job.batchBytes())));
            next = to;
        }
        return stretches;
    }

    private static SortedRows merge(SortJob job, List<SortSink> sinks, @Nullable RowOrder groups) {
        job.context().parallel(sinks.size(), worker -> sinks.get(worker).spill());
        List<Run> runs = RunMerger.reduce(
                job, sinks.stream().flatMap(sink -> sink.runs().stream()).toList());
        boolean divisible = job.limit() == SortJob.ALL_ROWS && job.context().threads() > 1;
        List<KeyRange> ranges = divisible
                ? KeyRange.cut(job, runs, groups == null ? job.runOrder() : groups, RunMerger.fanIn(job, runs))
                : List.of(KeyRange.all(job, runs));
        Reservation splitters = job.context().reserve();
        splitters.resize(ranges.get(0).splitters().memorySize());
        List<SortedRows.Stretch> stretches = new ArrayList<>();
        for (KeyRange range : ranges) {
            stretches.add(new SortedRows.Stretch(
                    Run.rowCount(runs) / ranges.size(),
                    () -> new RunMerger(job, runs, range, job.schema(), job.batchBytes())));
        }
        return new SortedRows(stretches, () -> {
            splitters.close();
            runs.forEach(run -> run.discard(job.context()));
        });
    }

    static Flow materialize(Context context, SortedRows rows) {
        return rows.flow(borrowed -> new BatchReader() {
            @Override
            public @Nullable MaterializedBatch next() {
                MaterializedBatch batch = borrowed.next();
                return batch == null ? null : context.materialize(batch);
            }

            @Override
            public void close() {
                borrowed.close();
            }
        });
    }
}

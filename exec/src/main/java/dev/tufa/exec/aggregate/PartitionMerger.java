package dev.tufa.exec.aggregate;

import dev.tufa.exec.buffer.Partitions;
import dev.tufa.exec.column.MaterializedBatch;
import dev.tufa.exec.pipeline.Context;
import dev.tufa.exec.table.BatchReader;
import dev.tufa.exec.table.Split;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Merges the partial states of one partition, and reads out its results. One that does not fit is divided again. */
final class PartitionMerger implements BatchReader {
    private final Context context;
    private final Grouping grouping;
    private final Deque<Part> waiting = new ArrayDeque<>();
    private Iterator<Split> results = Collections.emptyIterator();
    private @Nullable GroupSink merged;

    private record Part(List<Partitions> workers, int index, int level) {}

    PartitionMerger(Context context, Grouping grouping, List<Partitions> workers, int index) {
        this.context = context;
        this.grouping = grouping;
        waiting.add(new Part(workers, index, 1));
    }

    @Override
    public @Nullable MaterializedBatch next() {
        while (true) {
            if (results.hasNext()) {
                try (BatchReader morsel = results.next().open(context.backend())) {
                    return morsel.next();
                }
            }
            close();
            if (waiting.isEmpty()) {
                return null;
            }
            merge(waiting.pop());
        }
    }

    private void merge(Part part) {
        GroupSink sink = new GroupSink(context, grouping, part.level());
        sink.expect(Partitions.rowCount(part.workers(), part.index()));
        for (Split split : Partitions.splits(part.workers(), part.index())) {
            context.feed(split, sink);
        }
        Partitions.release(part.workers(), part.index());
        if (!sink.hasOverflowed()) {
            merged = sink;
            results = sink.results().iterator();
            return;
        }
        Partitions finer = sink.overflow();
        finer.finish();
        for (int index = 0; index < finer.count(); index++) {
            waiting.push(new Part(List.of(finer), index, part.level() + 1));
        }
    }

    @Override
    public void close() {
        if (merged != null) {
            merged.release();
        }
        merged = null;
    }
}

package dev.tufa.exec.aggregate;

import dev.tufa.exec.buffer.Partitions;
import dev.tufa.exec.column.MaterializedBatch;
import dev.tufa.exec.pipeline.Context;
import dev.tufa.exec.table.BatchReader;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Lends the results of a sink that has merged one part of the states. If they overflowed, it merges the finer parts. */
final class MergedGroups implements BatchReader {
    private final Context context;
    private final Grouping grouping;
    private final Consumer<GroupSink> whenRead;
    private final Deque<Part> waiting = new ArrayDeque<>();
    private @Nullable GroupSink sink;
    private int groupsRead;

    private record Part(Partitions partitions, int index, int level) {}

    /** Takes over the sink, and hands it to {@code whenRead} once its results are no longer needed. */
    MergedGroups(Context context, Grouping grouping, GroupSink sink, Consumer<GroupSink> whenRead) {
        this.context = context;
        this.grouping = grouping;
        this.whenRead = whenRead;
        take(sink);
    }

    /** Merges one part of several workers' partitions. */
    static MergedGroups ofPart(
            Context context, Grouping grouping, IdleSinks idle, List<Partitions> workers, int index) {
        return new MergedGroups(context, grouping, merge(context, idle.take(), workers, index), idle::add);
    }

    private static GroupSink merge(Context context, GroupSink merged, List<Partitions> workers, int index) {
        merged.expect(Partitions.rowCount(workers, index));
        context.feed(Partitions.lend(workers, index), states -> merged.merge(states, null));
        Partitions.release(workers, index);
        return merged;
    }

    private void take(GroupSink merged) {
        groupsRead = 0;
        if (!merged.hasPartitions()) {
            sink = merged;
            return;
        }
        Partitions finer = merged.overflow();
        finer.finish();
        for (int index = 0; index < finer.count(); index++) {
            waiting.push(new Part(finer, index, merged.level() + 1));
        }
    }

    @Override
    public @Nullable MaterializedBatch next() {
        while (sink == null || groupsRead == sink.groupCount()) {
            close();
            Part part = waiting.poll();
            if (part == null) {
                return null;
            }
            take(merge(
                    context, new GroupSink(context, grouping, part.level()), List.of(part.partitions()), part.index()));
        }
        MaterializedBatch results = sink.lendResults(groupsRead);
        groupsRead += results.rowCount();
        return context.admit(results);
    }

    @Override
    public boolean lendsColumns() {
        return context.mayBypassBackend();
    }

    @Override
    public void close() {
        if (sink != null && sink.level() == 1) {
            whenRead.accept(sink);
        } else if (sink != null) {
            sink.release();
        }
        sink = null;
    }
}

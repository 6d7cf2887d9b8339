package dev.tufa.exec.aggregate;

import static java.util.Objects.requireNonNull;

import dev.tufa.exec.column.Column;
import dev.tufa.exec.column.MaterializedBatch;
import dev.tufa.exec.column.Vector;
import dev.tufa.exec.memory.Reservation;
import dev.tufa.exec.memory.Workspace;
import dev.tufa.exec.pipeline.Context;
import dev.tufa.exec.pipeline.Flow;
import dev.tufa.exec.pipeline.Operator;
import dev.tufa.exec.pipeline.Slicer;
import dev.tufa.exec.plan.AggregateCall;
import dev.tufa.exec.plan.AggregateFunction;
import dev.tufa.exec.plan.PlanNode;
import dev.tufa.exec.span.FrameAggregate;
import dev.tufa.exec.span.Frames;
import dev.tufa.exec.span.SortedAggregation;
import dev.tufa.exec.span.Spans;
import dev.tufa.exec.table.BatchReader;
import dev.tufa.exec.table.Split;
import dev.tufa.exec.type.Kind;
import dev.tufa.exec.type.Schema;
import dev.tufa.exec.type.Type;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicLong;

/**
 * Computes percentiles of numbers and times without a sort. Workers number their groups and hold their rows, and then
 * copy each group's values side by side. They stand in front of the sort, and hand it all rows after all if the groups
 * are many or memory is short.
 */
final class GroupedPercentiles {
    /** The workers' groups are merged on one thread, and each is a place that the copying writes to. */
    private static final int MOST_GROUP_BATCHES = 16;

    private final Context context;
    private final Grouping grouping;
    /** The same, with a count of its values in place of each percentile. */
    private final Grouping counting;

    private final List<HeldRows> workers = new CopyOnWriteArrayList<>();
    private final HeldRows.Totals totals = new HeldRows.Totals(new AtomicLong(), new AtomicLong());
    private final Workspace workspace;
    private final Reservation reservation;
    private final GroupTable merged;
    /** For each of the counts that stand for a percentile, its values. */
    private final Map<AggregateCall, Scattered> scattered = new HashMap<>();

    private volatile boolean sorts;

    /** Values in the order of their groups, and where each group starts and the last ends. */
    @SuppressWarnings("ArrayRecordComponent") // never compared
    private record Scattered(Vector values, int[] starts) {}

    private GroupedPercentiles(Context context, Grouping grouping) {
        this.context = context;
        this.grouping = grouping;
        this.counting = new Grouping(
                grouping.inputTypes(),
                grouping.keys(),
                grouping.calls().stream()
                        .map(call -> call.isHolistic() ? count(call) : call)
                        .toList());
        this.workspace = context.workspace().part();
        this.reservation = context.reserve();
        this.merged = GroupTable.ofInput(context, counting, workspace);
    }

    private static AggregateCall count(AggregateCall call) {
        return new AggregateCall(AggregateFunction.COUNT, call.arguments(), false, call.filter(), Type.BIGINT);
    }

    static boolean applies(PlanNode.Aggregate node) {
        List<Type> types = node.input().types();
        return node.calls().stream()
                .allMatch(call -> !DistinctAggregation.needsDistinct(call)
                        && (!call.isHolistic() || (call.function().takesFraction() && readsOneWord(call, types))));
    }

    private static boolean readsOneWord(AggregateCall call, List<Type> types) {
        Type type = types.get(call.arguments().get(0));
        return call.arguments().size() == 1 && !type.kind().isBytes() && !type.isWide() && type.kind() != Kind.INTERVAL;
    }

    static Flow run(Context context, Flow rows, SortedAggregation sorted) {
        GroupedPercentiles grouped =
                new GroupedPercentiles(context, new Grouping(sorted.types(), sorted.keys(), sorted.calls()));
        Flow results = sorted.run(rows.then(grouped::holder).followedBy(grouped::rowsToSort));
        return grouped.sorts ? results : grouped.results();
    }

    private Operator holder() {
        long percentiles = grouping.calls().stream()
                .filter(AggregateCall::isHolistic)
                .map(GroupedPercentiles::count)
                .distinct()
                .count();
        HeldRows rows = new HeldRows(context, counting, totals, Long.BYTES * (percentiles + 2));
        workers.add(rows);
        return batch -> {
            if (sorts) {
                return batch;
            } else if (!rows.add(batch) || rows.table().size() > MOST_GROUP_BATCHES * context.batchRows()) {
                sorts = true;
            }
            return null;
        };
    }

    private Flow rowsToSort() {
        if (!sorts) {
            return Flow.empty();
        }
        return Flow.of(workers.stream().flatMap(rows -> rows.splits().stream()).toList())
                .afterwards(this::release);
    }

    private Flow results() {
        List<int[]> numbers = workers.stream().map(this::mergeGroups).toList();
        reservation.resize(merged.memorySize());
        for (int call = 0; call < grouping.calls().size(); call++) {
            int index = call;
            if (grouping.calls().get(call).isHolistic()) {
                scattered.computeIfAbsent(counting.calls().get(call), count -> scatter(index, numbers));
            }
        }
        int[] starts = scattered.values().iterator().next().starts();
        int most = Slicer.rowsThatFit(merged.memorySize() / Math.max(1, merged.size()), context.batchRows());
        List<Split> splits = new ArrayList<>();
        for (int from = 0, to = 1; to <= merged.size(); to++) {
            int rows = starts[to] - starts[from];
            if (rows >= context.splitRows() || to - from == most || to == merged.size()) {
                int first = from;
                int count = to - from;
                splits.add(Split.of(rows, () -> BatchReader.of(() -> results(first, count))));
                from = to;
            }
        }
        return Flow.of(splits).afterwards(this::release);
    }

    /** Returns the number that each of a worker's groups has among all groups. */
    private int[] mergeGroups(HeldRows worker) {
        GroupTable table = worker.table();
        int[] numbers = new int[table.size()];
        for (int from = 0; from < numbers.length; from += context.batchRows()) {
            int count = Math.min(context.batchRows(), numbers.length - from);
            System.arraycopy(merged.merge(table.states(from, count), null), 0, numbers, from, count);
        }
        return numbers;
    }

    private Scattered scatter(int call, List<int[]> numbers) {
        int[] starts = new int[merged.size() + 1];
        int[][] places = new int[workers.size()][];
        for (int worker = 0; worker < places.length; worker++) {
            long[] counts = workers.get(worker).table().counts(call);
            int[] groups = numbers.get(worker);
            places[worker] = new int[groups.length];
            for (int own = 0; own < groups.length; own++) {
                places[worker][own] = starts[groups[own] + 1];
                starts[groups[own] + 1] += (int) counts[own];
            }
        }
        for (int group = 0; group < merged.size(); group++) {
            starts[group + 1] += starts[group];
        }
        AggregateCall count = counting.calls().get(call);
        Type type = grouping.inputTypes().get(count.arguments().get(0));
        Vector values = Vector.withRoom(type, starts[merged.size()], workspace);
        long[] words = values.resetWords(type, starts[merged.size()]);
        context.parallel(places.length, worker -> {
            // Made by this thread, so that it shares no cache line with another's.
            int[] next = new int[places[worker].length];
            Arrays.setAll(next, own -> starts[numbers.get(worker)[own]] + places[worker][own]);
            workers.get(worker).scatter(count, next, words);
        });
        return new Scattered(values, starts);
    }

    private MaterializedBatch results(int from, int count) {
        Schema schema = grouping.resultSchema();
        Column[] columns = new Column[schema.size()];
        int keyCount = grouping.keys().size();
        for (int call = 0; call < grouping.calls().size(); call++) {
            if (grouping.calls().get(call).isHolistic()) {
                columns[keyCount + call] = percentiles(call, from, count);
            }
        }
        synchronized (merged) {
            MaterializedBatch others = merged.results(from, count);
            Arrays.setAll(columns, i -> columns[i] != null ? columns[i] : others.column(i));
            return context.materialize(MaterializedBatch.borrowing(schema, columns, count));
        }
    }

    private Vector percentiles(int call, int from, int count) {
        Scattered source = requireNonNull(scattered.get(counting.calls().get(call)));
        List<Type> types = List.of(source.values().type());
        MaterializedBatch rows = MaterializedBatch.borrowing(
                Schema.unnamed(types),
                new Column[] {source.values()},
                source.values().count());
        Spans groups = new Spans(
                Arrays.copyOfRange(source.starts(), from, from + count),
                Arrays.copyOfRange(source.starts(), from + 1, from + count + 1));
        AggregateCall own = grouping.calls().get(call).withColumns(List.of(0), AggregateCall.NO_FILTER);
        return new FrameAggregate(context, reservation, own, types)
                .whole(reservation, rows)
                .over(Frames.of(groups))
                .get();
    }

    private void release() {
        workers.forEach(HeldRows::release);
        scattered.clear();
        workspace.close();
        reservation.close();
    }
}

package dev.tufa.exec.aggregate;

import dev.tufa.exec.accumulator.Phase;
import dev.tufa.exec.buffer.Partitions;
import dev.tufa.exec.column.PackedOrder;
import dev.tufa.exec.pipeline.Context;
import dev.tufa.exec.pipeline.Flow;
import dev.tufa.exec.pipeline.Operator;
import dev.tufa.exec.plan.AggregateFunction;
import dev.tufa.exec.plan.PlanNode;
import dev.tufa.exec.span.SortedAggregation;
import dev.tufa.exec.table.Split;
import dev.tufa.exec.type.Type;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** Runs an aggregate node. */
public final class Aggregation {
    /** Up to this many batches of groups are merged on one thread, which is quicker than partitioning them. */
    private static final int SERIAL_MERGE_BATCHES = 16;

    private static final int DENSE_SERIAL_MERGE_BATCHES = 256;

    private Aggregation() {}

    public static Flow run(Context context, Flow input, PlanNode.Aggregate node) {
        if (needsWholeGroups(node)) {
            SortedAggregation sorted = new SortedAggregation(context, node);
            Flow rows = sorted.project(input);
            if (ignoresRepeats(node) && sorted.types().stream().noneMatch(PackedOrder::hasVariants)) {
                rows = distinct(context, rows, sorted.types());
            }
            return GroupedPercentiles.applies(node) ? GroupedPercentiles.run(context, rows, sorted) : sorted.run(rows);
        }
        Grouping grouping = Grouping.of(node, Phase.WHOLE);
        return node.calls().stream().anyMatch(DistinctAggregation::needsDistinct)
                ? new DistinctAggregation(grouping).run(context, input)
                : run(context, input, grouping);
    }

    /** Whether some call must see all the rows of a group in one place. */
    public static boolean needsWholeGroups(PlanNode.Aggregate node) {
        return node.calls().stream().anyMatch(call -> call.isHolistic() && !DistinctAggregation.isMode(call));
    }

    /** Whether neither repeated rows nor their order can change a result. Hashing drops them sooner than a sort does. */
    private static boolean ignoresRepeats(PlanNode.Aggregate node) {
        return node.calls().stream()
                .allMatch(call -> call.distinct()
                        && (call.function() == AggregateFunction.COUNT
                                || !call.order().isEmpty()));
    }

    /** Returns each row once, in no order. */
    public static Flow distinct(Context context, Flow input, List<Type> types) {
        return run(
                context,
                input,
                new Grouping(types, IntStream.range(0, types.size()).boxed().toList(), List.of()));
    }

    static Flow run(Context context, Flow input, Grouping grouping) {
        int clustered = firstClustered(input, grouping);
        if (clustered < 0) {
            return merge(context, grouping, context.drain(input, () -> new GroupSink(context, grouping, 0)));
        }
        Queue<GroupSink> remainders = new ConcurrentLinkedQueue<>();
        Supplier<Operator> aggregator = () -> {
            GroupSink remainder = new GroupSink(context, grouping, 0);
            remainders.add(remainder);
            return new ClusteredAggregator(context, grouping, grouping.keys().get(clustered), remainder);
        };
        return input.then(aggregator).followedBy(() -> merge(context, grouping, List.copyOf(remainders)));
    }

    private static int firstClustered(Flow input, Grouping grouping) {
        for (int key = 0; key < grouping.keys().size(); key++) {
            int column = grouping.keys().get(key);
            if (!grouping.inputTypes().get(column).isWide() && input.clustered().test(column)) {
                return key;
            }
        }
        return -1;
    }

    static Flow merge(Context context, Grouping grouping, List<GroupSink> sinks) {
        if (sinks.isEmpty()) {
            return Flow.empty();
        }
        if (sinks.size() == 1 && !sinks.get(0).hasOverflowed()) {
            return results(sinks.get(0));
        }
        GroupSink largest = Collections.max(sinks, Comparator.comparingInt(GroupSink::groupCount));
        long others = sinks.stream().mapToLong(GroupSink::groupCount).sum() - largest.groupCount();
        // Groups that need no hashing merge so quickly that it takes several workers to do better by partitions.
        boolean quick = largest.isDense() && others * context.threads() <= 2 * (others + largest.groupCount());
        long serialBatches = quick ? DENSE_SERIAL_MERGE_BATCHES : SERIAL_MERGE_BATCHES;
        boolean few = others <= serialBatches * context.tuning().batchRows();
        if (!grouping.keys().isEmpty() && (!few || sinks.stream().anyMatch(GroupSink::hasOverflowed))) {
            return mergeByPartition(context, grouping, sinks);
        }
        context.parallel(
                1, task -> sinks.stream().filter(sink -> sink != largest).forEach(largest::absorb));
        return results(largest);
    }

    private static Flow results(GroupSink sink) {
        return Flow.of(sink.results()).afterwards(sink::release);
    }

    private static Flow mergeByPartition(Context context, Grouping grouping, List<GroupSink> sinks) {
        if (moveToRuns(context, sinks)) {
            return new RunMerge(
                            context,
                            grouping,
                            sinks.stream().map(GroupSink::runs).toList())
                    .results();
        }
        Partitions[] filled = new Partitions[sinks.size()];
        context.parallel(filled.length, worker -> {
            filled[worker] = sinks.get(worker).overflow();
            filled[worker].finish();
        });
        List<Partitions> workers = List.of(filled);
        if (workers.stream().anyMatch(Partitions::isSpilled)) {
            context.parallel(filled.length, worker -> filled[worker].spill());
        }
        IdleSinks idle = new IdleSinks(context, grouping);
        List<Split> splits = new ArrayList<>();
        for (int part = 0; part < filled[0].count(); part++) {
            int index = part;
            long rows = Partitions.rowCount(workers, index);
            if (rows > 0) {
                splits.add(Split.of(rows, () -> MergedGroups.ofPart(context, grouping, idle, workers, index)));
            }
        }
        return Flow.of(splits).afterwards(idle::release);
    }

    /** Returns whether every sink now has all its groups in runs. */
    private static boolean moveToRuns(Context context, List<GroupSink> sinks) {
        if (sinks.stream().anyMatch(GroupSink::hasPartitions)) {
            return false;
        }
        AtomicBoolean all = new AtomicBoolean(true);
        context.parallel(sinks.size(), worker -> {
            if (sinks.get(worker).tryRuns()) {
                sinks.get(worker).release();
            } else {
                all.set(false);
            }
        });
        return all.get();
    }
}

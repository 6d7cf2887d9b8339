package dev.tufa.exec.window;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Lists;
import dev.tufa.exec.aggregate.Aggregation;
import dev.tufa.exec.buffer.BatchBuffer;
import dev.tufa.exec.join.HashJoin;
import dev.tufa.exec.pipeline.Context;
import dev.tufa.exec.pipeline.Flow;
import dev.tufa.exec.plan.AggregateCall;
import dev.tufa.exec.plan.AggregateFunction;
import dev.tufa.exec.plan.JoinKey;
import dev.tufa.exec.plan.JoinKind;
import dev.tufa.exec.plan.PlanNode;
import dev.tufa.exec.plan.WindowCall;
import dev.tufa.exec.table.Split;
import dev.tufa.exec.type.Schema;
import dev.tufa.exec.type.Type;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * Evaluates a window of aggregates over whole partitions without sorting: it keeps the rows, groups them, and joins each
 * row to its group. All three spill.
 */
final class WholePartitions {
    /** These depend on the order of the rows, or are not for a single grouping. */
    private static final Set<AggregateFunction> UNSUITED = Set.of(
            AggregateFunction.ANY_VALUE,
            AggregateFunction.FIRST,
            AggregateFunction.LAST,
            AggregateFunction.ARG_FIRST,
            AggregateFunction.USER,
            AggregateFunction.APPROX_COUNT_DISTINCT);

    private WholePartitions() {}

    static boolean suits(PlanNode.Window node) {
        return node.orderKeys().isEmpty() && node.calls().stream().allMatch(WholePartitions::suits);
    }

    private static boolean suits(WindowCall call) {
        AggregateCall aggregate = call.aggregate();
        WindowCall.Frame frame = call.frame();
        // Without order keys, all the rows of a partition are peers.
        boolean allPeers = frame.unit() != WindowCall.Unit.ROWS
                && frame.start().offset() == null
                && frame.end().offset() == null;
        return aggregate != null
                && !aggregate.isHolistic()
                && !aggregate.distinct()
                && !UNSUITED.contains(aggregate.function())
                && frame.exclusion() == WindowCall.Exclusion.NO_OTHERS
                && (frame.isUnbounded() || allPeers);
    }

    static Flow evaluate(Context context, Flow input, PlanNode.Window node) {
        List<Type> types = node.input().types();
        List<BatchBuffer> buffers = context.drain(input, () -> new BatchBuffer(context, Schema.unnamed(types)));
        List<Split> rows =
                buffers.stream().flatMap(buffer -> buffer.splits().stream()).toList();
        List<Integer> keys = node.partitionKeys();
        PlanNode.Aggregate groups = new PlanNode.Aggregate(
                node.input(), keys, Lists.transform(node.calls(), call -> requireNonNull(call.aggregate())));
        List<JoinKey> joinKeys = IntStream.range(0, keys.size())
                .mapToObj(key -> new JoinKey(keys.get(key), key, true))
                .toList();
        List<Integer> outputs = IntStream.range(0, node.types().size())
                .mapToObj(column -> column < types.size() ? column : column + keys.size())
                .toList();
        PlanNode.Join join = new PlanNode.Join(JoinKind.INNER, node.input(), groups, joinKeys, null, outputs);
        return HashJoin.run(context, join, filters -> Flow.of(rows), Aggregation.run(context, Flow.of(rows), groups))
                .afterwards(() -> buffers.forEach(BatchBuffer::close));
    }
}

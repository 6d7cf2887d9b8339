package dev.tufa.exec.aggregate;

import dev.tufa.exec.accumulator.Phase;
import dev.tufa.exec.pipeline.Context;
import dev.tufa.exec.pipeline.Flow;
import dev.tufa.exec.plan.AggregateCall;
import dev.tufa.exec.plan.PlanNode;
import dev.tufa.exec.type.Type;
import java.util.List;

/** Divides an aggregate into two halves, between which partial states can travel, and runs them. */
public final class AggregateHalves {
    private AggregateHalves() {}

    /** Whether an aggregate must be made {@link #plain} before it can be divided. */
    public static boolean removesDuplicates(PlanNode.Aggregate node) {
        return node.calls().stream().anyMatch(DistinctAggregation::needsDistinct);
    }

    /** Returns an equal plan whose aggregates have no DISTINCT call. It may share its input, under {@code sharedId}. */
    public static PlanNode plain(PlanNode.Aggregate node, int sharedId) {
        return new DistinctAggregation(Grouping.of(node, Phase.WHOLE)).asPlan(node.input(), sharedId);
    }

    public static PlanNode.PartialAggregate first(PlanNode.Aggregate node) {
        return new PlanNode.PartialAggregate(
                node, Grouping.of(node, Phase.PARTIAL).resultSchema().types());
    }

    /** Returns the half that merges {@code states}, which are rows of the aggregate's {@link #first} half. */
    public static PlanNode.FinalAggregate second(PlanNode.Aggregate node, PlanNode states) {
        Grouping grouping = Grouping.of(node, Phase.WHOLE);
        List<Type> types = grouping.keysAnd(grouping.inputTypes()).types();
        List<AggregateCall> calls = node.calls().stream()
                .map(call -> shifted(call, node.keys().size()))
                .toList();
        return new PlanNode.FinalAggregate(
                states, new PlanNode.Aggregate(new PlanNode.Values(types, List.of()), grouping.leadingKeys(), calls));
    }

    private static AggregateCall shifted(AggregateCall call, int places) {
        return call.withColumns(
                call.arguments().stream().map(column -> column + places).toList(),
                call.filter() == AggregateCall.NO_FILTER ? call.filter() : call.filter() + places);
    }

    public static Flow run(Context context, Flow rows, PlanNode.PartialAggregate half) {
        return Aggregation.run(context, rows, Grouping.of(half.whole(), Phase.PARTIAL));
    }

    public static Flow run(Context context, Flow states, PlanNode.FinalAggregate half) {
        return Aggregation.run(context, states, Grouping.of(half.whole(), Phase.FINAL));
    }
}

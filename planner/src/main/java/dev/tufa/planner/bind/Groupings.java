package dev.tufa.planner.bind;

import dev.tufa.planner.error.Errors;
import dev.tufa.planner.function.OuterReference;
import dev.tufa.planner.logical.Nodes;
import dev.tufa.planner.translate.Form;
import dev.tufa.planner.translate.Generators;
import java.util.List;
import java.util.Set;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.AggregateCall;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.logical.LogicalAggregate;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.util.ImmutableBitSet;

/** Makes the aggregate of a query whose keys and arguments have been converted. */
final class Groupings {
    private Groupings() {}

    static RelNode of(RelNode input, ImmutableBitSet keys, List<ImmutableBitSet> sets, List<AggregateCall> calls) {
        if (input instanceof Project operands) {
            calls.forEach(call -> refuseIfOuter(call, operands));
        }
        if (sets.size() == 1) {
            return LogicalAggregate.create(input, List.of(), keys, sets, calls);
        }
        List<ImmutableBitSet> distinctSets = ImmutableBitSet.ORDERING.sortedCopy(Set.copyOf(sets));
        return Form.over(
                LogicalAggregate.create(input, List.of(), keys, distinctSets, calls), new Form.GroupingSets(sets));
    }

    /** Calcite would run an aggregate of outer columns here, if {@link OuterAggregates} has not moved it out. */
    private static void refuseIfOuter(AggregateCall call, Project input) {
        List<RexNode> operands = Nodes.map(call.getArgList(), input.getProjects()::get);
        if (call.getAggregation().getKind() != SqlKind.GROUPING
                && Nodes.any(operands, Groupings::readsOuterColumn)
                && Generators.within(operands).isEmpty()
                && !Nodes.any(operands, RexUtil::containsInputRef)) {
            throw Errors.unsupported(call.getParserPosition(), OuterAggregate.UNCLEAR);
        }
    }

    private static boolean readsOuterColumn(RexNode node) {
        return OuterReference.of(node) != null
                || (node instanceof RexCall call && Nodes.any(call.operands, Groupings::readsOuterColumn));
    }
}

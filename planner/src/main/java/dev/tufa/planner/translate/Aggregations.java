package dev.tufa.planner.translate;

import dev.tufa.exec.error.SqlState;
import dev.tufa.exec.error.TufaException;
import dev.tufa.exec.plan.AggregateCall;
import dev.tufa.exec.plan.Expr;
import dev.tufa.exec.type.Type;
import dev.tufa.planner.function.AggregateOperator;
import dev.tufa.planner.logical.Columns;
import dev.tufa.planner.logical.Extension;
import dev.tufa.planner.logical.Node;
import dev.tufa.planner.logical.Nodes;
import dev.tufa.planner.type.Types;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.util.ImmutableBitSet;

/** Translates a grouping, with its sets and its calls of GROUPING. */
final class Aggregations {
    private static final int MAX_GROUPING_ARGUMENTS = 31;

    private Aggregations() {}

    static Relation translate(Aggregate aggregate, List<ImmutableBitSet> sets, RelTranslator translator) {
        Columns columns = translator.columns();
        int firstOwnId = columns.count();
        Relation input = translator.relation(aggregate.getInput());
        List<Integer> keys = Nodes.map(aggregate.getGroupSet().asList(), input.fields()::get);
        List<AggregateCall> calls = Nodes.map(
                Nodes.filter(aggregate.getAggCallList(), call -> !isGrouping(call)),
                call -> call(call, aggregate.getInput(), input.fields()));
        GroupingSets grouping = null;
        Relation groups;
        if (sets.size() == 1) {
            List<Integer> ids = Nodes.map(calls, call -> columns.add(call.type()));
            groups = new Relation(
                    new Node.Aggregate(input.node(), Nodes.distinct(keys), ids, calls), Nodes.concat(keys, ids));
        } else {
            grouping = new GroupingSets(columns, keys, sets);
            groups = grouping.group(input.node(), firstOwnId, calls);
        }
        Extension result = new Extension(columns, groups.node());
        List<Integer> fields = new ArrayList<>(groups.fields().subList(0, keys.size()));
        int next = groups.fields().size() - calls.size();
        for (org.apache.calcite.rel.core.AggregateCall call : aggregate.getAggCallList()) {
            if (!isGrouping(call)) {
                fields.add(groups.fields().get(next++));
            } else if (call.getArgList().size() > MAX_GROUPING_ARGUMENTS) {
                throw new TufaException(
                        SqlState.PROGRAM_LIMIT_EXCEEDED,
                        "GROUPING takes at most " + MAX_GROUPING_ARGUMENTS + " arguments");
            } else {
                fields.add(result.column(
                        grouping == null
                                ? new Expr.Literal(0L, Type.BIGINT)
                                : grouping.grouping(
                                        call.getArgList(),
                                        columns.ref(groups.fields().get(keys.size())))));
            }
        }
        return new Relation(result.node(), fields);
    }

    private static AggregateCall call(
            org.apache.calcite.rel.core.AggregateCall call, RelNode input, List<Integer> fields) {
        if (!(call.getAggregation() instanceof AggregateOperator operator) || operator.aggregate() == null) {
            throw TufaException.unsupported(
                    "the aggregate " + call.getAggregation().getName());
        }
        List<Integer> places = call.getArgList();
        return operator.toAggregateCall(
                Nodes.map(places, fields::get),
                operand -> input instanceof Project project
                        ? project.getProjects().get(places.get(operand))
                        : RexInputRef.of(places.get(operand), input.getRowType()),
                Types.toTufa(call.getType()));
    }

    private static boolean isGrouping(org.apache.calcite.rel.core.AggregateCall call) {
        return call.getAggregation().getKind() == SqlKind.GROUPING;
    }
}

package dev.tufa.planner.lower;

import static com.google.common.base.Preconditions.checkState;

import dev.tufa.exec.plan.AggregateCall;
import dev.tufa.exec.plan.Expr;
import dev.tufa.exec.plan.PlanNode;
import dev.tufa.exec.plan.SortKey;
import dev.tufa.exec.plan.WindowCall;
import dev.tufa.planner.logical.Nodes;
import java.util.List;

/** A physical node, and the id of the column at each of its positions. */
record Placed(PlanNode node, List<Integer> layout) {
    int position(int id) {
        int position = layout.indexOf(id);
        checkState(position >= 0, "column %s is not among %s", id, layout);
        return position;
    }

    List<Integer> positions(List<Integer> ids) {
        return Nodes.map(ids, this::position);
    }

    Expr place(Expr expr) {
        return expr.mapColumns(column -> new Expr.ColumnRef(position(column.index()), column.type()));
    }

    SortKey place(SortKey key) {
        return new SortKey(position(key.column()), key.descending(), key.nullsFirst());
    }

    AggregateCall place(AggregateCall call) {
        int filter = call.filter() == AggregateCall.NO_FILTER ? call.filter() : position(call.filter());
        return call.withColumns(positions(call.arguments()), filter);
    }

    WindowCall place(WindowCall call) {
        AggregateCall aggregate = call.aggregate() == null ? null : place(call.aggregate());
        return new WindowCall(
                call.operation(),
                positions(call.arguments()),
                aggregate,
                call.frame(),
                call.type(),
                call.ignoreNulls());
    }

    /** Returns a node that emits these expressions, under these ids. */
    Placed project(List<Integer> ids, List<Expr> expressions) {
        List<Expr> placed = Nodes.map(expressions, this::place);
        if (isIdentity(placed)) {
            return new Placed(node, ids);
        } else if (node instanceof PlanNode.Project below && canMerge(placed, below)) {
            List<Expr> merged = Nodes.map(
                    placed,
                    expr -> expr.mapColumns(column -> below.expressions().get(column.index())));
            return new Placed(new PlanNode.Project(below.input(), merged), ids);
        }
        return new Placed(new PlanNode.Project(node, placed), ids);
    }

    private boolean isIdentity(List<Expr> placed) {
        for (int i = 0; i < placed.size(); i++) {
            if (!(placed.get(i) instanceof Expr.ColumnRef column) || column.index() != i) {
                return false;
            }
        }
        return placed.size() == layout.size();
    }

    /** Two projections become one if either only picks columns, and nothing is then computed twice. */
    private static boolean canMerge(List<Expr> above, PlanNode.Project below) {
        return !Nodes.any(below.expressions(), Expr.Call.class::isInstance)
                || (!Nodes.any(above, Expr.Call.class::isInstance)
                        && Nodes.distinct(above).size() == above.size());
    }
}

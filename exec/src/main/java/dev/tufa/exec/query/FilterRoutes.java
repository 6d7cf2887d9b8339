package dev.tufa.exec.query;

import dev.tufa.exec.expression.RowFilter;
import dev.tufa.exec.plan.Expr;
import dev.tufa.exec.plan.Function;
import dev.tufa.exec.plan.JoinKey;
import dev.tufa.exec.plan.JoinKind;
import dev.tufa.exec.plan.PlanNode;
import dev.tufa.exec.type.Kind;
import dev.tufa.exec.type.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;

/**
 * Where the filters on a node's output go next: to one of its inputs, or, if they can go no further and must not be
 * dropped, onto the output itself.
 */
record FilterRoutes(List<SidewaysFilter> first, List<SidewaysFilter> second, List<SidewaysFilter> here) {
    static FilterRoutes of(PlanNode node, List<SidewaysFilter> filters) {
        FilterRoutes routes = new FilterRoutes(new ArrayList<>(), new ArrayList<>(), new ArrayList<>());
        for (SidewaysFilter filter : filters) {
            if (!routes.route(node, filter) && filter.role() == SidewaysFilter.Role.WHOLE_GROUPS) {
                routes.here.add(filter);
            }
        }
        return routes;
    }

    /** Returns where a join's filter on a column would go. The filters only show that, and cannot be created. */
    static FilterRoutes ofJoinKey(PlanNode node, int column) {
        IntFunction<RowFilter> none = unused -> {
            throw new UnsupportedOperationException();
        };
        return of(node, List.of(new SidewaysFilter(column, none, SidewaysFilter.Role.JOIN)));
    }

    private boolean route(PlanNode node, SidewaysFilter filter) {
        int column = filter.column();
        if (node instanceof PlanNode.Join join) {
            return routeThroughJoin(join, filter);
        } else if (node instanceof PlanNode.Project project) {
            int source = sourceColumn(project.expressions().get(column), filter.role());
            return source >= 0 && first.add(filter.at(source));
        } else if (node instanceof PlanNode.Aggregate aggregate) {
            return column < aggregate.keys().size()
                    && routeWholeGroups(filter, aggregate.keys().get(column));
        } else if (node instanceof PlanNode.Window window) {
            return window.partitionKeys().contains(column) && routeWholeGroups(filter, column);
        }
        boolean passes = node instanceof PlanNode.Scan
                || node instanceof PlanNode.Filter
                || node instanceof PlanNode.Sort
                || node instanceof PlanNode.UnionAll;
        return passes && first.add(filter);
    }

    private boolean routeWholeGroups(SidewaysFilter filter, int column) {
        return filter.role() != SidewaysFilter.Role.BOUND
                && first.add(new SidewaysFilter(column, filter.factory(), SidewaysFilter.Role.WHOLE_GROUPS));
    }

    /** Sees through casts of integers that leave the words as they are. A top-N's bound also needs the same width. */
    private static int sourceColumn(Expr expr, SidewaysFilter.Role role) {
        if (expr instanceof Expr.Call call && call.function() == Function.CAST) {
            Expr operand = call.operands().get(0);
            Type target = call.type();
            boolean wholeDecimal = target.kind() == Kind.DECIMAL && target.scale() == 0;
            boolean sameWords = target.kind().isInteger() || (wholeDecimal && role != SidewaysFilter.Role.BOUND);
            return sameWords && operand.type().kind().isInteger() ? sourceColumn(operand, role) : -1;
        }
        return expr instanceof Expr.ColumnRef column ? column.index() : -1;
    }

    /** A side can be thinned only where that cannot leave a row of the other side newly unmatched. */
    private boolean routeThroughJoin(PlanNode.Join join, SidewaysFilter filter) {
        JoinKind kind = join.kind();
        int width = join.left().types().size();
        int column = join.outputs().get(filter.column());
        boolean bound = filter.role() == SidewaysFilter.Role.BOUND;
        boolean followsKeys = !bound && !kind.keepsUnmatchedLeft() && !kind.keepsUnmatchedRight();
        for (JoinKey key : followsKeys ? join.keys() : List.<JoinKey>of()) {
            if (column == key.left()) {
                second.add(filter.at(key.right()));
            }
        }
        if (column < width) {
            return !kind.keepsUnmatchedRight() && first.add(filter.at(column));
        }
        return !bound && !kind.keepsUnmatchedLeft() && second.add(filter.at(column - width));
    }
}

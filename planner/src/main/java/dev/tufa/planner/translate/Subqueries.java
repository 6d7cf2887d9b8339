package dev.tufa.planner.translate;

import dev.tufa.exec.error.TufaException;
import dev.tufa.exec.expression.Effects;
import dev.tufa.exec.plan.AggregateCall;
import dev.tufa.exec.plan.AggregateFunction;
import dev.tufa.exec.plan.Expr;
import dev.tufa.exec.plan.Function;
import dev.tufa.exec.plan.JoinKind;
import dev.tufa.exec.type.Type;
import dev.tufa.planner.function.Kernels;
import dev.tufa.planner.logical.Columns;
import dev.tufa.planner.logical.Extension;
import dev.tufa.planner.logical.Node;
import dev.tufa.planner.logical.Nodes;
import dev.tufa.planner.logical.Predicates;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.rex.RexSubQuery;
import org.apache.calcite.sql.fun.SqlQuantifyOperator;
import org.apache.calcite.util.Util;

/** Joins one subquery to the rows that use it, so that its value becomes an expression over their columns. */
final class Subqueries {
    /** The outer rows with the subquery joined to them, and its value. */
    record Attached(Node node, Expr value) {}

    private final Columns columns;
    private final Node outer;
    private final Expr guard;
    private final Timing timing;

    /** Takes a guard that is TRUE for the rows on which the subquery is evaluated. */
    Subqueries(Columns columns, Node outer, Expr guard, Timing timing) {
        this.timing = timing;
        this.columns = columns;
        this.outer = outer;
        this.guard = guard;
    }

    /** Returns the join, marked as dependent if its right input reads the left one or must wait for it. */
    static Node link(Node.Join join, Expr guard, Timing timing) {
        boolean waits = timing.waits(join.right());
        return waits || reads(join.right(), join.left()) ? new Node.Dependent(join, guard, false, waits) : join;
    }

    private static boolean reads(Node subquery, Node outer) {
        return Nodes.readWithin(subquery).intersects(outer.columns());
    }

    Attached attach(RexSubQuery subquery, List<Expr> operands, Relation body) {
        return switch (subquery.getKind()) {
            case SCALAR_QUERY -> scalar(body);
            case EXISTS -> exists(body.node());
            case IN -> any(Function.EQUAL, operands, body);
            case SOME ->
                any(Kernels.comparison(((SqlQuantifyOperator) subquery.getOperator()).comparisonKind), operands, body);
            default ->
                throw TufaException.unsupported(
                        "a subquery with " + subquery.getOperator().getName());
        };
    }

    /**
     * Every scalar subquery becomes an expression over an aggregate without keys. The expression stays with the outer
     * row, so that neither it nor the check for a second row raises an error for a row that does not use the value.
     */
    private Attached scalar(Relation body) {
        int field = body.fields().get(0);
        Node node = body.node();
        Expr value = columns.ref(field);
        while (node instanceof Node.Compute compute
                && !Nodes.any(compute.expressions(), Effects::isVolatile)
                && compute.fitsInline(value)) {
            value = compute.inline(value);
            node = compute.input();
        }
        if (node instanceof Node.Aggregate aggregate && aggregate.keys().isEmpty()) {
            return oneRow(aggregate, value);
        }
        Type type = columns.type(field);
        List<Integer> ids = List.of(columns.add(type), columns.add(Type.BIGINT));
        List<AggregateCall> calls = List.of(
                AggregateCall.of(AggregateFunction.ANY_VALUE, type, field),
                AggregateCall.of(AggregateFunction.COUNT, Type.BIGINT));
        return oneRow(
                new Node.Aggregate(body.node(), List.of(), ids, calls),
                Expr.Call.of(Function.SINGLE_ROW, type, columns.ref(ids.get(0)), columns.ref(ids.get(1))));
    }

    private Attached oneRow(Node.Aggregate aggregate, Expr value) {
        boolean waits = timing.waits(aggregate);
        if (!waits && !reads(aggregate, outer)) {
            return new Attached(Node.Join.of(JoinKind.INNER, outer, aggregate, List.of()), value);
        }
        Expr repaired = value.mapColumns(column -> {
            int call = aggregate.ids().indexOf(column.index());
            boolean counts = call >= 0 && aggregate.calls().get(call).function().isCount();
            return counts ? Predicates.orZero(column) : column;
        });
        Node.Join join = Node.Join.of(JoinKind.LEFT, outer, aggregate, List.of());
        return new Attached(new Node.Dependent(join, guard, true, waits), repaired);
    }

    private Attached exists(Node body) {
        Node node = body;
        while (isEmptyJustIfInputIs(node)) {
            node = node.inputs().get(0);
        }
        if (!reads(node, outer)) {
            node = new Node.Limit(node, Node.Limit.NO_BOUND, new Expr.Literal(1L, Type.BIGINT));
        }
        return mark(outer, node, List.of());
    }

    private static boolean isEmptyJustIfInputIs(Node node) {
        if (node instanceof Node.Limit limit) {
            return limit.offset().equals(Node.Limit.NO_BOUND)
                    && limit.limit() instanceof Expr.Literal literal
                    && literal.value() instanceof Long rows
                    && rows > 0;
        }
        return node instanceof Node.Compute
                || node instanceof Node.Sort
                || (node instanceof Node.Aggregate aggregate
                        && !aggregate.keys().isEmpty());
    }

    private Attached any(Function comparison, List<Expr> operands, Relation body) {
        Node node = body.node();
        List<Expr> values = Nodes.map(body.fields(), columns::ref);
        while (canLeaveOut(node, values)) {
            values = node instanceof Node.Compute compute ? Nodes.map(values, compute::inline) : values;
            node = node.inputs().get(0);
        }
        // An operand that is not safe is computed once, and only for the rows that ask for it.
        Extension left = new Extension(columns, outer);
        List<Expr> probes = Nodes.map(
                operands, operand -> Predicates.isSafe(operand) ? operand : columns.ref(left.column(guarded(operand))));
        if (comparison != Function.EQUAL && probes.size() == 1 && !reads(body.node(), outer)) {
            return anyExtreme(comparison, left.node(), probes.get(0), body);
        }
        return mark(left.node(), node, compare(comparison, probes, values));
    }

    /** Returns the conditions whose AND compares two rows. Their order is that of the first pair that is not equal. */
    private static List<Expr> compare(Function comparison, List<Expr> left, List<Expr> right) {
        List<Expr> pairs = new ArrayList<>();
        for (int i = 0; i < left.size(); i++) {
            pairs.add(Predicates.test(comparison, left.get(i), right.get(i)));
        }
        if (comparison == Function.EQUAL || pairs.size() == 1) {
            return pairs;
        } else if (comparison == Function.NOT_EQUAL) {
            return List.of(Predicates.or(pairs));
        }
        List<Expr> arms = new ArrayList<>();
        for (Expr pair : Util.skipLast(pairs)) {
            Expr equal = new Expr.Call(Function.EQUAL, pair.operands(), Type.BOOLEAN);
            arms.addAll(List.of(Predicates.test(Function.NOT, Predicates.isTrue(equal)), pair));
        }
        arms.add(Util.last(pairs));
        return List.of(new Expr.Call(Function.CASE, arms, Type.BOOLEAN));
    }

    /** An inequality depends only on the least value, the greatest, and whether there is a NULL: two rows at most. */
    private Attached anyExtreme(Function comparison, Node left, Expr probe, Relation body) {
        int field = body.fields().get(0);
        Type type = columns.type(field);
        Extension rows = new Extension(columns, body.node());
        int isNull = rows.column(Predicates.test(Function.IS_NULL, columns.ref(field)));
        List<Integer> ids = List.of(columns.add(type), columns.add(type));
        List<AggregateCall> calls = List.of(
                AggregateCall.of(AggregateFunction.MIN, type, field),
                AggregateCall.of(AggregateFunction.MAX, type, field));
        Expr either = Predicates.or(Nodes.map(ids, id -> Predicates.test(comparison, probe, columns.ref(id))));
        return mark(left, new Node.Aggregate(rows.node(), List.of(isNull), ids, calls), List.of(either));
    }

    /** Order and duplicates mean nothing to ANY, and a computed column would stand in the way of decorrelation. */
    private boolean canLeaveOut(Node node, List<Expr> values) {
        if (node instanceof Node.Compute compute) {
            return reads(compute, outer)
                    && Predicates.areSafe(compute.expressions())
                    && values.stream().allMatch(compute::fitsInline);
        }
        return node instanceof Node.Sort
                || (node instanceof Node.Aggregate aggregate
                        && aggregate.calls().isEmpty()
                        && !aggregate.keys().isEmpty());
    }

    private Expr guarded(Expr operand) {
        return Predicates.isLiteral(guard, true)
                ? operand
                : Expr.Call.of(Function.CASE, operand.type(), guard, operand, new Expr.Literal(null, operand.type()));
    }

    private Attached mark(Node left, Node right, List<Expr> conditions) {
        int mark = columns.add(Type.BOOLEAN);
        return new Attached(
                link(new Node.Join(JoinKind.MARK, left, right, conditions, mark), guard, timing), columns.ref(mark));
    }
}

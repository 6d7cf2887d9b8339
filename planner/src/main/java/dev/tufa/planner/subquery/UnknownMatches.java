package dev.tufa.planner.subquery;

import dev.tufa.exec.expression.Effects;
import dev.tufa.exec.plan.Expr;
import dev.tufa.exec.plan.Function;
import dev.tufa.exec.plan.JoinKind;
import dev.tufa.exec.type.Type;
import dev.tufa.planner.logical.Columns;
import dev.tufa.planner.logical.Equality;
import dev.tufa.planner.logical.Extension;
import dev.tufa.planner.logical.Ids;
import dev.tufa.planner.logical.Node;
import dev.tufa.planner.logical.Nodes;
import dev.tufa.planner.logical.Predicates;
import dev.tufa.planner.logical.SharedPlan;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;

/**
 * Gives hash keys to the equalities of an IN whose NULL matters, where it is correlated or has several columns.
 *
 * <p>A pair of rows is not FALSE if, for some set of the columns, those are equal and each of the others is NULL on one
 * side. So there is a mark join for each set. All but the full set read only the distinct keys and NULL patterns of the
 * right rows, which leaves few rows to a key.
 */
public final class UnknownMatches {
    /** Further columns are compared pair by pair. */
    private static final int MAX_KEYS = 3;

    private final Columns columns;
    private final Node.Join join;
    private final List<Equality> keys;
    private final List<Expr> rest;
    private final SharedPlan right;
    private final List<Integer> rightIds;

    private UnknownMatches(Columns columns, Node.Join join, List<Expr> equalities) {
        this.columns = columns;
        this.join = join;
        this.keys =
                Equality.among(equalities, join.left().columns(), join.right().columns());
        this.rest = Nodes.filter(join.conditions(), condition -> !equalities.contains(condition));
        this.right = new SharedPlan(join.right());
        this.rightIds = Ids.listOf(Ids.intersection(join.reads(), join.right().columns()));
    }

    public static Node apply(Node root, Columns columns) {
        Node node = root.mapInputs(input -> apply(input, columns));
        if (!(node instanceof Node.Join join)
                || join.kind() != JoinKind.MARK
                || join.conditions().size() < 2
                || Nodes.any(join.conditions(), Effects::isVolatile)) {
            return node;
        }
        List<Expr> equalities = Nodes.filter(
                join.conditions(),
                condition -> Predicates.is(condition, Function.EQUAL)
                        && Predicates.isSafe(condition)
                        && Equality.between(
                                        condition,
                                        join.left().columns(),
                                        join.right().columns())
                                != null);
        return equalities.isEmpty()
                ? node
                : new UnknownMatches(columns, join, equalities.subList(0, Math.min(MAX_KEYS, equalities.size())))
                        .split();
    }

    private Node split() {
        int all = (1 << keys.size()) - 1;
        Node rows = join.left();
        List<Expr> marks = new ArrayList<>();
        for (int set = all; set >= 0; set--) {
            Node.Join next = mark(rows, set);
            Expr mark = columns.ref(next.mark());
            Expr isUnknown = Predicates.and(List.of(mark, new Expr.Literal(null, Type.BOOLEAN)));
            marks.add(set == all ? mark : isUnknown);
            rows = next;
        }
        return new Node.Compute(rows, List.of(join.mark()), List.of(Predicates.or(marks)));
    }

    /** Marks the rows that have a partner which is equal in the keys of a set, and unknown in the others. */
    private Node.Join mark(Node left, int set) {
        List<Integer> ids = columns.addLike(rightIds);
        UnaryOperator<Expr> own = expr -> columns.rename(expr, rightIds, ids);
        Extension rows = new Extension(columns, new Node.Shared(right, ids, rightIds));
        List<Expr> conditions = Nodes.map(rest, own);
        for (int i = 0; i < keys.size(); i++) {
            Expr probe = keys.get(i).left();
            Expr value = own.apply(keys.get(i).right());
            if ((set & (1 << i)) != 0) {
                conditions.add(
                        Predicates.isTrue(Predicates.test(Function.EQUAL, probe, columns.ref(rows.column(value)))));
            } else {
                Expr isNull = columns.ref(rows.column(Predicates.test(Function.IS_NULL, value)));
                conditions.add(Predicates.or(List.of(Predicates.test(Function.IS_NULL, probe), isNull)));
            }
        }
        Node partners = rows.node();
        if (Integer.bitCount(set) < keys.size()) {
            partners = Node.Aggregate.distinct(
                    partners, Ids.listOf(Ids.intersection(Ids.readBy(conditions), partners.columns())));
        }
        return new Node.Join(JoinKind.MARK, left, partners, conditions, columns.add(Type.BOOLEAN));
    }
}

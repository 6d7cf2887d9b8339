package dev.tufa.planner.rewrite;

import dev.tufa.exec.expression.Effects;
import dev.tufa.exec.plan.Expr;
import dev.tufa.exec.plan.Function;
import dev.tufa.exec.plan.JoinKind;
import dev.tufa.planner.logical.Ids;
import dev.tufa.planner.logical.Node;
import dev.tufa.planner.logical.Nodes;
import dev.tufa.planner.logical.Predicates;
import java.util.ArrayList;
import java.util.List;

/**
 * Gives inner joins the inequalities that were kept above them because they can fail, such as {@code a.t < b.t + 5}.
 * A join can search for the rows that meet its own conditions, where a filter would have to see every pair.
 */
public final class RangeConditions {
    private RangeConditions() {}

    public static Node apply(Node root) {
        Node node = root.mapInputs(RangeConditions::apply);
        if (!(node instanceof Node.Filter filter && filter.input() instanceof Node.Join)) {
            return node;
        }
        Node joins = filter.input();
        List<Expr> kept = new ArrayList<>();
        for (Expr conjunct : filter.conjuncts()) {
            boolean isRange = conjunct instanceof Expr.Call call
                    && call.function().mirrored() != null
                    && !Effects.isVolatile(conjunct);
            if (isRange && kept.isEmpty() && joins instanceof Node.Join join && takes(join, conjunct)) {
                joins = with(join, conjunct);
            } else {
                joins = isRange ? withCopy(joins, conjunct) : joins;
                kept.add(conjunct);
            }
        }
        return Node.Filter.of(joins, kept);
    }

    /** Ahead of what guards it, a conjunct may only be tried. */
    private static Node withCopy(Node node, Expr conjunct) {
        if (!(node instanceof Node.Join join) || !Ids.readsOnly(conjunct, join.columns())) {
            return node;
        } else if (takes(join, conjunct)) {
            return with(join, Predicates.test(Function.TENTATIVE, conjunct));
        }
        Node left = join.kind().keepsUnmatchedRight() ? join.left() : withCopy(join.left(), conjunct);
        Node right = join.kind().keepsUnmatchedLeft() ? join.right() : withCopy(join.right(), conjunct);
        return join.with(left, right, join.conditions());
    }

    private static boolean takes(Node.Join join, Expr conjunct) {
        return join.kind() == JoinKind.INNER
                && Ids.readsAny(conjunct, join.left().columns())
                && Ids.readsAny(conjunct, join.right().columns());
    }

    private static Node with(Node.Join join, Expr condition) {
        return join.with(join.left(), join.right(), Nodes.concat(join.conditions(), List.of(condition)));
    }
}

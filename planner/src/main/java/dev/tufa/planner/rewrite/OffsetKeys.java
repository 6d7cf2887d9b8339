package dev.tufa.planner.rewrite;

import dev.tufa.exec.expression.Effects;
import dev.tufa.exec.plan.Expr;
import dev.tufa.exec.plan.Function;
import dev.tufa.exec.plan.JoinKind;
import dev.tufa.exec.type.Kind;
import dev.tufa.exec.type.Type;
import dev.tufa.planner.logical.Equality;
import dev.tufa.planner.logical.Node;
import dev.tufa.planner.logical.Nodes;
import dev.tufa.planner.logical.Predicates;
import java.util.List;

/**
 * Computes a join key such as {@code a.n + 1 = b.n} in a type in which it cannot overflow. It is then free to be one of
 * the join's keys, where it would otherwise have to be tested on every pair that the other keys allow.
 */
public final class OffsetKeys {
    private static final Type WIDER_THAN_BIGINT = Type.decimal(Type.MAX_PRECISION, 0);

    private OffsetKeys() {}

    public static Node apply(Node root) {
        Node node = root.mapInputs(OffsetKeys::apply);
        if (node instanceof Node.Filter filter && filter.input() instanceof Node.Join join) {
            return new Node.Filter(join, widenAll(filter.conjuncts(), join));
        } else if (node instanceof Node.Join join && join.kind() == JoinKind.INNER) {
            return join.with(join.left(), join.right(), widenAll(join.conditions(), join));
        }
        return node;
    }

    private static List<Expr> widenAll(List<Expr> conditions, Node.Join join) {
        return Nodes.map(Predicates.conjuncts(conditions), condition -> widen(condition, join));
    }

    /** Returns the condition, widened if it is such a key of this join or of one below it. */
    private static Expr widen(Expr condition, Node.Join join) {
        if (!Predicates.is(condition, Function.EQUAL) || !Effects.canFail(condition)) {
            return condition;
        }
        List<Expr> sides = condition.operands();
        if (Nodes.any(sides, side -> !side.type().kind().isInteger()) || !isKey(condition, join)) {
            return condition;
        }
        Type wide = Nodes.any(sides, side -> side.type().kind() == Kind.BIGINT) ? WIDER_THAN_BIGINT : Type.BIGINT;
        Expr widened = new Expr.Call(Function.EQUAL, Nodes.map(sides, side -> widen(side, wide)), condition.type());
        return Effects.canFail(widened) ? condition : Simplifier.simplify(widened);
    }

    private static boolean isKey(Expr condition, Node node) {
        return node instanceof Node.Join join
                && (Equality.between(
                                        condition,
                                        join.left().columns(),
                                        join.right().columns())
                                != null
                        || Nodes.any(join.inputs(), input -> isKey(condition, input)));
    }

    private static Expr widen(Expr side, Type wide) {
        if (side instanceof Expr.Call call
                && (call.function() == Function.ADD || call.function() == Function.SUBTRACT)
                && call.operands().get(1) instanceof Expr.Literal) {
            return new Expr.Call(call.function(), Nodes.map(call.operands(), operand -> cast(operand, wide)), wide);
        }
        return cast(side, wide);
    }

    private static Expr cast(Expr value, Type wide) {
        return Expr.Call.of(Function.CAST, wide, value);
    }
}

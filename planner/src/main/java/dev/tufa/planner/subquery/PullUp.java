package dev.tufa.planner.subquery;

import dev.tufa.exec.expression.Effects;
import dev.tufa.exec.plan.Expr;
import dev.tufa.exec.plan.JoinKind;
import dev.tufa.planner.logical.Columns;
import dev.tufa.planner.logical.Equality;
import dev.tufa.planner.logical.Extension;
import dev.tufa.planner.logical.Ids;
import dev.tufa.planner.logical.Node;
import dev.tufa.planner.logical.Nodes;
import dev.tufa.planner.logical.Predicates;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Decorrelates a subquery whose only link to the outer row is filters that can be lifted into the join's condition.
 * What is left of the subquery then runs over all its rows, wanted or not, so nothing that can fail stays above a
 * lifted filter.
 */
public final class PullUp {
    /** A node that no longer reads the outer row, and the conditions taken out of it. */
    private record Lifted(Node node, List<Expr> conditions) {}

    private final Columns columns;
    private final BitSet outer;

    private PullUp(Columns columns, BitSet outer) {
        this.columns = columns;
        this.outer = outer;
    }

    public static Node apply(Node root, Columns columns) {
        Node node = root.mapInputs(input -> apply(input, columns));
        if (!(node instanceof Node.Dependent dependent) || dependent.onDemand()) {
            return node;
        }
        Node.Join join = dependent.join();
        PullUp pullUp = new PullUp(columns, join.left().columns());
        Lifted lifted = dependent.scalar()
                ? pullUp.liftThroughGroups((Node.Aggregate) join.right())
                : pullUp.lift(join.right());
        if (lifted == null || Nodes.any(lifted.conditions, Effects::isVolatile)) {
            return node;
        } else if (!Predicates.isLiteral(dependent.guard(), true) && !Predicates.areSafe(lifted.conditions)) {
            return node;
        }
        List<Expr> conditions =
                join.kind().isMark() ? Nodes.map(lifted.conditions, Predicates::isTrue) : lifted.conditions;
        return join.with(join.left(), lifted.node, Nodes.concat(conditions, join.conditions()));
    }

    private @Nullable Lifted lift(Node node) {
        if (!Nodes.readWithin(node).intersects(outer)) {
            return new Lifted(node, List.of());
        } else if (node instanceof Node.Filter filter) {
            Lifted input = lift(filter.input());
            return input == null ? null : filter(input, filter.conjuncts());
        } else if (node instanceof Node.Compute compute && canStay(compute.expressions())) {
            Lifted input = lift(compute.input());
            return input == null ? null : new Lifted(compute.withInput(input.node), input.conditions);
        } else if (node instanceof Node.Aggregate aggregate && !aggregate.keys().isEmpty()) {
            return liftThroughGroups(aggregate);
        } else if (node instanceof Node.Join join) {
            return liftThroughJoin(join);
        }
        return null;
    }

    private boolean canStay(List<Expr> expressions) {
        return !Ids.readBy(expressions).intersects(outer) && Predicates.areSafe(expressions);
    }

    private Lifted filter(Lifted input, List<Expr> conjuncts) {
        List<Expr> lifted = new ArrayList<>(input.conditions);
        List<Expr> staying = new ArrayList<>();
        for (Expr conjunct : conjuncts) {
            boolean stays = !Ids.readsAny(conjunct, outer) && (lifted.isEmpty() || Predicates.isSafe(conjunct));
            (stays ? staying : lifted).add(conjunct);
        }
        return new Lifted(Node.Filter.of(input.node, staying), lifted);
    }

    private @Nullable Lifted liftThroughJoin(Node.Join join) {
        Lifted left = join.kind() == JoinKind.FULL ? null : lift(join.left());
        Lifted right = lift(join.right());
        if (left == null || right == null) {
            return null;
        } else if (join.kind() == JoinKind.INNER) {
            Node product = join.with(left.node, right.node, List.of());
            return filter(new Lifted(product, Nodes.concat(left.conditions, right.conditions)), join.conditions());
        } else if (right.conditions.isEmpty() && canStay(join.conditions())) {
            return new Lifted(join.with(left.node, right.node, join.conditions()), left.conditions);
        }
        return null;
    }

    /** An equality with the outer row picks whole groups, once its inner side is a key. */
    private @Nullable Lifted liftThroughGroups(Node.Aggregate aggregate) {
        Lifted input = lift(aggregate.input());
        if (input == null || !Predicates.areSafe(input.conditions)) {
            return null;
        }
        BitSet inner = input.node.columns();
        Extension extension = new Extension(columns, input.node);
        List<Integer> keys = new ArrayList<>();
        List<Expr> conditions = new ArrayList<>();
        for (Expr condition : input.conditions) {
            Equality equality = Equality.between(condition, outer, inner);
            if (equality != null) {
                int key = extension.column(equality.right());
                keys.add(key);
                conditions.add(Predicates.test(((Expr.Call) condition).function(), equality.left(), columns.ref(key)));
            } else if (Ids.readsAny(condition, inner)) {
                return null;
            } else {
                conditions.add(condition);
            }
        }
        return new Lifted(aggregate.regroup(extension.node(), keys), conditions);
    }
}

package dev.tufa.planner.order;

import dev.tufa.exec.expression.Effects;
import dev.tufa.exec.plan.Expr;
import dev.tufa.exec.plan.Function;
import dev.tufa.exec.plan.JoinKind;
import dev.tufa.planner.logical.Ids;
import dev.tufa.planner.logical.Node;
import dev.tufa.planner.logical.Nodes;
import dev.tufa.planner.logical.Predicates;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A tree of joins taken apart into relations and the predicates between them. A set of relations is a bit mask.
 *
 * <p>The right input of a LEFT, SEMI, ANTI or MARK join is an <em>attached</em> relation. It keeps its kind and
 * conditions, and may be joined to any set that holds the columns they read.
 */
final class JoinGraph {
    /** An input that is not taken apart further, with the join that attaches it, if any. */
    record Relation(Node node, Node.@Nullable Join attachment) {}

    static final int MAX_RELATIONS = Long.SIZE;

    private final List<Relation> relations = new ArrayList<>();
    private final List<Expr> safe = new ArrayList<>();
    private final List<Expr> guarded = new ArrayList<>();
    private final List<Node.Compute> computes = new ArrayList<>();

    JoinGraph(Node root) {
        add(root, new BitSet(), false);
        for (Expr predicate : List.copyOf(safe)) {
            if (relations.size() > MAX_RELATIONS) {
                fuse(predicate);
            }
        }
    }

    /** Whether the node is a join that can be taken apart, perhaps under filters and computed columns. */
    static boolean isTree(Node node) {
        if (node instanceof Node.Filter || node instanceof Node.Compute) {
            return isTree(node.inputs().get(0));
        }
        // An attached relation may move ahead of whatever guards its conditions, so they must be safe.
        return node instanceof Node.Join join
                && (join.kind() == JoinKind.INNER
                        || (join.kind() != JoinKind.FULL && Predicates.areSafe(join.conditions())));
    }

    private void add(Node node, BitSet readAbove, boolean belowJoin) {
        // Tested after a further join, a volatile predicate would be drawn anew for each match.
        boolean pinned = belowJoin && Nodes.any(node.expressions(), Effects::isVolatile);
        if (pinned || !isTree(node) || (node instanceof Node.Compute compute && !canLift(compute, readAbove))) {
            relations.add(new Relation(node, null));
            return;
        }
        BitSet read = Ids.union(readAbove, node.reads());
        add(node.inputs().get(0), read, belowJoin || node instanceof Node.Join);
        if (node instanceof Node.Compute compute) {
            computes.add(compute);
        } else if (node instanceof Node.Join join && join.kind() != JoinKind.INNER) {
            relations.add(new Relation(join.right(), join));
        } else {
            if (node instanceof Node.Join join) {
                add(join.right(), read, true);
            }
            for (Expr conjunct : Predicates.conjuncts(node.expressions())) {
                if (!Predicates.is(conjunct, Function.TENTATIVE)) {
                    (Predicates.isSafe(conjunct) ? safe : guarded).add(conjunct);
                }
            }
        }
    }

    private static boolean canLift(Node.Compute compute, BitSet readAbove) {
        return !Ids.setOf(compute.ids()).intersects(readAbove)
                && !Nodes.any(compute.expressions(), Effects::isVolatile);
    }

    /** Makes one relation of the two that a predicate links, to bring a graph down to a size that can be searched. */
    private void fuse(Expr predicate) {
        BitSet read = Ids.readBy(predicate);
        List<Integer> linked = new ArrayList<>();
        BitSet supplied = new BitSet();
        for (int i = 0; i < relations.size(); i++) {
            BitSet columns = relations.get(i).node.columns();
            if (relations.get(i).attachment == null && columns.intersects(read)) {
                linked.add(i);
                supplied.or(columns);
            }
        }
        if (linked.size() == 2 && Ids.readsOnly(predicate, supplied)) {
            Node second = relations.remove((int) linked.get(1)).node;
            Node pair = Node.Join.of(JoinKind.INNER, relations.get(linked.get(0)).node, second, List.of(predicate));
            relations.set(linked.get(0), new Relation(pair, null));
            safe.remove(predicate);
        }
    }

    List<Relation> relations() {
        return relations;
    }

    /** Returns the predicates that may be tested as soon as their columns are there. */
    List<Expr> safe() {
        return safe;
    }

    /** Returns the predicates that can fail or are volatile, in the order in which they guard each other. */
    List<Expr> guarded() {
        return guarded;
    }

    /** Returns the computed columns that no predicate reads, lowest first. They go above all the joins. */
    List<Node.Compute> computes() {
        return computes;
    }
}

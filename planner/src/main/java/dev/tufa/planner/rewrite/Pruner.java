package dev.tufa.planner.rewrite;

import com.google.common.collect.Lists;
import dev.tufa.exec.plan.JoinKind;
import dev.tufa.planner.logical.Ids;
import dev.tufa.planner.logical.Node;
import dev.tufa.planner.logical.Nodes;
import dev.tufa.planner.logical.SharedPlan;
import java.util.BitSet;
import java.util.List;

/** Removes the columns, calls and mark joins that nothing reads. */
public final class Pruner {
    private Pruner() {}

    /** Prunes a query and the plans that it shares. */
    public static Node apply(Node root, BitSet needed) {
        Node pruned = prune(root, needed);
        // Readers come first, so that each plan is pruned knowing all that is asked of it.
        for (SharedPlan plan : Lists.reverse(SharedPlan.within(pruned))) {
            plan.rewrite(body -> prune(body, plan.needed()));
        }
        return pruned;
    }

    private static Node prune(Node node, BitSet needed) {
        if (node instanceof Node.Join join && join.kind() == JoinKind.MARK && !needed.get(join.mark())) {
            return prune(join.left(), needed);
        } else if (node instanceof Node.Unary unary && addsOnlyUnused(unary, needed)) {
            return prune(unary.input(), needed);
        }
        Node trimmed = trim(node, needed);
        BitSet neededBelow = Ids.union(needed, trimmed.reads());
        return trimmed.mapInputs(input -> prune(input, neededBelow));
    }

    private static boolean addsOnlyUnused(Node.Unary node, BitSet needed) {
        return (node instanceof Node.Compute compute
                        && !Ids.setOf(compute.ids()).intersects(needed))
                || (node instanceof Node.Window window
                        && !Ids.setOf(window.ids()).intersects(needed));
    }

    private static Node trim(Node node, BitSet needed) {
        if (node instanceof Node.Leaf leaf) {
            return trimLeaf(leaf, needed);
        } else if (node instanceof Node.Compute compute) {
            return compute.only(needed, compute.input());
        } else if (node instanceof Node.Aggregate aggregate) {
            List<Integer> ids = aggregate.ids();
            return new Node.Aggregate(
                    aggregate.input(),
                    aggregate.keys(),
                    Nodes.select(ids, ids, needed),
                    Nodes.select(aggregate.calls(), ids, needed));
        } else if (node instanceof Node.Window window) {
            List<Integer> ids = window.ids();
            return new Node.Window(
                    window.input(),
                    window.partition(),
                    window.order(),
                    Nodes.select(ids, ids, needed),
                    Nodes.select(window.calls(), ids, needed));
        } else if (node instanceof Node.Union union) {
            List<Integer> ids = union.ids();
            return new Node.Union(
                    union.inputs(),
                    Nodes.select(ids, ids, needed),
                    Nodes.map(union.sources(), source -> Nodes.select(source, ids, needed)));
        }
        return node;
    }

    private static Node trimLeaf(Node.Leaf leaf, BitSet needed) {
        List<Integer> ids = leaf.ids();
        List<Integer> kept = Nodes.select(ids, ids, needed);
        if (leaf instanceof Node.Scan scan) {
            return new Node.Scan(scan.source(), kept, Nodes.select(scan.ordinals(), ids, needed));
        } else if (leaf instanceof Node.Shared reader) {
            List<Integer> sources = Nodes.select(reader.sources(), ids, needed);
            reader.plan().need(sources);
            return new Node.Shared(reader.plan(), kept, sources);
        } else if (leaf instanceof Node.WorkingRows) {
            return leaf;
        }
        return new Node.Values(kept, Nodes.map(((Node.Values) leaf).rows(), row -> Nodes.select(row, ids, needed)));
    }
}

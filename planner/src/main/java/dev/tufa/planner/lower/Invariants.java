package dev.tufa.planner.lower;

import dev.tufa.exec.expression.Effects;
import dev.tufa.planner.logical.Ids;
import dev.tufa.planner.logical.Node;
import dev.tufa.planner.logical.Nodes;
import dev.tufa.planner.logical.SharedPlan;
import java.util.BitSet;
import java.util.List;

/** The parts of a recursion's step that are the same in every round. */
final class Invariants {
    private Invariants() {}

    /** Shares the costly ones, so that they run once. */
    static Node share(Node node, BitSet needed) {
        if (changesByRound(node)) {
            BitSet below = Ids.union(needed, node.reads());
            return node.mapInputs(input -> share(input, below));
        } else if (isCheap(node)) {
            return node;
        }
        List<Integer> ids = Ids.listOf(Ids.intersection(node.columns(), needed));
        SharedPlan plan = new SharedPlan(node);
        plan.need(ids);
        return new Node.Shared(plan, ids, ids);
    }

    private static boolean changesByRound(Node node) {
        return node instanceof Node.WorkingRows
                || Nodes.any(node.expressions(), Effects::isVolatile)
                || Nodes.any(node.inputs(), Invariants::changesByRound);
    }

    /** A stored table is better scanned again, with the round's keys as a filter. */
    private static boolean isCheap(Node node) {
        if (node instanceof Node.Filter || node instanceof Node.Compute) {
            return isCheap(node.inputs().get(0));
        }
        return node instanceof Node.Scan scan ? scan.source().table() != null : node instanceof Node.Leaf;
    }
}

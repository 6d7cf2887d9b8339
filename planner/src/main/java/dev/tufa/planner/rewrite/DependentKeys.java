package dev.tufa.planner.rewrite;

import dev.tufa.exec.plan.AggregateCall;
import dev.tufa.exec.plan.AggregateFunction;
import dev.tufa.planner.logical.Columns;
import dev.tufa.planner.logical.Ids;
import dev.tufa.planner.logical.Node;
import dev.tufa.planner.logical.Nodes;
import java.util.BitSet;
import java.util.List;

/** Stops grouping by columns that a primary key among the other keys determines. */
public final class DependentKeys {
    private DependentKeys() {}

    public static Node apply(Node root, Columns columns) {
        Node node = root.mapInputs(input -> apply(input, columns));
        if (!(node instanceof Node.Aggregate aggregate) || aggregate.keys().size() < 2) {
            return node;
        }
        BitSet keys = Ids.setOf(aggregate.keys());
        BitSet determined = determined(aggregate.input(), keys);
        List<Integer> carried = Ids.listOf(Ids.intersection(keys, determined));
        // Each result takes over its argument's id, so nothing above changes.
        List<AggregateCall> calls =
                Nodes.map(carried, id -> AggregateCall.of(AggregateFunction.ANY_VALUE, columns.type(id), id));
        return new Node.Aggregate(
                aggregate.input(),
                Nodes.filter(aggregate.keys(), key -> !determined.get(key)),
                Nodes.concat(aggregate.ids(), carried),
                Nodes.concat(aggregate.calls(), calls));
    }

    /** An id holds its scan's value, or NULL along with the whole row, wherever it appears. */
    private static BitSet determined(Node node, BitSet keys) {
        BitSet determined = new BitSet();
        if (node instanceof Node.Scan scan) {
            List<Integer> primaryKey = scan.source().primaryKey();
            if (!primaryKey.isEmpty()
                    && Nodes.select(scan.ordinals(), scan.ids(), keys).containsAll(primaryKey)) {
                determined = Ids.minus(
                        scan.columns(), Ids.setOf(Nodes.select(scan.ids(), scan.ordinals(), Ids.setOf(primaryKey))));
            }
        }
        for (Node input : node.inputs()) {
            determined.or(determined(input, keys));
        }
        return determined;
    }
}

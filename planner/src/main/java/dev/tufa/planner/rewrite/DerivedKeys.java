package dev.tufa.planner.rewrite;

import dev.tufa.exec.expression.Effects;
import dev.tufa.exec.plan.Expr;
import dev.tufa.exec.type.Kind;
import dev.tufa.exec.type.Type;
import dev.tufa.planner.logical.Columns;
import dev.tufa.planner.logical.Ids;
import dev.tufa.planner.logical.Node;
import dev.tufa.planner.logical.Nodes;
import java.util.BitSet;
import java.util.List;

/** Computes a grouping key once for each group, not each row, if it follows from the other keys. */
public final class DerivedKeys {
    private DerivedKeys() {}

    public static Node apply(Node root, Columns columns) {
        Node node = root.mapInputs(input -> apply(input, columns));
        if (!(node instanceof Node.Aggregate aggregate) || !(aggregate.input() instanceof Node.Compute compute)) {
            return node;
        }
        BitSet derived = derived(aggregate, compute, columns);
        if (derived.isEmpty()) {
            return node;
        }
        Node rows = computing(compute, Ids.minus(Ids.setOf(compute.ids()), derived), compute.input());
        List<Integer> keys = Nodes.filter(aggregate.keys(), key -> !derived.get(key));
        return computing(compute, derived, new Node.Aggregate(rows, keys, aggregate.ids(), aggregate.calls()));
    }

    private static BitSet derived(Node.Aggregate aggregate, Node.Compute compute, Columns columns) {
        BitSet sources = Ids.setOf(
                Nodes.filter(aggregate.keys(), key -> !compute.ids().contains(key) && hasOneForm(columns.type(key))));
        BitSet derived = new BitSet();
        for (int i = 0; i < compute.ids().size() && !sources.isEmpty(); i++) {
            int id = compute.ids().get(i);
            Expr expr = compute.expressions().get(i);
            derived.set(id, aggregate.keys().contains(id) && Ids.readsOnly(expr, sources) && !Effects.isVolatile(expr));
        }
        aggregate.calls().forEach(call -> derived.andNot(Nodes.readBy(call)));
        return derived;
    }

    /** A function can tell some equal values apart, such as 0 and -0, or a day and 24 hours. */
    private static boolean hasOneForm(Type type) {
        return type.kind() == Kind.VARCHAR || (type.kind().isExactWord() && type.kind() != Kind.INTERVAL);
    }

    private static Node computing(Node.Compute compute, BitSet wanted, Node input) {
        return Node.Compute.of(
                input,
                Nodes.filter(compute.ids(), wanted::get),
                Nodes.select(compute.expressions(), compute.ids(), wanted));
    }
}

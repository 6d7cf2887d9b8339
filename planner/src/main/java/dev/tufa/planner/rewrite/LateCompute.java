package dev.tufa.planner.rewrite;

import dev.tufa.planner.logical.Ids;
import dev.tufa.planner.logical.Node;

/** Moves computed columns above a limit, unless a sort under it needs them. This also brings the two together. */
public final class LateCompute {
    private LateCompute() {}

    public static Node apply(Node root) {
        Node node = root.mapInputs(LateCompute::apply);
        return node instanceof Node.Limit limit ? lift(limit, limit.input()) : node;
    }

    private static Node lift(Node.Limit limit, Node input) {
        if (input instanceof Node.Compute compute) {
            return compute.withInput(lift(limit, compute.input()));
        } else if (input instanceof Node.Sort sort && sort.input() instanceof Node.Compute compute) {
            Node top = limit.withInput(sort.withInput(compute.only(sort.reads(), compute.input())));
            return compute.only(Ids.minus(Ids.setOf(compute.ids()), sort.reads()), top);
        }
        return limit.withInput(input);
    }
}

package dev.tufa.planner.order;

import dev.tufa.planner.estimate.Estimate;
import dev.tufa.planner.estimate.Estimator;
import dev.tufa.planner.estimate.Spread;
import dev.tufa.planner.logical.Equality;
import dev.tufa.planner.logical.Ids;
import dev.tufa.planner.logical.Node;
import dev.tufa.planner.logical.Nodes;
import java.util.BitSet;

/** Decides whether an aggregate that occurs twice should run once. No join's filter can reach it if it does. */
public final class SharingChoice {
    /** A use that filters thin to less than this fraction is cheap enough to run by itself. */
    private static final double THINNED = 0.3;

    private final Node root;
    private final Estimator estimator;

    public SharingChoice(Node root, Estimator estimator) {
        this.root = root;
        this.estimator = estimator;
    }

    /** Whether this use of an aggregate should read the shared rows. */
    public boolean shares(Node.Aggregate use) {
        // Floating sums depend on the order of their rows, and a query may compare two uses for equality.
        boolean inexact = Nodes.any(use.calls(), call -> call.type().kind().isFloating());
        return inexact || fractionRead(use) >= THINNED;
    }

    /** Returns the fraction of an aggregate's groups that the joins' filters let through. */
    double fractionRead(Node.Aggregate use) {
        return fractionRead(root, Ids.setOf(use.keys()));
    }

    /** Returns the fraction of the values of {@code keys} that the filters of the joins in a tree let through. */
    private double fractionRead(Node node, BitSet keys) {
        double fraction = 1;
        for (Node input : node.inputs()) {
            fraction *= fractionRead(input, keys);
        }
        if (node instanceof Node.Join join && !join.kind().keepsUnmatchedLeft()) {
            Estimate left = estimator.of(join.left());
            Estimate right = estimator.of(join.right());
            for (Equality key :
                    Equality.among(join.conditions(), Ids.intersection(keys, left.columns()), right.columns())) {
                Spread spread = left.spread(key.left());
                fraction *= spread.filterable() ? spread.fractionIn(right.spread(key.right())) : 1;
            }
        }
        return fraction;
    }
}

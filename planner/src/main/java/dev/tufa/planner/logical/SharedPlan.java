package dev.tufa.planner.logical;

import dev.tufa.exec.expression.Effects;
import java.util.BitSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;

/**
 * A subplan that runs once for several readers. Its column ids mean nothing outside it. Passes treat its readers as
 * leaves and rewrite it separately, in place, so that all readers go on seeing the same plan.
 */
public final class SharedPlan {
    private Node body;
    private final BitSet outer;
    private final BitSet needed = new BitSet();

    public SharedPlan(Node body) {
        this(body, new BitSet());
    }

    /** Makes a plan that reads the columns {@code outer} of the queries around it, until it is decorrelated. */
    public SharedPlan(Node body, BitSet outer) {
        this.body = body;
        this.outer = outer;
    }

    /** Whether any node in the tree, or in a plan that it depends on, passes the test. */
    public static boolean anyNode(Node root, Predicate<Node> test) {
        return Nodes.anyNode(root, test) || Nodes.any(within(root), plan -> Nodes.anyNode(plan.body, test));
    }

    /** Whether running the tree can raise an error for some rows. */
    public static boolean canFail(Node root) {
        return anyNode(root, node -> node instanceof Node.Generate || Nodes.any(node.expressions(), Effects::canFail));
    }

    public BitSet outer() {
        return (BitSet) outer.clone();
    }

    public boolean isCorrelated() {
        return !outer.isEmpty();
    }

    /** Returns every shared plan that {@code root} depends on, each after those that it reads. */
    public static List<SharedPlan> within(Node root) {
        Set<SharedPlan> plans = new LinkedHashSet<>();
        collect(root, plans);
        return List.copyOf(plans);
    }

    private static void collect(Node node, Set<SharedPlan> plans) {
        if (node instanceof Node.Shared reader && !plans.contains(reader.plan())) {
            collect(reader.plan().body, plans);
            plans.add(reader.plan());
        }
        for (Node input : node.inputs()) {
            collect(input, plans);
        }
    }

    public Node body() {
        return body;
    }

    public void rewrite(UnaryOperator<Node> pass) {
        body = pass.apply(body);
    }

    /** Records that a reader uses these columns. */
    public void need(List<Integer> columns) {
        needed.or(Ids.setOf(columns));
    }

    /** Returns the columns that pruning found to be in use. */
    public BitSet needed() {
        return (BitSet) needed.clone();
    }
}

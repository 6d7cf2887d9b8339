package dev.tufa.planner.order;

import dev.tufa.exec.plan.JoinKind;
import dev.tufa.planner.estimate.Costs;
import dev.tufa.planner.estimate.Estimate;
import dev.tufa.planner.estimate.Estimator;
import dev.tufa.planner.logical.Columns;
import dev.tufa.planner.logical.Ids;
import dev.tufa.planner.logical.Node;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/** Reorders each tree of joins in a query. */
public final class JoinOrder {
    private static final double CLEARLY_SMALLER = 1.5;

    private final Columns columns;
    private final Estimator estimator;

    public JoinOrder(Columns columns, Estimator estimator) {
        this.columns = columns;
        this.estimator = estimator;
    }

    /** Orders the joins in a tree, of whose columns those in {@code needed} are read above it. */
    public Node apply(Node node, BitSet needed) {
        if (!(node instanceof Node.Compute) && JoinGraph.isTree(node)) {
            JoinGraph graph = new JoinGraph(node);
            if (graph.relations().size() > 1 && graph.relations().size() <= JoinGraph.MAX_RELATIONS) {
                return order(graph, needed);
            }
        }
        BitSet neededBelow = Ids.union(needed, node.reads());
        Node ordered = node.mapInputs(input -> apply(input, neededBelow));
        return ordered instanceof Node.Join join ? buildSmaller(join, estimator) : ordered;
    }

    /** Turns a join round if that gives it a clearly smaller table, or any smaller one that needs no record of matches. */
    static Node.Join buildSmaller(Node.Join join, Estimator estimator) {
        double margin = join.kind() == JoinKind.RIGHT ? 1 : CLEARLY_SMALLER;
        return !join.kind().isMark()
                        && estimator.of(join.left()).rows() * margin
                                < estimator.of(join.right()).rows()
                ? join.flip()
                : join;
    }

    private Node order(JoinGraph graph, BitSet needed) {
        BitSet carried = Ids.union(needed, Ids.readBy(graph.guarded()));
        for (Node.Compute compute : graph.computes()) {
            carried.or(compute.reads());
        }
        List<Subplan> leaves = new ArrayList<>();
        for (JoinGraph.Relation relation : graph.relations()) {
            Node node = apply(relation.node(), relation.node().columns());
            Estimate estimate = estimator.of(node);
            double width = 0;
            for (int id : Ids.listOf(Ids.intersection(estimate.columns(), carried))) {
                width += Costs.copy(columns.type(id));
            }
            long bit = 1L << leaves.size();
            leaves.add(new Subplan(bit, node, estimate, width, Work.of(bit, estimate.work()), estimate.work()));
        }
        Node joined = new JoinSearch(new Links(graph, leaves), leaves).run(graph.guarded());
        for (Node.Compute compute : graph.computes()) {
            joined = compute.withInput(joined);
        }
        return joined;
    }
}

package dev.tufa.planner.order;

import dev.tufa.exec.plan.Expr;
import dev.tufa.planner.estimate.Estimate;
import dev.tufa.planner.estimate.Estimator;
import dev.tufa.planner.logical.Node;
import java.util.List;

/**
 * One way to join a set of relations.
 *
 * @param width the cost of copying the columns that one row carries upwards
 * @param cost the total of {@code work}
 */
record Subplan(long relations, Node node, Estimate estimate, double width, Work work, double cost) {
    Subplan filter(List<Expr> conjuncts) {
        return conjuncts.isEmpty()
                ? this
                : new Subplan(
                        relations,
                        Node.Filter.of(node, conjuncts),
                        Estimator.filtered(estimate, conjuncts),
                        width,
                        work,
                        cost);
    }
}

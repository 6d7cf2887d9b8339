package dev.tufa.planner.optimize;

import dev.tufa.exec.plan.Plan;
import dev.tufa.exec.plan.PlanNode;
import dev.tufa.planner.estimate.Estimator;
import dev.tufa.planner.logical.Columns;
import dev.tufa.planner.logical.Ids;
import dev.tufa.planner.logical.Node;
import dev.tufa.planner.logical.SharedPlan;
import dev.tufa.planner.lower.Lowering;
import dev.tufa.planner.order.EarlyAggregation;
import dev.tufa.planner.order.JoinOrder;
import dev.tufa.planner.order.SharingChoice;
import dev.tufa.planner.rewrite.DependentKeys;
import dev.tufa.planner.rewrite.LateCompute;
import dev.tufa.planner.rewrite.OffsetKeys;
import dev.tufa.planner.rewrite.Pruner;
import dev.tufa.planner.rewrite.Pushdown;
import dev.tufa.planner.rewrite.RangeConditions;
import dev.tufa.planner.rewrite.Simplifier;
import dev.tufa.planner.subquery.DomainPushdown;
import dev.tufa.planner.subquery.PullUp;
import dev.tufa.planner.translate.RelTranslator;
import dev.tufa.planner.translate.Relation;
import java.util.BitSet;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.apache.calcite.rel.RelNode;

/** Turns a validated query into a physical plan. */
public final class Optimizer {
    private final Set<Rewrite> disabled;
    private final Columns columns = new Columns();

    private Optimizer(Set<Rewrite> disabled) {
        this.disabled = disabled;
    }

    /** Plans a query whose result columns are called {@code names}. Its tables must stay open meanwhile. */
    public static Plan optimize(RelNode query, List<String> names, Set<Rewrite> disabled) {
        return new Plan(new Optimizer(disabled).plan(query), names);
    }

    private PlanNode plan(RelNode query) {
        Relation relation = RelTranslator.translate(query, columns);
        BitSet outputs = Ids.setOf(relation.fields());
        Node root = run(Rewrite.SIMPLIFY, relation.node(), Simplifier::apply);
        root = run(Rewrite.PULL_UP_CORRELATION, root, node -> PullUp.apply(node, columns));
        root = run(root, node -> DomainPushdown.apply(node, columns));
        root = run(root, OffsetKeys::apply);
        root = run(Rewrite.PUSH_FILTERS, root, new Pushdown(columns, isOn(Rewrite.IMPLY_FILTERS))::apply);
        root = Pruner.apply(root, outputs);
        root = run(Rewrite.COMPUTE_LATE, root, LateCompute::apply);
        Estimator estimator = new Estimator(columns);
        for (SharedPlan shared : SharedPlan.within(root)) {
            shared.rewrite(body -> chooseByCost(body, shared.needed(), estimator));
        }
        root = chooseByCost(root, outputs, estimator);
        root = run(Rewrite.DROP_DEPENDENT_KEYS, root, node -> DependentKeys.apply(node, columns));
        root = run(Rewrite.IMPLY_FILTERS, root, RangeConditions::apply);
        SharingChoice sharing = new SharingChoice(root, estimator);
        return Lowering.lower(
                root, relation.fields(), columns, use -> isOn(Rewrite.SHARE_AGGREGATES) && sharing.shares(use));
    }

    private Node chooseByCost(Node node, BitSet needed, Estimator estimator) {
        Node ordered = isOn(Rewrite.ORDER_JOINS) ? new JoinOrder(columns, estimator).apply(node, needed) : node;
        return isOn(Rewrite.AGGREGATE_EARLY) ? EarlyAggregation.apply(ordered, columns, estimator) : ordered;
    }

    private Node run(Rewrite rewrite, Node root, UnaryOperator<Node> pass) {
        return isOn(rewrite) ? run(root, pass) : root;
    }

    /** Runs a pass over the query and the plans that it shares. */
    private static Node run(Node root, UnaryOperator<Node> pass) {
        for (SharedPlan shared : SharedPlan.within(root)) {
            shared.rewrite(pass);
        }
        return pass.apply(root);
    }

    private boolean isOn(Rewrite rewrite) {
        return !disabled.contains(rewrite);
    }
}

package dev.tufa.planner.optimize;

import dev.tufa.exec.pipeline.Checkpoint;
import dev.tufa.exec.plan.Plan;
import dev.tufa.exec.plan.PlanNode;
import dev.tufa.planner.estimate.Estimator;
import dev.tufa.planner.logical.Columns;
import dev.tufa.planner.logical.Ids;
import dev.tufa.planner.logical.Node;
import dev.tufa.planner.logical.Nodes;
import dev.tufa.planner.logical.SharedPlan;
import dev.tufa.planner.lower.Lowering;
import dev.tufa.planner.order.EarlyAggregation;
import dev.tufa.planner.order.JoinOrder;
import dev.tufa.planner.order.SelfJoins;
import dev.tufa.planner.order.SharingChoice;
import dev.tufa.planner.rewrite.DependentKeys;
import dev.tufa.planner.rewrite.DerivedKeys;
import dev.tufa.planner.rewrite.LateCompute;
import dev.tufa.planner.rewrite.OffsetKeys;
import dev.tufa.planner.rewrite.Pruner;
import dev.tufa.planner.rewrite.Pushdown;
import dev.tufa.planner.rewrite.RangeConditions;
import dev.tufa.planner.rewrite.Simplifier;
import dev.tufa.planner.subquery.DomainPushdown;
import dev.tufa.planner.subquery.PullUp;
import dev.tufa.planner.subquery.UnknownMatches;
import dev.tufa.planner.translate.RelTranslator;
import dev.tufa.planner.translate.Relation;
import dev.tufa.planner.translate.Timing;
import java.util.BitSet;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.apache.calcite.rel.RelNode;

/** Turns a validated query into a physical plan. */
public final class Optimizer {
    private final Set<Rewrite> disabled;
    private final Timing timing;
    private final Columns columns = new Columns();

    /** Makes the optimiser of one statement. */
    public Optimizer(Set<Rewrite> disabled) {
        this.disabled = disabled;
        this.timing = new Timing(isOn(Rewrite.RUN_SUBQUERIES_EARLY));
    }

    /** Plans a query whose result columns are called {@code names}. Its tables must stay open meanwhile. */
    public Plan optimize(RelNode query, List<String> names) {
        return new Plan(plan(query), names);
    }

    /** Whether a plan so far can raise an error that it would not without {@link Rewrite#RUN_SUBQUERIES_EARLY}. */
    public boolean mayFailNeedlessly() {
        return timing.tookRisk();
    }

    private PlanNode plan(RelNode query) {
        Relation relation = RelTranslator.translate(query, columns, timing);

        BitSet outputs = Ids.setOf(relation.fields());
        Node root = run(Rewrite.SIMPLIFY, relation.node(), Simplifier::apply);
        root = run(Rewrite.PULL_UP_CORRELATION, root, node -> PullUp.apply(node, columns));
        root = decorrelate(root);
        root = run(root, OffsetKeys::apply);
        root = run(Rewrite.PUSH_FILTERS, root, new Pushdown(columns, isOn(Rewrite.IMPLY_FILTERS))::apply);
        root = run(root, node -> UnknownMatches.apply(node, columns));
        root = Pruner.apply(root, outputs);
        root = run(Rewrite.COMPUTE_LATE, root, LateCompute::apply);
        Estimator estimator = new Estimator(columns);
        for (SharedPlan shared : SharedPlan.within(root)) {
            shared.rewrite(body -> chooseByCost(body, shared.needed(), estimator));
        }
        root = chooseByCost(root, outputs, estimator);
        root = run(Rewrite.DROP_DEPENDENT_KEYS, root, node -> DerivedKeys.apply(node, columns));
        root = run(Rewrite.DROP_DEPENDENT_KEYS, root, node -> DependentKeys.apply(node, columns));
        root = run(Rewrite.IMPLY_FILTERS, root, RangeConditions::apply);
        SharingChoice sharing = new SharingChoice(root, estimator);
        return Lowering.lower(
                root, relation.fields(), columns, use -> isOn(Rewrite.SHARE_AGGREGATES) && sharing.shares(use));
    }

    /** A correlated shared plan waits for the join that supplies its outer columns. */
    private Node decorrelate(Node root) {
        for (SharedPlan shared : Nodes.filter(SharedPlan.within(root), plan -> !plan.isCorrelated())) {
            shared.rewrite(body -> DomainPushdown.apply(body, columns));
        }
        return DomainPushdown.apply(root, columns);
    }

    private Node chooseByCost(Node node, BitSet needed, Estimator estimator) {
        Node ordered = isOn(Rewrite.ORDER_JOINS) ? new JoinOrder(columns, estimator).apply(node, needed) : node;
        Node windowed = isOn(Rewrite.WINDOW_SELF_JOINS) ? SelfJoins.apply(ordered, columns, estimator) : ordered;
        return isOn(Rewrite.AGGREGATE_EARLY) ? EarlyAggregation.apply(windowed, columns, estimator) : windowed;
    }

    private Node run(Rewrite rewrite, Node root, UnaryOperator<Node> pass) {
        return isOn(rewrite) ? run(root, pass) : root;
    }

    /** Runs a pass over the query and the plans that it shares. */
    private static Node run(Node root, UnaryOperator<Node> pass) {
        Checkpoint.check();
        for (SharedPlan shared : SharedPlan.within(root)) {
            shared.rewrite(pass);
        }
        return pass.apply(root);
    }

    private boolean isOn(Rewrite rewrite) {
        return !disabled.contains(rewrite);
    }
}

package dev.tufa.planner.order;

import dev.tufa.exec.pipeline.Checkpoint;
import dev.tufa.exec.plan.Expr;
import dev.tufa.exec.plan.JoinKind;
import dev.tufa.planner.estimate.Costs;
import dev.tufa.planner.estimate.Estimate;
import dev.tufa.planner.estimate.Estimator;
import dev.tufa.planner.estimate.JoinEstimates;
import dev.tufa.planner.estimate.Spread;
import dev.tufa.planner.logical.Equality;
import dev.tufa.planner.logical.Node;
import dev.tufa.planner.logical.Nodes;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Joins two subplans the cheaper way round. */
final class Joiner {
    private final Links links;

    Joiner(Links links) {
        this.links = links;
    }

    /**
     * Returns the join of two sets that {@link Links#canJoin}.
     *
     * @param rival another plan for the same relations, which is returned if it is no dearer
     */
    Subplan join(Subplan first, Subplan second, @Nullable Subplan rival) {
        Checkpoint.check();
        if (links.attachment(first.relations()) != null) {
            return join(second, first, rival);
        }
        List<Expr> between = links.between(first.relations(), second.relations());
        Node.Join attachment = links.attachment(second.relations());
        Node.Join join = attachment == null
                ? Node.Join.of(JoinKind.INNER, first.node(), second.node(), between)
                : attachment.with(first.node(), second.node(), attachment.conditions());
        List<Expr> after = attachment == null ? List.of() : between;
        // All plans for a set share one estimate, so that none wins by being misjudged.
        Estimate estimate = rival != null
                ? rival.estimate()
                : Estimator.filtered(JoinEstimates.of(join, first.estimate(), second.estimate()), after);
        List<Equality> keys = Equality.among(
                join.conditions(), first.estimate().columns(), second.estimate().columns());
        Subplan best = cheaper(new Step(join, after, first, second, keys, estimate), rival);
        if (join.kind().isMark()) {
            return best;
        }
        return cheaper(new Step(join.flip(), after, second, first, Nodes.map(keys, Equality::flip), estimate), best);
    }

    private record Step(
            Node.Join join, List<Expr> after, Subplan probe, Subplan build, List<Equality> keys, Estimate estimate) {}

    private Subplan cheaper(Step step, @Nullable Subplan rival) {
        Subplan probe = step.probe;
        Subplan build = step.build;
        double buildRows = build.estimate().rows();
        List<Expr> buildKeys = Nodes.map(step.keys, Equality::right);
        double building = buildRows * (Costs.build(build.estimate(), buildKeys) + build.width());
        if (rival != null && build.cost() + building >= rival.cost()) {
            return rival;
        }
        List<Work.KeyFilter> filters = filters(step);
        double perProbe = step.keys.isEmpty() ? buildRows * Costs.PAIR : Costs.probe(build.estimate(), buildKeys);
        double probing = probe.estimate().rows() * Work.fraction(probe.relations(), filters) * perProbe;
        double emitting = step.estimate.rows() * Costs.ROW;
        double cost = probe.work().total(filters) + build.cost() + building + probing + emitting;
        if (rival != null && cost >= rival.cost()) {
            return rival;
        }
        long relations = probe.relations() | build.relations();
        Work work = probe.work()
                .filtered(filters)
                .plus(build.work())
                .plus(build.relations(), building)
                .plus(probe.relations(), probing)
                .plus(relations, emitting);
        return new Subplan(relations, Node.Filter.of(step.join, step.after), step.estimate, width(step), work, cost);
    }

    private static double width(Step step) {
        JoinKind kind = step.join.kind();
        if (kind.emitsPairs()) {
            return step.probe.width() + step.build.width();
        }
        return kind == JoinKind.RIGHT_SEMI || kind == JoinKind.RIGHT_ANTI ? step.build.width() : step.probe.width();
    }

    private List<Work.KeyFilter> filters(Step step) {
        if (step.join.kind().keepsUnmatchedLeft()) {
            return List.of();
        }
        List<Work.KeyFilter> filters = new ArrayList<>();
        for (Equality key : step.keys) {
            Spread probed = step.probe.estimate().spread(key.left());
            double fraction = probed.fractionIn(step.build.estimate().spread(key.right()));
            filters.add(new Work.KeyFilter(links.reachedBy(key.left(), step.probe.relations()), fraction));
        }
        return filters;
    }
}

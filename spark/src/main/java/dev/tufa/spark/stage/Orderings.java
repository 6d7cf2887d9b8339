package dev.tufa.spark.stage;

import dev.tufa.exec.expression.Bindings;
import dev.tufa.exec.plan.Expr;
import dev.tufa.exec.plan.PlanNode;
import dev.tufa.exec.plan.SortKey;
import dev.tufa.exec.query.Limiter;
import dev.tufa.exec.type.Type;
import dev.tufa.spark.task.Router;
import java.util.List;
import java.util.function.UnaryOperator;

/** Places sorts and limits. */
record Orderings(Cutter cutter, Stages stages, Scans scans) {
    private static final int SAMPLED_ROWS_PER_RANGE = 200;

    /** The driver sorts this many rows of each task at most. A longer top-N is a whole sort. */
    private static final long MOST_TOP_ROWS = 100_000;

    Fragment sort(PlanNode.Sort sort) {
        Fragment input = cutter.cut(sort.input());
        if (input.tasks() <= 1) {
            return input.then(sort);
        }
        Stage kept = stages.keep(input);
        return (stages.isSmall(kept)
                        ? stages.whole(kept)
                        : stages.intoRanges(stages.inPlace(kept), sort.keys(), sample(kept, sort.keys())))
                .then(sort);
    }

    private Fragment sample(Stage kept, List<SortKey> keys) {
        double percent = 100.0
                * SAMPLED_ROWS_PER_RANGE
                * stages.parts()
                / stages.measure(kept).rows();
        Fragment all =
                stages.inPlace(kept).select(keys.stream().map(SortKey::column).toList());
        Fragment some = stages.gather(all.then(new PlanNode.Sample(
                (PlanNode.Scan) all.plan(),
                new Expr.Literal(Math.min(100, percent), Type.DOUBLE),
                new Expr.Literal(0.0, Type.DOUBLE))));
        return some.then(new PlanNode.Sort(some.plan(), Router.leading(keys)));
    }

    /** Each task keeps the rows that could be among the first, and the driver chooses. */
    Fragment limit(PlanNode.Limit given) {
        PlanNode.Limit limit =
                new PlanNode.Limit(given.input(), scans.evaluate(given.offset()), scans.evaluate(given.limit()));
        Limiter.Bounds bounds = Limiter.Bounds.of(limit, Bindings.NONE);
        if (bounds.limit() == 0) {
            return Fragment.empty(limit.types());
        }
        PlanNode first = new PlanNode.Limit(
                limit.input(), new Expr.Literal(0L, Type.BIGINT), new Expr.Literal(bounds.end(), Type.BIGINT));
        if (limit.input() instanceof PlanNode.Sort sort && bounds.end() <= MOST_TOP_ROWS) {
            Fragment input = cutter.cut(sort.input());
            return (input.isInDriver() ? input : stages.gather(input.then(sort).then(first)))
                    .then(sort)
                    .then(limit);
        }
        return firstRows(limit.input(), rows -> stages.gatherOnDemand(rows.then(first)))
                .then(limit);
    }

    /**
     * Cuts a node of which the driver may need only the first rows. Each input of a union comes to it apart, since one
     * may be endless or never be read.
     *
     * @param above adds the operators up to the limit, and brings their rows to the driver
     */
    private Fragment firstRows(PlanNode node, UnaryOperator<Fragment> above) {
        if (!cutter.mayRunInTasks(node)) {
            return above.apply(cutter.cut(node));
        } else if (node instanceof PlanNode.UnionAll union) {
            List<Fragment> inputs = union.inputs().stream()
                    .map(input -> firstRows(input, rows -> above.apply(rows.then(union))))
                    .toList();
            return Fragment.over(
                    new PlanNode.UnionAll(List.of(), inputs.get(0).plan().types()), inputs);
        } else if (node instanceof PlanNode.Project || node instanceof PlanNode.Filter) {
            PlanNode input = ((PlanNode.Unary) node).input();
            UnaryOperator<Fragment> next =
                    rows -> above.apply((Nodes.needsDriver(node) ? stages.gatherOnDemand(rows) : rows).then(node));
            return input instanceof PlanNode.Scan ? next.apply(cutter.cutInput(node, input)) : firstRows(input, next);
        }
        return above.apply(cutter.cut(node));
    }
}

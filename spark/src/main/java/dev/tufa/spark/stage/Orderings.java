package dev.tufa.spark.stage;

import dev.tufa.exec.expression.Bindings;
import dev.tufa.exec.plan.Expr;
import dev.tufa.exec.plan.PlanNode;
import dev.tufa.exec.plan.SortKey;
import dev.tufa.exec.query.Limiter;
import dev.tufa.exec.type.Type;
import dev.tufa.spark.task.Router;
import java.util.List;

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
        Fragment input = cutter.cut(limit.input());
        return (input.isInDriver() ? input : stages.gatherOnDemand(input.then(first))).then(limit);
    }
}

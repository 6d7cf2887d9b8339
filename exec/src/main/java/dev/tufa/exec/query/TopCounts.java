package dev.tufa.exec.query;

import dev.tufa.exec.aggregate.LargestGroups;
import dev.tufa.exec.expression.Effects;
import dev.tufa.exec.pipeline.Steps;
import dev.tufa.exec.plan.AggregateCall;
import dev.tufa.exec.plan.AggregateFunction;
import dev.tufa.exec.plan.PlanNode;
import dev.tufa.exec.plan.SortKey;
import dev.tufa.exec.table.TableResolver;
import org.jspecify.annotations.Nullable;

/**
 * A grouping below a top-N that wants its highest counts, over an input that can be read again; see {@link LargestGroups}.
 *
 * @param call the COUNT that is the first sort key
 */
record TopCounts(int call, int wanted) {
    /** More groups than this cannot all stand out in a sample. */
    private static final int MOST_WANTED = 4096;

    /** A smaller table has few enough groups for the processor's caches. */
    private static final int FEWEST_SEGMENTS = 8;

    /** Returns the grouping below a sort of which the first rows are wanted, or null if there is no such. */
    static @Nullable TopCounts below(PlanNode.Sort sort, long wanted, TableResolver tables, int segmentRows) {
        SortKey key = sort.keys().get(0);
        PlanNode node = sort.input();
        int column = key.column();
        while (column >= 0 && node instanceof PlanNode.Project project) {
            column = Steps.sourceColumns(project.expressions()).get(column);
            node = project.input();
        }
        if (!key.descending() || wanted > MOST_WANTED || !(node instanceof PlanNode.Aggregate aggregate)) {
            return null;
        }
        int call = column - aggregate.keys().size();
        if (call < 0
                || aggregate.keys().isEmpty()
                || !countsRows(aggregate.calls().get(call))) {
            return null;
        }
        long rows = Scans.storedRows(aggregate.input(), tables, expr -> !Effects.isVolatile(expr));
        boolean fits = rows >= (long) FEWEST_SEGMENTS * segmentRows && rows <= Integer.MAX_VALUE;
        return fits ? new TopCounts(call, (int) wanted) : null;
    }

    /** Whether a call never exceeds its group's rows, and is likely to come near them. */
    private static boolean countsRows(AggregateCall call) {
        return call.function() == AggregateFunction.COUNT && call.filter() == AggregateCall.NO_FILTER;
    }
}

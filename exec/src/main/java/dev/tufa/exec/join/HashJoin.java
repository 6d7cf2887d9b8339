package dev.tufa.exec.join;

import com.google.common.collect.Lists;
import dev.tufa.exec.aggregate.Aggregation;
import dev.tufa.exec.buffer.Partitions;
import dev.tufa.exec.pipeline.Context;
import dev.tufa.exec.pipeline.Flow;
import dev.tufa.exec.pipeline.Steps;
import dev.tufa.exec.plan.Expr;
import dev.tufa.exec.plan.PlanNode;
import dev.tufa.exec.table.Split;
import dev.tufa.exec.type.Type;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Runs a join node: on one table if its right input fits in memory, and otherwise a part at a time. */
public final class HashJoin {
    /** A part that keeps all but one in this many of the rows is mostly one key, which no further hashing divides. */
    private static final int LEAST_SHRINKAGE = 16;

    private final Context context;
    private final JoinShape shape;

    /** Opens the left input, after the right one has been read. */
    public interface LeftInput {
        /** Takes filters by left column. Rows that fail one have no effect on the join, and may be left out. */
        Flow open(List<Map.Entry<Integer, Supplier<KeyFilter>>> filters);

        /** Returns the rows of the largest table that a filter on a column would reach, if that is sorted on it; or 0. */
        default long sortedRows(int column) {
            return 0;
        }
    }

    private HashJoin(Context context, JoinShape shape) {
        this.context = context;
        this.shape = shape;
    }

    public static Flow run(Context context, PlanNode.Join node, LeftInput left, Flow right) {
        JoinShape shape = JoinShape.of(node);
        List<Type> types = node.right().types();
        List<Expr> used =
                Lists.transform(shape.buildColumns(), column -> new Expr.ColumnRef(column, types.get(column)));
        Flow build = used.size() == types.size() ? right : Steps.project(context, right, List.copyOf(used));
        return new HashJoin(context, shape).join(left, build, 0, null);
    }

    /** {@code whole} is the join that these rows are a part of, if they are. */
    private Flow join(LeftInput left, Flow right, int level, @Nullable TableJoin whole) {
        AtomicBoolean spilling = new AtomicBoolean();
        List<BuildSink> sinks = context.drain(right, () -> new BuildSink(context, shape, level, spilling));
        long rowCount = 0;
        boolean hasNull = false;
        for (BuildSink sink : sinks) {
            rowCount += sink.rowCount();
            hasNull |= sink.hasNullKey();
        }
        if (rowCount == 0 && !shape.kind().keepsUnmatchedLeft()) {
            return Flow.empty();
        }
        TableJoin join =
                whole != null ? whole : new TableJoin(context, shape, new Probe.InList(rowCount == 0, hasNull));
        if (!spilling.get()) {
            return join.run(Lists.transform(sinks, BuildSink::held), left, null);
        }
        List<Partitions> build = sinks.stream().map(BuildSink::partitions).toList();
        List<Partitions> probe = divideLeft(left, sinks, level);
        long shrunkRows = rowCount - rowCount / LEAST_SHRINKAGE;
        return new SpilledJoin(join, probe, build).run(part -> {
            boolean shrank = Partitions.rowCount(build, part) < shrunkRows;
            return joinPart(join, Partitions.splits(probe, part), Partitions.splits(build, part), level, shrank);
        });
    }

    private List<Partitions> divideLeft(LeftInput left, List<BuildSink> right, int level) {
        try (SpilledFilters filters = new SpilledFilters(context, shape, right)) {
            return context.drain(
                    left.open(level == 0 ? filters.list() : List.of()),
                    () -> shape.partitions(context, shape.probeSchema(), shape.probeKeys(), level));
        }
    }

    private Flow joinPart(TableJoin join, List<Split> left, List<Split> right, int level, boolean shrank) {
        boolean lastLevel = level + 1 == Partitions.LEVELS || context.tuning().forceSpill();
        if (right.isEmpty() || (shrank && !lastLevel)) {
            return join(filters -> Flow.of(left), Flow.of(right), level + 1, join);
        }
        if (!shrank && !lastLevel && shape.asksOnlyForKeys()) {
            Flow keys = Aggregation.distinct(
                    context, Flow.of(right), shape.buildSchema().types());
            return join(filters -> Flow.of(left), keys, level + 1, join);
        }
        return BlockJoin.run(join, left, right);
    }
}

package dev.tufa.exec.join;

import com.google.common.base.Suppliers;
import com.google.common.collect.Lists;
import dev.tufa.exec.aggregate.Aggregation;
import dev.tufa.exec.buffer.Partitions;
import dev.tufa.exec.pipeline.Context;
import dev.tufa.exec.pipeline.Flow;
import dev.tufa.exec.pipeline.Slicer;
import dev.tufa.exec.pipeline.Steps;
import dev.tufa.exec.plan.Expr;
import dev.tufa.exec.plan.JoinKey;
import dev.tufa.exec.plan.JoinKind;
import dev.tufa.exec.plan.PlanNode;
import dev.tufa.exec.table.Split;
import dev.tufa.exec.type.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.IntPredicate;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Runs a join node. */
public final class HashJoin {
    private final Context context;
    private final JoinShape shape;

    /** Opens the left input, after the right one has been read. */
    public interface LeftInput {
        /** Takes filters by left column. Rows that fail one have no effect on the join, and may be left out. */
        Flow open(List<Map.Entry<Integer, Supplier<KeyFilter>>> filters);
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
        Division division = node.keys().isEmpty() ? Division.withoutKeys(shape) : Division.BY_KEY;
        return new HashJoin(context, shape).join(left, build, 0, division, null);
    }

    private Flow join(LeftInput left, Flow right, int level, Division division, Probe.@Nullable InList known) {
        AtomicBoolean spilling = new AtomicBoolean();
        List<BuildSink> sinks = context.drain(right, () -> new BuildSink(context, shape, level, division, spilling));
        long rowCount = sinks.stream().mapToLong(BuildSink::rowCount).sum();
        if (rowCount == 0 && !shape.kind().keepsUnmatchedLeft()) {
            return Flow.empty();
        }
        Probe.InList inList = known != null
                ? known
                : new Probe.InList(rowCount == 0, sinks.stream().anyMatch(BuildSink::hasNullKey));
        if (spilling.get()) {
            List<Partitions> build = sinks.stream().map(BuildSink::partitions).toList();
            return joinByPartition(left.open(List.of()), build, level, division, inList);
        }
        JoinTable table = new JoinTable(context, shape, sinks);
        BuildMatches matches = new BuildMatches(context, shape, table);
        RangeIndex index = RangeIndex.of(context, shape, table);
        Flow input = left.open(filters(table));
        Flow output = input.then(() -> new Probe(context, shape, table, index, matches, inList));
        if (shape.kind().emitsPairs()
                && shape.outputSchema().types().stream()
                        .anyMatch(type -> type.kind().isBytes())) {
            output = output.then(Slicer::new);
        }
        output = shape.tracksBuildMatches()
                ? output.followedBy(matches::remainder)
                : output.clusteredOn(clustered(input));
        return output.afterwards(table::release);
    }

    private List<Map.Entry<Integer, Supplier<KeyFilter>>> filters(JoinTable table) {
        List<Map.Entry<Integer, Supplier<KeyFilter>>> filters = new ArrayList<>();
        for (int i = 0; i < shape.keys().size() && !shape.kind().keepsUnmatchedLeft(); i++) {
            int index = i;
            JoinKey key = shape.keys().get(index);
            if (!table.matchesNull(index)) {
                Supplier<KeyFilter> filter =
                        Suppliers.memoize(() -> context.timed(() -> new KeyFilter(context, table, index, key.right())));
                filters.add(Map.entry(key.left(), filter));
            }
        }
        return filters;
    }

    /** A probe keeps the order of the left rows, unless it emits the unmatched ones apart from the pairs. */
    private IntPredicate clustered(Flow input) {
        if (shape.kind() == JoinKind.LEFT) {
            return column -> false;
        }
        List<Integer> sources = new ArrayList<>();
        for (int column : shape.outputs()) {
            int key = shape.buildKeys().indexOf(column - shape.probeWidth());
            sources.add(
                    column < shape.probeWidth()
                            ? column
                            : key < 0 ? -1 : shape.probeKeys().get(key));
        }
        return input.clusteredAmong(sources);
    }

    private Flow joinByPartition(Flow left, List<Partitions> build, int level, Division division, Probe.InList inList) {
        List<Partitions> probe = context.drain(
                left, () -> division.partitions(context, shape, shape.probeSchema(), shape.probeKeys(), level));
        List<Split> wholeProbe = new ArrayList<>();
        long buildRows = 0;
        for (int part = 0; part < Partitions.COUNT; part++) {
            wholeProbe.addAll(Partitions.splits(probe, part));
            buildRows += Partitions.rowCount(build, part);
        }
        List<Supplier<Flow>> parts = new ArrayList<>();
        for (int part = 0; part < Partitions.COUNT; part++) {
            List<Split> leftRows = division == Division.BY_KEY ? Partitions.splits(probe, part) : wholeProbe;
            Flow rightRows = Flow.of(Partitions.splits(build, part));
            // A part that did not shrink most likely holds one key, which no further hashing would divide.
            boolean oneKey = Partitions.rowCount(build, part) == buildRows;
            boolean last = level + 1 == Partitions.LEVELS || context.tuning().forceSpill();
            Division next = last ? Division.NONE : oneKey ? Division.withoutKeys(shape) : division;
            parts.add(() -> join(
                    filters -> Flow.of(leftRows),
                    oneKey ? withoutNeedlessRepeats(rightRows) : rightRows,
                    level + 1,
                    next,
                    inList));
        }
        return Flow.concat(parts);
    }

    /** A join that only asks whether a key is there needs it once. */
    private Flow withoutNeedlessRepeats(Flow right) {
        if (shape.residual() != null || shape.kind().emitsPairs() || shape.tracksBuildMatches()) {
            return right;
        }
        PlanNode rows = new PlanNode.Values(shape.buildSchema().types(), List.of());
        List<Integer> all = IntStream.range(0, rows.types().size()).boxed().toList();
        return Aggregation.run(context, right, new PlanNode.Aggregate(rows, all, List.of()));
    }
}

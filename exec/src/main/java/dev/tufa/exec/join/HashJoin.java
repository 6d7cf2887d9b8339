package dev.tufa.exec.join;

import com.google.common.collect.Lists;
import dev.tufa.exec.buffer.Partitions;
import dev.tufa.exec.pipeline.Context;
import dev.tufa.exec.pipeline.Flow;
import dev.tufa.exec.pipeline.Steps;
import dev.tufa.exec.plan.Expr;
import dev.tufa.exec.plan.JoinKey;
import dev.tufa.exec.plan.JoinKind;
import dev.tufa.exec.plan.PlanNode;
import dev.tufa.exec.type.Type;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Supplier;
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
        return new HashJoin(context, shape).join(left, build, 0, !node.keys().isEmpty(), null);
    }

    private Flow join(LeftInput left, Flow right, int level, boolean maySpill, Probe.@Nullable InList known) {
        AtomicBoolean spilling = new AtomicBoolean();
        List<BuildSink> sinks = context.drain(right, () -> new BuildSink(context, shape, level, maySpill, spilling));
        long rowCount = sinks.stream().mapToLong(BuildSink::rowCount).sum();
        if (rowCount == 0 && !shape.kind().keepsUnmatchedLeft()) {
            return Flow.empty();
        }
        Probe.InList inList = known != null
                ? known
                : new Probe.InList(rowCount == 0, sinks.stream().anyMatch(BuildSink::hasNullKey));
        if (spilling.get()) {
            List<Partitions> build = sinks.stream().map(BuildSink::partitions).toList();
            return joinByPartition(left.open(List.of()), build, rowCount, level, inList);
        }
        JoinTable table = new JoinTable(context, shape, sinks);
        BuildMatches matches = new BuildMatches(context, shape, table);
        Flow input = left.open(filters(table));
        Flow output = input.then(() -> new Probe(context, shape, table, matches, inList));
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
                Supplier<KeyFilter> filter = com.google.common.base.Suppliers.memoize(
                        () -> context.timed(() -> new KeyFilter(context, table, index, key.right())));
                filters.add(Map.entry(key.left(), filter));
            }
        }
        return filters;
    }

    /** A probe keeps the order of the left rows, unless it emits the unmatched ones apart from the pairs. */
    private BitSet clustered(Flow input) {
        if (shape.kind() == JoinKind.LEFT) {
            return new BitSet();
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

    private Flow joinByPartition(Flow left, List<Partitions> build, long buildRows, int level, Probe.InList inList) {
        List<Partitions> probe = context.drain(left, () -> {
            Partitions partitions = new Partitions(context, shape.probeSchema(), shape.probeKeys(), level);
            partitions.spill();
            return partitions;
        });
        List<Supplier<Flow>> parts = new ArrayList<>();
        for (int i = 0; i < Partitions.COUNT; i++) {
            int part = i;
            // A part that did not shrink holds one key, which no further division would help.
            boolean maySpill = level + 1 < Partitions.LEVELS
                    && Partitions.rowCount(build, part) < buildRows
                    && !context.tuning().forceSpill();
            LeftInput rows = filters -> Flow.of(Partitions.splits(probe, part));
            parts.add(() -> join(rows, Flow.of(Partitions.splits(build, part)), level + 1, maySpill, inList));
        }
        return Flow.concat(parts);
    }
}

package dev.tufa.exec.window;

import com.google.common.collect.Lists;
import dev.tufa.exec.column.Column;
import dev.tufa.exec.column.MaterializedBatch;
import dev.tufa.exec.memory.Reservation;
import dev.tufa.exec.pipeline.Context;
import dev.tufa.exec.pipeline.Tasks;
import dev.tufa.exec.plan.AggregateCall;
import dev.tufa.exec.plan.PlanNode;
import dev.tufa.exec.plan.SortKey;
import dev.tufa.exec.plan.WindowCall;
import dev.tufa.exec.span.KeptRows;
import dev.tufa.exec.span.Marks;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Whole partitions in sorted order, in memory or on disk, and what their calls share, each found when first needed. */
final class Chunk {
    private final Context context;
    private final Reservation reservation;
    private final PlanNode.Window node;
    private final MaterializedBatch rows;
    private final Tasks tasks;
    private final Marks partitionStarts;
    private final Map<List<Integer>, KeptRows> keptRows = new ConcurrentHashMap<>();
    private @Nullable Marks peerStarts;

    Chunk(Context context, Reservation reservation, PlanNode.Window node, MaterializedBatch rows, Tasks tasks) {
        this.tasks = tasks;
        this.context = context;
        this.reservation = reservation;
        this.node = node;
        this.rows = rows;
        this.partitionStarts = Marks.ofRunStarts(context, reservation, rows, node.partitionKeys(), null, tasks);
    }

    /** Finds now whatever the calls will need, so that any number of threads may then read the chunk. */
    Chunk prepared() {
        for (WindowCall call : node.calls()) {
            boolean needsPeers = switch (call.operation()) {
                case ROW_NUMBER, NTILE, LAG, LEAD -> false;
                case RANK, DENSE_RANK, PERCENT_RANK, CUME_DIST -> true;
                case FIRST_VALUE, LAST_VALUE, NTH_VALUE, AGGREGATE -> Framing.needsPeers(call.frame());
            };
            if (needsPeers) {
                peerStarts();
            }
            if (call.ignoreNulls()) {
                kept(call);
            }
        }
        return this;
    }

    int rowCount() {
        return rows.rowCount();
    }

    Column column(int index) {
        return rows.column(index);
    }

    Column argument(WindowCall call, int index) {
        return column(call.arguments().get(index));
    }

    Marks partitionStarts() {
        return partitionStarts;
    }

    /** Returns the first row of each run that ties in the partition and order keys. */
    Marks peerStarts() {
        if (peerStarts == null) {
            List<Integer> keys = Lists.transform(node.orderKeys(), SortKey::column);
            peerStarts = keys.isEmpty()
                    ? partitionStarts
                    : Marks.ofRunStarts(context, reservation, rows, keys, partitionStarts, tasks);
        }
        return peerStarts;
    }

    /** Returns the rows whose value a call may return. */
    KeptRows kept(WindowCall call) {
        return keptRows.computeIfAbsent(
                call.arguments().subList(0, call.ignoreNulls() ? 1 : 0),
                required -> new KeptRows(context, reservation, rows, required, AggregateCall.NO_FILTER));
    }
}

package dev.tufa.exec.aggregate;

import dev.tufa.exec.buffer.Partitions;
import dev.tufa.exec.column.MaterializedBatch;
import dev.tufa.exec.memory.HeapSizes;
import dev.tufa.exec.memory.Reservation;
import dev.tufa.exec.memory.Workspace;
import dev.tufa.exec.pipeline.Context;
import dev.tufa.exec.pipeline.Slicer;
import dev.tufa.exec.table.BatchReader;
import dev.tufa.exec.table.Sink;
import dev.tufa.exec.table.Split;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Fills one worker's group table, and empties it into partitions when it outgrows the cache or its memory. */
final class GroupSink implements Sink {
    /** Beyond this, nearly every probe misses the processor's caches, and merging by partitions is cheaper. */
    private static final int MAX_INPUT_GROUPS = 1 << 19;

    private static final int TRIAL_GROUPS = 1 << 14;
    private static final long SLOT_BYTES_PER_GROUP = 64;
    private static final long MAX_CACHE_CELLS = 1 << 21;

    private final Context context;
    private final Grouping grouping;
    /** 0 for the aggregate's input; one more for each time that its states have been partitioned. */
    private final int level;

    private final Reservation reservation;
    private final Workspace workspace;
    private GroupTable table;
    private long rowsInTable;
    private @Nullable Partitions partitions;

    GroupSink(Context context, Grouping grouping, int level) {
        this.context = context;
        this.grouping = grouping;
        this.level = level;
        this.reservation = context.reserve();
        this.workspace = context.workspace().part();
        this.table = newTable();
    }

    private GroupTable newTable() {
        // A partition holds a thin sample of each range, and few rows for each key, so a cache would not pay.
        long affordable = context.memoryLimitBytes() / context.threads() / 256;
        return new GroupTable(
                grouping, level == 0 ? Math.min(MAX_CACHE_CELLS, affordable) : 0, workspace, context.bindings());
    }

    @Override
    public void accept(MaterializedBatch batch) {
        if (level == 0) {
            table.add(batch);
        } else {
            table.merge(batch);
        }
        rowsInTable += batch.rowCount();
        // Arrays double when they grow, so ask for the room before they do.
        long needed = 2 * table.memorySize();
        if (!canOverflow() || !Partitions.isWorthDividing(context, level, needed)) {
            reservation.resize(needed);
        } else if (!reservation.tryResize(needed)) {
            overflow().spill();
        } else if (needed > HeapSizes.MAX_SAFE_ARRAY_BYTES) {
            overflow();
        } else if (level == 0 && !table.isDense() && hasStoppedPaying()) {
            writeStates();
            table.clear();
            rowsInTable = 0;
        }
    }

    /** If hardly any key has come twice yet, there are far more groups than a table that fits the caches could hold. */
    private boolean hasStoppedPaying() {
        return table.size() >= MAX_INPUT_GROUPS
                || (table.size() >= TRIAL_GROUPS && rowsInTable - table.size() < table.size() / 50);
    }

    /** Makes room for so many groups at once, if the memory is there. */
    void expect(long groups) {
        if (groups <= MAX_INPUT_GROUPS && reservation.tryResize(SLOT_BYTES_PER_GROUP * groups)) {
            table.makeRoom(groups + context.tuning().batchRows());
        }
    }

    private boolean canOverflow() {
        boolean forcedAlready = level > 0 && context.tuning().forceSpill();
        return !grouping.keys().isEmpty() && level < Partitions.LEVELS && !forcedAlready;
    }

    /** Moves all groups to the partitions, and gives back the table's memory. */
    Partitions overflow() {
        Partitions target = writeStates();
        release();
        return target;
    }

    private Partitions writeStates() {
        if (partitions == null) {
            partitions = new Partitions(context, table.stateSchema(), grouping.leadingKeys(), level);
        }
        table.writeStates(groupsPerBatch(context.tuning().segmentRows() / 4 + 1), partitions::accept);
        return partitions;
    }

    private int groupsPerBatch(int most) {
        return Slicer.rowsThatFit(table.memorySize() / Math.max(1, table.size()), most);
    }

    boolean hasOverflowed() {
        return partitions != null;
    }

    boolean isDense() {
        return table.isDense();
    }

    int groupCount() {
        return table.size();
    }

    /** Takes over the groups of another sink. Neither may have overflowed. */
    void absorb(GroupSink other) {
        other.table.writeStates(other.groupsPerBatch(context.tuning().batchRows()), table::merge);
        other.release();
        reservation.resize(table.memorySize());
    }

    /** Returns the table's results, in morsels that different workers may take. */
    List<Split> results() {
        int step = groupsPerBatch(context.tuning().batchRows());
        List<Split> splits = new ArrayList<>();
        for (int from = 0; from < table.size(); from += step) {
            int start = from;
            int count = Math.min(step, table.size() - from);
            splits.add(Split.of(count, () -> BatchReader.of(() -> results(start, count))));
        }
        return splits;
    }

    private synchronized MaterializedBatch results(int from, int count) {
        return context.materialize(table.results(from, count));
    }

    void release() {
        workspace.close();
        table = newTable();
        rowsInTable = 0;
        reservation.close();
    }
}

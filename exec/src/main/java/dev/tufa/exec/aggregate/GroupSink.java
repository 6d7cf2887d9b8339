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

/**
 * Fills one worker's group table. When that outgrows the caches it is emptied into runs, and when memory is short, into
 * partitions, which can spill.
 */
final class GroupSink implements Sink {
    private static final int MAX_EXPECTED_GROUPS = 1 << 19;
    /** The text of a run. Arrays are lent in powers of two, and this leaves room for one more batch in 4 MB. */
    private static final long RUN_BYTES = 3_700_000;

    /** In a small heap, a table of more text would be given up, and grown again, before each run was full. */
    private static final long PARTITIONED_RUN_BYTES = Math.min(RUN_BYTES, HeapSizes.MAX_SAFE_ARRAY_BYTES / 20);

    private static final long SLOT_BYTES_PER_GROUP = 64;

    private final Context context;
    private final Grouping grouping;
    /** 0 for the aggregate's input; one more for each time that its states have been partitioned. */
    private final int level;

    private final Reservation reservation;
    private final Workspace workspace;
    /** Made when it is first needed, as a released sink is rarely used again. */
    private @Nullable GroupTable table;

    private final Intake intake = new Intake();
    private @Nullable StateRuns runs;
    private @Nullable Partitions partitions;

    GroupSink(Context context, Grouping grouping, int level) {
        this.context = context;
        this.grouping = grouping;
        this.level = level;
        this.reservation = context.reserve();
        this.workspace = context.workspace().part();
    }

    private GroupTable table() {
        if (table == null) {
            table = newTable();
        }
        return table;
    }

    private GroupTable newTable() {
        // A partition holds a thin sample of each range, and few rows for each key, so a cache would not pay.
        return level == 0
                ? GroupTable.ofInput(context, grouping, workspace)
                : new GroupTable(grouping, 0, workspace, context.bindings());
    }

    @Override
    public void accept(MaterializedBatch batch) {
        if (intake.looksUp()) {
            table().add(batch);
        } else {
            table().addUngrouped(batch);
        }
        boolean full = intake.isFull(batch.rowCount(), table().size(), runRows());
        if (reserve() && full && !table().isDense() && canOverflow()) {
            if (!tryRuns()) {
                writeStates();
            } else if (runs().isSkewed()) {
                intake.beThrifty();
            }
            intake.emptied(table().size(), table().textBytes() > 0);
            table().clear();
        }
    }

    /** Adds partial states, with the hashes of their keys if those are at hand. */
    void merge(MaterializedBatch states, long @Nullable [] hashes) {
        table().merge(states, hashes);
        reserve();
    }

    /** Returns false if the table had to be given up. */
    private boolean reserve() {
        // Arrays double when they grow, so ask for the room before they do.
        long needed = 2 * table().memorySize();
        if (!canOverflow() || !Partitions.isWorthDividing(context, level, needed)) {
            reservation.resize(needed);
        } else if (!reservation.tryResize(needed)) {
            overflow().spill();
            return false;
        } else if (needed > HeapSizes.MAX_SAFE_ARRAY_BYTES) {
            overflow();
            return false;
        }
        return true;
    }

    private int runRows() {
        long runBytes = partitions == null ? RUN_BYTES : PARTITIONED_RUN_BYTES;
        long fitting = runBytes * table().size() / Math.max(1, table().textBytes());
        return (int) Math.max(1, Math.min(context.splitRows(), fitting));
    }

    /** Copies the table's groups to the runs, unless memory is or has been short. */
    boolean tryRuns() {
        return partitions == null && runs().tryAdd(table(), runRows() + context.batchRows());
    }

    StateRuns runs() {
        if (runs == null) {
            runs = new StateRuns(context);
        }
        return runs;
    }

    /** Makes room for so many groups at once, if the memory is there. */
    void expect(long groups) {
        if (groups <= MAX_EXPECTED_GROUPS
                && reservation.tryResize(Math.max(reservation.bytes(), SLOT_BYTES_PER_GROUP * groups))) {
            table().makeRoom(groups + context.tuning().batchRows());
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
            partitions = new Partitions(context, table().stateSchema(), grouping.leadingKeys(), level);
        }
        intake.beThrifty();
        if (runs != null) {
            runs.moveTo(partitions::accept);
            runs = null;
        }
        table().writeStates(groupsPerBatch(context.tuning().segmentRows() / 4 + 1), partitions::accept);
        return partitions;
    }

    private int groupsPerBatch(int most) {
        return Slicer.rowsThatFit(table().memorySize() / Math.max(1, table().size()), most);
    }

    /** Whether any groups have left the table. */
    boolean hasOverflowed() {
        return partitions != null || runs != null;
    }

    boolean hasPartitions() {
        return partitions != null;
    }

    int level() {
        return level;
    }

    boolean isDense() {
        return table().isDense();
    }

    int groupCount() {
        return table().size();
    }

    /** Takes over the groups of another sink. Neither may have overflowed. */
    void absorb(GroupSink other) {
        other.table()
                .writeStates(other.groupsPerBatch(context.tuning().batchRows()), states -> table().merge(states, null));
        other.release();
        reservation.resize(table().memorySize());
    }

    /** Returns the table's results, in morsels that different workers may take. */
    List<Split> results() {
        int step = groupsPerBatch(context.tuning().batchRows());
        List<Split> splits = new ArrayList<>();
        for (int from = 0; from < table().size(); from += step) {
            int start = from;
            int count = Math.min(step, table().size() - from);
            splits.add(Split.of(count, () -> BatchReader.of(() -> results(start, count))));
        }
        return splits;
    }

    private synchronized MaterializedBatch results(int from, int count) {
        return context.materialize(table().results(from, count));
    }

    /** Returns one batch of results from a group on, which lasts until the next call. */
    MaterializedBatch lendResults(int from) {
        return table().results(from, Math.min(groupsPerBatch(context.batchRows()), table().size() - from));
    }

    /** Forgets the table's groups, and keeps its memory. */
    void clear() {
        table().clear();
    }

    void release() {
        workspace.close();
        table = null;
        intake.restart();
        reservation.close();
    }
}

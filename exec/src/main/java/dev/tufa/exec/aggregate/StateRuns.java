package dev.tufa.exec.aggregate;

import dev.tufa.exec.column.Column;
import dev.tufa.exec.column.CountingSort;
import dev.tufa.exec.column.Gather;
import dev.tufa.exec.column.MaterializedBatch;
import dev.tufa.exec.column.SelectionVector;
import dev.tufa.exec.column.Vector;
import dev.tufa.exec.memory.Owner;
import dev.tufa.exec.memory.Reservation;
import dev.tufa.exec.memory.Workspace;
import dev.tufa.exec.pipeline.Context;
import dev.tufa.exec.type.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The partial states that one worker has moved out of its table, in memory. Each run is ordered by the top bits of its
 * keys' hashes, its bucket. So a few buckets of all runs can be merged in a table that stays in the processor's caches.
 */
final class StateRuns {
    private static final int BUCKET_BITS = 8;
    static final int BUCKETS = 1 << BUCKET_BITS;

    private final Context context;
    private final Reservation reservation;
    private final Workspace workspace;
    private final Owner owner;
    private final Runnable release;
    private final List<Run> runs = new ArrayList<>();
    private final Vector scratch;
    private int[] order = {};
    private int[] buckets = {};

    /**
     * States, and where each bucket starts among them.
     *
     * @param hashes those of the keys, if they cost more to compute than to keep
     */
    @SuppressWarnings("ArrayRecordComponent") // never compared
    private record Run(MaterializedBatch states, @Nullable Vector hashes, int[] starts) {}

    StateRuns(Context context) {
        this.context = context;
        this.reservation = context.reserve();
        this.workspace = context.workspace().part();
        this.owner = new Owner(workspace);
        this.scratch = new Vector(Type.BIGINT, workspace);
        this.release = context.releaseOnce(() -> {
            runs.clear();
            owner.close();
            workspace.close();
            reservation.close();
        });
    }

    /**
     * Copies a table's states, or returns false if the memory is not there. Runs stay until all have been merged, so
     * they leave half of a worker's share to the operators that take the results.
     */
    boolean tryAdd(GroupTable table, int runRows) {
        long held = reservation.bytes();
        long most = held + table.memorySize();
        if (most > context.workerShareBytes() / 2 || !reservation.tryResize(most)) {
            return false;
        }
        for (int from = 0; from < table.size(); from += runRows) {
            context.checkCancelled();
            held += add(table, from, Math.min(runRows, table.size() - from));
        }
        reservation.resize(held);
        return true;
    }

    /** Returns the bytes that the new run takes. */
    private long add(GroupTable table, int from, int count) {
        MaterializedBatch states = table.states(from, count);
        long[] hashes = table.hashes(from, count);
        int[] starts = orderByBucket(hashes, count);
        SelectionVector rows = SelectionVector.borrow(order, count);
        Column[] columns = new Column[states.columnCount()];
        long bytes = (long) Integer.BYTES * starts.length;
        for (int i = 0; i < columns.length; i++) {
            Vector values = states.column(i).read(rows, scratch);
            boolean plainText = values.type().kind().isBytes() && values.dictionary() == null;
            columns[i] = plainText
                    ? values.copyText(workspace)
                    : context.backend().copy(states.schema().type(i), values, owner);
            bytes += columns[i].memorySize();
        }
        Vector kept = null;
        if (table.keepsHashes()) {
            kept = Vector.withRoom(Type.BIGINT, count, workspace);
            Gather.longs(hashes, rows, kept.resetWords(kept.type(), count));
            bytes += kept.memorySize();
        }
        runs.add(new Run(MaterializedBatch.borrowing(states.schema(), columns, count), kept, starts));
        return bytes;
    }

    private int[] orderByBucket(long[] hashes, int count) {
        // The workspace may have given one of the two more room than the other.
        if (order.length < count || buckets.length < count) {
            order = workspace.ints(count);
            buckets = workspace.ints(count);
        }
        int[] ofRows = buckets;
        for (int row = 0; row < count; row++) {
            ofRows[row] = (int) (hashes[row] >>> (Long.SIZE - BUCKET_BITS));
        }
        return CountingSort.order(ofRows, count, BUCKETS, order);
    }

    /** Whether a bucket of the last run has more than its merge can take without holding up the other workers. */
    boolean isSkewed() {
        int[] starts = runs.get(runs.size() - 1).starts();
        int largest = 0;
        for (int bucket = 0; bucket < BUCKETS; bucket++) {
            largest = Math.max(largest, starts[bucket + 1] - starts[bucket]);
        }
        return largest > starts[BUCKETS] / context.threads();
    }

    long rowCount(int bucket) {
        long rows = 0;
        for (Run run : runs) {
            rows += run.starts()[bucket + 1] - run.starts()[bucket];
        }
        return rows;
    }

    /** Lends the states of a range of buckets, each batch with its keys' hashes or null. Threads may share this. */
    void read(int fromBucket, int toBucket, BiConsumer<MaterializedBatch, long @Nullable []> target, Vector hashes) {
        int step = context.batchRows();
        for (Run run : runs) {
            context.checkCancelled();
            for (int from = run.starts()[fromBucket], end = run.starts()[toBucket]; from < end; from += step) {
                SelectionVector rows = SelectionVector.range(from, Math.min(step, end - from));
                target.accept(
                        run.states().select(rows),
                        run.hashes() == null
                                ? null
                                : run.hashes().read(rows, hashes).words());
            }
        }
    }

    /** Lends all states to {@code target}, and then gives back their memory. */
    void moveTo(Consumer<MaterializedBatch> target) {
        for (Run run : runs) {
            context.checkCancelled();
            target.accept(run.states());
        }
        release();
    }

    void release() {
        release.run();
    }
}

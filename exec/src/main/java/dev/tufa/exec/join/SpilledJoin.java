package dev.tufa.exec.join;

import dev.tufa.exec.buffer.Partitions;
import dev.tufa.exec.column.MaterializedBatch;
import dev.tufa.exec.memory.Reservation;
import dev.tufa.exec.pipeline.Context;
import dev.tufa.exec.pipeline.Flow;
import dev.tufa.exec.pipeline.FlowReader;
import dev.tufa.exec.pipeline.Tasks;
import dev.tufa.exec.table.BatchReader;
import dev.tufa.exec.table.Split;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentSkipListSet;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/**
 * Joins the parts of two inputs that were divided alike. A small part is a morsel, which one worker builds and probes
 * without waiting for any other. The rest follow one at a time, each with all workers and all memory.
 */
final class SpilledJoin {
    /** The right rows as they lie on disk, decoded, end to end, and as the backend's columns. */
    private static final int COPIES = 4;

    private final TableJoin join;
    private final Context context;
    private final JoinShape shape;
    private final List<Partitions> left;
    private final List<Partitions> right;
    private final Set<Integer> largeParts = new ConcurrentSkipListSet<>();

    SpilledJoin(TableJoin join, List<Partitions> left, List<Partitions> right) {
        this.join = join;
        this.context = join.context();
        this.shape = join.shape();
        this.left = left;
        this.right = right;
    }

    /** {@code joinLarge} joins a part that is not for one worker. */
    Flow run(IntFunction<Flow> joinLarge) {
        int count = right.get(0).count();
        long allRows = IntStream.range(0, count).mapToLong(this::rowCount).sum();
        List<Split> morsels = new ArrayList<>();
        for (int i = 0; i < count; i++) {
            int part = i;
            if (Partitions.rowCount(left, part) == 0 && !shape.kind().keepsUnmatchedRight()) {
                release(part);
            } else if (isSmall(part, allRows)) {
                morsels.add(Split.of(rowCount(part), () -> open(part)));
            } else {
                largeParts.add(part);
            }
        }
        return Flow.of(morsels)
                .followedBy(() -> Flow.concat(largeParts.stream()
                        .<Supplier<Flow>>map(part -> () -> joinLarge.apply(part).afterwards(() -> release(part)))
                        .toList()));
    }

    private long rowCount(int part) {
        return Partitions.rowCount(left, part) + Partitions.rowCount(right, part);
    }

    /** Whether every worker could hold such a part at once, and none would keep the others waiting. */
    private boolean isSmall(int part, long allRows) {
        if (context.tuning().forceSpill()) {
            // Tests are to take both ways.
            return part % 2 == 1;
        }
        return rowCount(part) <= allRows / context.threads()
                && neededBytes(part) <= context.workerShareBytes() / 2
                && Partitions.valueBytes(right, part) <= BuildRows.mostColumnBytes(shape) / context.threads();
    }

    private long neededBytes(int part) {
        long rows = Partitions.rowCount(right, part);
        return COPIES * Partitions.valueBytes(right, part)
                + BuildRows.indexBytes(shape, rows)
                + RangeIndex.bytesPerRow(shape) * rows;
    }

    private BatchReader open(int part) {
        Reservation reservation = context.reserve();
        if (context.tuning().forceSpill()) {
            reservation.resize(neededBytes(part));
        } else if (!reservation.tryResize(neededBytes(part))) {
            largeParts.add(part);
            return () -> null;
        }
        Flow output =
                join.run(build(part, reservation), filters -> Flow.of(List.of(Partitions.lend(left, part))), null);
        return new FlowReader(context, output.afterwards(() -> release(part)));
    }

    private JoinTable build(int part, Reservation reservation) {
        List<MaterializedBatch> batches = new ArrayList<>();
        try (BatchReader reader = Partitions.lend(right, part).open(context.backend())) {
            for (MaterializedBatch batch = reader.next(); batch != null; batch = reader.next()) {
                batches.add(batch);
                context.checkCancelled();
            }
            return new JoinTable(context, shape, batches, reservation, Tasks.inTurn(context));
        } finally {
            batches.forEach(MaterializedBatch::close);
        }
    }

    private void release(int part) {
        Partitions.release(left, part);
        Partitions.release(right, part);
    }
}

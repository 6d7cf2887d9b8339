package dev.tufa.exec.join;

import dev.tufa.exec.buffer.Partitions;
import dev.tufa.exec.column.MaterializedBatch;
import dev.tufa.exec.column.Vector;
import dev.tufa.exec.pipeline.Context;
import dev.tufa.exec.plan.JoinKind;
import dev.tufa.exec.table.Sink;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/** Gathers one worker's share of a join's right input, in memory or, once any worker is refused, in partitions. */
final class BuildSink implements Sink {
    private final Context context;
    private final JoinShape shape;
    private final int level;
    private final AtomicBoolean spilling;
    private final BuildRows held;
    private final Vector scratch = new Vector();

    /** What is known of each key of the rows in the partitions; null while there are none. */
    private final @Nullable Keys[] spilledKeys;

    private @Nullable Partitions partitions;
    private long rowCount;
    private boolean hasNullKey;

    BuildSink(Context context, JoinShape shape, int level, AtomicBoolean spilling) {
        this.context = context;
        this.shape = shape;
        this.level = level;
        this.spilling = spilling;
        this.held = new BuildRows(context, shape, context.threads());
        this.spilledKeys = new Keys[shape.keys().size()];
    }

    @Override
    public void accept(MaterializedBatch batch) {
        rowCount += batch.rowCount();
        if (shape.kind() == JoinKind.MARK_IN) {
            hasNullKey |= Keys.hasNull(batch.read(shape.keys().get(0).right(), scratch));
        }
        if (spilling.get()) {
            spill(partitions(), batch);
            return;
        }
        held.rows().append(batch);
        if (!Partitions.isWorthDividing(context, level, held.neededBytes())) {
            held.reserve();
        } else if (!held.tryReserve()) {
            spilling.set(true);
            partitions();
        }
    }

    /** Returns the partitions, having moved into them any rows that were in memory. */
    Partitions partitions() {
        if (partitions == null) {
            held.forgoTable();
            partitions = shape.partitions(context, shape.buildSchema(), shape.buildKeys(), level);
            spill(partitions, held.rows().batch());
            held.release();
        }
        return partitions;
    }

    private void spill(Partitions target, MaterializedBatch batch) {
        target.accept(batch);
        for (int key = 0; key < spilledKeys.length && !batch.isEmpty(); key++) {
            Keys more = Keys.of(batch.read(shape.keys().get(key).right(), scratch));
            spilledKeys[key] = spilledKeys[key] == null ? more : spilledKeys[key].plus(more);
        }
    }

    @Override
    public void finish() {
        if (spilling.get()) {
            partitions().finish();
        }
    }

    BuildRows held() {
        return held;
    }

    @Nullable
    Keys spilledKeys(int key) {
        return spilledKeys[key];
    }

    long rowCount() {
        return rowCount;
    }

    boolean hasNullKey() {
        return hasNullKey;
    }
}

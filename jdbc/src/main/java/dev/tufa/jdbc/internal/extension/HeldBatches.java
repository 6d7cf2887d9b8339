package dev.tufa.jdbc.internal.extension;

import dev.tufa.exec.column.MaterializedBatch;
import dev.tufa.exec.memory.Reservation;
import java.util.ArrayList;
import java.util.List;

/** Batches that count in the memory budget until they are let go. Another thread may close them. */
public final class HeldBatches {
    private final Reservation reservation;
    private final List<MaterializedBatch> batches = new ArrayList<>();
    private boolean closed;

    public HeldBatches(Reservation reservation) {
        this.reservation = reservation;
    }

    /** Takes a batch over. */
    public synchronized void add(MaterializedBatch batch) {
        if (closed) {
            batch.close();
        } else {
            batches.add(batch);
            reservation.grow(batch.memorySize());
        }
    }

    /** Returns the batches with holds of their own, which the caller closes. They are none once it is closed. */
    public synchronized List<MaterializedBatch> retainAll() {
        return batches.stream().map(MaterializedBatch::retain).toList();
    }

    public synchronized void clear() {
        batches.forEach(MaterializedBatch::close);
        batches.clear();
        reservation.resize(0);
    }

    public synchronized void close() {
        closed = true;
        clear();
    }
}

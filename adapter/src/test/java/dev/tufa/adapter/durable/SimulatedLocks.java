package dev.tufa.adapter.durable;

import static com.google.common.base.Preconditions.checkState;

import java.util.ArrayList;
import java.util.List;

/** The locks of a {@link SimulatedDisk}, shared by the catalogs that stand for its processes. */
final class SimulatedLocks implements Locks {
    private final List<Long> leases = new ArrayList<>();
    private boolean hasWriter;

    @Override
    public Locks.Lease write() {
        checkState(!hasWriter, "there is a writer already");
        hasWriter = true;
        return () -> hasWriter = false;
    }

    @Override
    public Locks.Lease lease(long generation) {
        leases.add(generation);
        return () -> leases.remove((Long) generation);
    }

    @Override
    public boolean isLeased(long first, long last) {
        return leases.stream().anyMatch(generation -> generation >= first && generation <= last);
    }

    @Override
    public void close() {}
}

package dev.tufa.adapter.catalog;

import java.util.function.Supplier;

/**
 * What makes a catalog outlast its process, or follow the commits of another. All but {@link #read} run under the
 * catalog's write turn, and may use their snapshots only until they return.
 */
public interface Journal extends AutoCloseable {
    /** The journal of an in-memory database. */
    Journal NONE = new Journal() {};

    /** Makes the step from one version to the next last, or throws. Only then is the next one published. */
    default void record(Snapshot previous, Snapshot next) {}

    /** Does the upkeep that is due after a commit. It never fails that commit. */
    default void published(Snapshot latest) {}

    /** Runs CHECKPOINT. */
    default void checkpoint(Snapshot latest) {}

    /** Takes a snapshot, after {@linkplain Catalog#restore restoring} what other processes have committed. */
    default Snapshot read(Supplier<Snapshot> latest) {
        return latest.get();
    }

    /** Lets go of the files, after the catalog has let go of its latest version. */
    @Override
    default void close() {}
}

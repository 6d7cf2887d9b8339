package dev.tufa.adapter.durable;

/** How the processes that have a folder open keep out of each other's way. Thread-safe. */
public interface Locks extends AutoCloseable {
    /** The one file of the folder that belongs to the locks. Nothing else may open it. */
    String FILE_NAME = "tufa.lock";

    /** Takes the sole right to write to the folder, which exists, or throws if another has it. */
    Lease write();

    /** Keeps every writer from deleting the files of a generation. */
    Lease lease(long generation);

    /** Whether some reader holds a lease on a generation from {@code first} to {@code last}, inclusive. */
    boolean isLeased(long first, long last);

    @Override
    void close();

    /** A right that lasts until it is closed. That may happen after the locks are closed, and then does nothing. */
    interface Lease extends AutoCloseable {
        @Override
        void close();
    }
}

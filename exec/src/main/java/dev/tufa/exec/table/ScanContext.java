package dev.tufa.exec.table;

import dev.tufa.exec.column.Backend;
import dev.tufa.exec.memory.Owner;
import dev.tufa.exec.memory.Reservation;
import java.time.ZoneId;
import java.util.function.IntConsumer;

/** What the running query offers a table that it scans. Thread-safe. */
public interface ScanContext {
    /** Returns the backend that splits will be opened with. */
    Backend backend();

    /** Returns the connection's time zone, in which a time without an offset is read as an instant. */
    ZoneId zone();

    /** Returns the number of rows that the engine works on at a time. It cuts larger batches without copying. */
    int batchRows();

    /** Returns a good number of rows for one split. */
    int splitRows();

    /** Returns the most threads that will read splits at once. */
    int threads();

    /** Throws if the query was cancelled or has failed. The engine checks between batches; call it in longer work. */
    void checkCancelled();

    /** Opens an account with the memory budget, for large buffers. It is closed with the query, if not before. */
    Reservation reserve();

    /** Returns an owner that is released when the query ends, after its workers have stopped. */
    Owner owner();

    /** Runs the tasks {@code 0} to {@code count - 1} on the query's workers, and waits for them. */
    void parallel(int count, IntConsumer task);
}

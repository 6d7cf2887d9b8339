package dev.tufa.exec.table;

import dev.tufa.exec.type.Schema;
import java.util.List;

/**
 * Rows that can be scanned in parallel: a stored table, a file, Java objects, a table of another database, or your
 * own. Any number of queries may scan it at once.
 */
public interface Table {
    /** Returns the columns, which must not change. */
    Schema schema();

    /**
     * Divides one scan into units of work, in row order. A query calls this for each scan that it makes, on the thread
     * that reads its result, and may leave any split unopened.
     */
    List<Split> splits(ScanRequest request);

    /** Returns what is known of the rows. It steers cost only. */
    default Statistics statistics() {
        return Statistics.UNKNOWN;
    }

    /** Returns about how many different values a column has, or 0 if that is not known. It steers cost only. */
    default long distinctValues(int column) {
        Statistics.OfColumn known = statistics().columns().get(column);
        return known == null || known.distinct() == null ? 0 : known.distinct();
    }

    /**
     * Whether a column of exact words has no NULL and never falls, over the whole table. Unlike the statistics this is
     * a promise: results rest on it.
     */
    default boolean isSorted(int column) {
        return false;
    }

    /**
     * Whether the rows can be read only once. A query that needs them in several places then reads them into a buffer.
     * The table itself must fail any later scan.
     */
    default boolean isOneShot() {
        return false;
    }

    /**
     * Whether this is the engine's own storage, whose batches need no check and which skips rows through {@link
     * Split#mayContain} alone. Its requests carry no filters and no limit. Other tables leave this false.
     */
    default boolean isStored() {
        return false;
    }
}

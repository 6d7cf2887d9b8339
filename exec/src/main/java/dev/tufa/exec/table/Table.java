package dev.tufa.exec.table;

import java.time.ZoneId;
import java.util.List;

/** Rows that can be scanned in parallel. */
public interface Table {
    /** Divides the table into units of work, in row order, whose batches hold the given columns. */
    List<Split> splits(List<Integer> columns);

    /** Whether a column of exact words is known to have no NULL and never to fall, over the whole table. */
    default boolean isSorted(int column) {
        return false;
    }

    /** Returns this table as a connection in a time zone reads it, which matters if it parses times from text. */
    default Table inZone(ZoneId zone) {
        return this;
    }
}

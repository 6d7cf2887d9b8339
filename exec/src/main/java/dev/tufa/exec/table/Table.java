package dev.tufa.exec.table;

import java.util.List;

/** Rows that can be scanned in parallel. */
public interface Table {
    /** Divides the table into units of work, in row order, whose batches hold the given columns. */
    List<Split> splits(List<Integer> columns);

    /** Whether a column of exact words is known to have no NULL and never to fall, over the whole table. */
    default boolean isSorted(int column) {
        return false;
    }
}

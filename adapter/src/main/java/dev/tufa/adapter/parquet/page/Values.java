package dev.tufa.adapter.parquet.page;

import dev.tufa.exec.column.SelectionVector;
import dev.tufa.exec.column.Vector;

/** The values of one page, NULLs left out, read a window at a time in the form that {@link Layout} describes. */
interface Values {
    /** Makes the next {@code count} values the window. */
    void advance(int count);

    /** Reads some of the window. Strings are lent until it moves. */
    void read(SelectionVector rows, Vector out);
}

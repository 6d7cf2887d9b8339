package dev.tufa.exec.join;

import dev.tufa.exec.column.Column;
import dev.tufa.exec.column.MaterializedBatch;
import dev.tufa.exec.column.Vector;

/** One worker's walk over the pairs of a left batch's rows and the right rows with the same key, a batch at a time. */
interface PairSource {
    /** Looks up a batch, and returns its keys. */
    Vector[] start(MaterializedBatch batch);

    /** Whether there are more pairs. Asking ends the life of those before. */
    boolean hasMore();

    /** Makes the next pairs, in the order of the left rows' keys, and returns how many. */
    int nextInOrder();

    /** As {@link #nextInOrder}, where one match settles a left row, so that its other pairs may be left out. */
    int nextForUnsettled(boolean[] settled);

    /** Whether the pairs are in the order of the left rows, of which none is in two. */
    boolean isOneToOne();

    /** Returns the left row of each pair. The caller may overwrite it. */
    int[] probeRows();

    /** Returns each pair's position in each {@link #buildColumn}. The caller may overwrite it. */
    int[] buildRows();

    /** Returns one of the right columns that the join uses, for the present pairs. */
    Column buildColumn(int index);
}

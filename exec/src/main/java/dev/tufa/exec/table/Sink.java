package dev.tufa.exec.table;

import dev.tufa.exec.column.MaterializedBatch;

/** One worker's end of a pipeline. Batches are borrowed, so a sink copies whatever it keeps. */
public interface Sink {
    /**
     * Announces the morsel that the next batches come from. One sink sees ascending numbers with gaps; sorting the
     * morsels of all sinks by number gives the rows in their order.
     */
    default void beginMorsel(long number) {}

    /** Takes a batch of at least one row. */
    void accept(MaterializedBatch batch);

    /** Called after the last batch, in parallel with the other sinks. Not called if the query fails. */
    default void finish() {}
}

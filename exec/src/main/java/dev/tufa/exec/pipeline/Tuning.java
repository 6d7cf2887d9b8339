package dev.tufa.exec.pipeline;

import static com.google.common.base.Preconditions.checkArgument;

import java.io.Serializable;

/**
 * Sizes and checks that tests vary, to reach every code path with little data.
 *
 * @param forceSpill refuse all memory that an operator can do without
 * @param planRoundTrip send each plan through bytes before running it
 * @param poisonScratch overwrite each borrowed batch as soon as its consumer has returned
 * @param checkBackend fail if a pipeline's source yields a column that the backend did not build
 * @param evictChunks evict each chunk of a stored table as soon as nothing is reading it
 */
public record Tuning(
        int batchRows,
        int segmentRows,
        boolean forceSpill,
        boolean planRoundTrip,
        boolean poisonScratch,
        boolean checkBackend,
        boolean evictChunks)
        implements Serializable {
    public static final Tuning DEFAULT = new Tuning(2048, 61_440, false, false, false, false);

    public Tuning {
        checkArgument(batchRows > 0 && segmentRows > 0, "batches and segments need at least one row");
    }

    /** Makes a tuning that evicts chunks only for want of memory. */
    public Tuning(
            int batchRows,
            int segmentRows,
            boolean forceSpill,
            boolean planRoundTrip,
            boolean poisonScratch,
            boolean checkBackend) {
        this(batchRows, segmentRows, forceSpill, planRoundTrip, poisonScratch, checkBackend, false);
    }
}

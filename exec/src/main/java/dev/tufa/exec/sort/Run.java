package dev.tufa.exec.sort;

import dev.tufa.exec.buffer.BatchBuffer;
import dev.tufa.exec.column.MaterializedBatch;
import dev.tufa.exec.table.BatchReader;

/**
 * Sorted rows on disk, in chunks of which a merge holds one at a time.
 *
 * @param chunkRows the most rows of any chunk
 * @param chunkBytes the most memory that any chunk takes as vectors
 */
record Run(BatchBuffer rows, int chunkRows, long chunkBytes) {
    /** Writes borrowed batches, each as one chunk. */
    static Run write(SortJob job, BatchReader batches) {
        BatchBuffer buffer = new BatchBuffer(job.context(), job.runSchema());
        buffer.spill();
        int chunkRows = 0;
        long chunkBytes = 0;
        try (batches) {
            for (MaterializedBatch batch = batches.next(); batch != null; batch = batches.next()) {
                buffer.accept(batch);
                buffer.finish();
                chunkRows = Math.max(chunkRows, batch.rowCount());
                chunkBytes = Math.max(chunkBytes, batch.memorySize());
            }
        }
        return new Run(buffer, chunkRows, chunkBytes);
    }
}

package dev.tufa.exec.sort;

import dev.tufa.exec.column.MaterializedBatch;
import dev.tufa.exec.column.Vector;
import dev.tufa.exec.disk.TempFile;
import dev.tufa.exec.frame.Frame;
import dev.tufa.exec.memory.Reservation;
import dev.tufa.exec.memory.Scratch;
import dev.tufa.exec.pipeline.Context;
import dev.tufa.exec.pipeline.Slicer;
import dev.tufa.exec.table.BatchReader;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Sorted rows on disk, in chunks of which a merge holds a few at a time.
 *
 * @param chunkBytes the most memory that any chunk takes while it is merged
 * @param rowBytes the mean size of a row in the chunk where that is greatest
 * @param fences the keys of the first row of every {@code stride}-th chunk
 */
record Run(
        List<TempFile.Extent> chunks,
        long rowCount,
        long chunkBytes,
        long rowBytes,
        TempFile.Extent fences,
        int stride) {

    /** As the batch, as a fence, and twice while its frame is made. */
    private static final int COPIES_OF_LONG_ROW = 4;

    /** Writes borrowed batches, of which there is at least one, each as one chunk. */
    static Run write(SortJob job, BatchReader batches) {
        List<TempFile.Extent> chunks = new ArrayList<>();
        KeyRows fences = new KeyRows(job);
        Vector[] scratch = Vector.array(job.runSchema().size());
        Vector[] columns = scratch.clone();
        long rowCount = 0;
        long chunkBytes = 0;
        long rowBytes = 0;
        int stride = 1;
        try (batches;
                Reservation copies = job.context().reserve()) {
            for (MaterializedBatch next = batches.next(); next != null; next = batches.next()) {
                job.context().checkCancelled();
                MaterializedBatch batch = next;
                long bytes = (long) Long.BYTES * batch.columnCount() + Slicer.stringBytesInRow(batch);
                copies.resize(bytes > Scratch.usualBytes() ? COPIES_OF_LONG_ROW * bytes : 0);
                if (chunks.size() % stride == 0) {
                    Arrays.setAll(columns, i -> batch.read(i, scratch[i]));
                    fences.add(columns, 0);
                }
                if (fences.count() > 1 && fences.memorySize() > 2 * job.chunkBytes()) {
                    fences = fences.everySecond();
                    stride *= 2;
                }
                chunks.add(job.context().spill(Frame.write(batch)));
                rowCount += batch.rowCount();
                rowBytes = Math.max(rowBytes, bytes);
                chunkBytes = Math.max(chunkBytes, batch.rowCount() * (bytes + SortSink.ENTRY_BYTES));
            }
        }
        return new Run(chunks, rowCount, chunkBytes, rowBytes, fences.spill(), stride);
    }

    static long rowCount(List<Run> runs) {
        return runs.stream().mapToLong(Run::rowCount).sum();
    }

    static long chunkBytes(List<Run> runs) {
        return runs.stream().mapToLong(Run::chunkBytes).max().orElseThrow();
    }

    /** Gives back the room on disk. */
    void discard(Context context) {
        chunks.forEach(context::discard);
        context.discard(fences);
    }

    Page read(SortJob job, int chunk) {
        return Page.of(job.context().unspillVectors(chunks.get(chunk), job.runSchema()));
    }
}

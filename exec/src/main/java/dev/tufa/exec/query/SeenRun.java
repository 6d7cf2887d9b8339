package dev.tufa.exec.query;

import dev.tufa.exec.buffer.BatchBuffer;
import dev.tufa.exec.column.MaterializedBatch;
import dev.tufa.exec.column.SelectionVector;
import dev.tufa.exec.hash.BloomFilter;
import dev.tufa.exec.memory.HeapSizes;
import dev.tufa.exec.memory.Reservation;
import dev.tufa.exec.pipeline.Context;
import dev.tufa.exec.table.Sink;
import java.util.Arrays;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/** Rows on disk in small buckets by hash, so that looking for a few rows reads little, and for many reads each once. */
final class SeenRun {
    private static final int BUCKET_BYTES = 64 << 10;
    private static final int ROWS_PER_FILTER_WORD = 8;
    private static final int SHARES_OF_BUDGET = 8;

    private final Context context;
    private final BatchBuffer buffer;
    private final int bucketCount;

    /** Where each bucket's chunks start in the buffer, and then where the last one's end. */
    private final int[] firstChunks;

    private final @Nullable BloomFilter filter;

    /** Writes rows that take about so many bytes. All runs' filters share one account, and go without if it is full. */
    SeenRun(Context context, MaterializedBatch rows, long[] hashes, long bytes, Reservation filterMemory) {
        this.context = context;
        this.buffer = new BatchBuffer(context, rows.schema());
        this.bucketCount = (int) (1 + bytes / BUCKET_BYTES);
        this.firstChunks = new int[bucketCount + 1];
        buffer.spill();
        int[][] buckets = divide(hashes);
        for (int bucket = 0; bucket < bucketCount; bucket++) {
            buffer.accept(rows.select(SelectionVector.borrow(buckets[bucket], buckets[bucket].length)));
            buffer.finish();
            firstChunks[bucket + 1] = buffer.chunkCount();
        }
        int words = Integer.highestOneBit(1 + hashes.length / ROWS_PER_FILTER_WORD);
        if (filterMemory.bytes() < context.memoryLimitBytes() / SHARES_OF_BUDGET
                && filterMemory.tryGrow(HeapSizes.ofArray(8L * words))) {
            this.filter = new BloomFilter(new long[words]);
            filter.add(hashes, hashes.length);
        } else {
            this.filter = null;
        }
    }

    private int[][] divide(long[] hashes) {
        int[] sizes = new int[bucketCount];
        for (long hash : hashes) {
            sizes[bucketOf(hash)]++;
        }
        int[][] buckets = new int[bucketCount][];
        Arrays.setAll(buckets, bucket -> new int[sizes[bucket]]);
        for (int row = hashes.length - 1; row >= 0; row--) {
            int bucket = bucketOf(hashes[row]);
            buckets[bucket][--sizes[bucket]] = row;
        }
        return buckets;
    }

    private int bucketOf(long hash) {
        return (int) (((hash >>> 32) * bucketCount) >>> 32);
    }

    /** Gives a sink every row that has one of these hashes, among others. */
    void readLikely(long[] hashes, Sink sink) {
        BitSet wanted = new BitSet();
        int wantedCount = 0;
        for (int i = 0; i < hashes.length && wantedCount < bucketCount; i++) {
            int bucket = bucketOf(hashes[i]);
            if (!wanted.get(bucket) && (filter == null || filter.bit(hashes[i]) != 0)) {
                wanted.set(bucket);
                wantedCount++;
            }
        }
        for (int bucket = wanted.nextSetBit(0); bucket >= 0; bucket = wanted.nextSetBit(bucket + 1)) {
            for (int chunk = firstChunks[bucket]; chunk < firstChunks[bucket + 1]; chunk++) {
                context.feed(buffer.split(chunk), sink);
            }
        }
    }

    void close() {
        buffer.close();
    }
}

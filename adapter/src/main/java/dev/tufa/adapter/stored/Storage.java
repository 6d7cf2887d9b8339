package dev.tufa.adapter.stored;

import dev.tufa.exec.column.Backend;
import dev.tufa.exec.memory.MemoryPool;
import java.util.List;

/**
 * Where one database's segments live, and how large they may be.
 *
 * @param memory the budget that segments count in
 * @param heapMemory the part of it for key indexes, dictionaries and writers' buffers, which are always on the heap
 */
public record Storage(Backend backend, MemoryPool memory, MemoryPool heapMemory, int segmentRows) {
    private static final long MOST_SEGMENT_BYTES = 64L << 20;
    private static final int SEGMENTS_PER_BUDGET = 32;

    public Storage(Backend backend, MemoryPool memory, int segmentRows) {
        this(backend, memory, memory.sharedWith(MemoryPool.heap()), segmentRows);
    }

    /** Returns how full one segment of all these live rows would be. */
    double fill(List<Segment> run) {
        long rows = 0;
        long bytes = 0;
        for (Segment segment : run) {
            rows += segment.rowCount();
            bytes += segment.expandedBytes();
        }
        return fill(rows, bytes);
    }

    /**
     * Returns how full a segment would be, where 1 is full. Writers hold a segment's values expanded, so wide rows and
     * a small budget make segments shorter.
     */
    double fill(long rows, long expandedBytes) {
        long mostBytes = Math.max(1, Math.min(MOST_SEGMENT_BYTES, heapMemory.limitBytes() / SEGMENTS_PER_BUDGET));
        return Math.max((double) rows / segmentRows, (double) expandedBytes / mostBytes);
    }
}

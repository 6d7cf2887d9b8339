package dev.tufa.adapter.stored;

import static java.util.Objects.requireNonNull;

import dev.tufa.exec.column.Backend;
import dev.tufa.exec.disk.TempSpace;
import dev.tufa.exec.memory.Cache;
import dev.tufa.exec.memory.MemoryPool;
import dev.tufa.exec.pipeline.Tuning;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Where one database's segments live, and how large they may be. Thread-safe. */
public final class Storage {
    /** A segment less full than this is likely to be merged with its neighbours. */
    static final double RUNT = 0.25;

    /** Small enough for a process with little memory to read what one with much has written. */
    private static final long MOST_SEGMENT_BYTES = 16L << 20;

    private static final int SEGMENTS_PER_BUDGET = 32;

    private final Backend backend;
    private final MemoryPool memory;
    private final MemoryPool heapMemory;
    private final int segmentRows;
    private final Cache cache;
    private final Overflow overflow;
    private final @Nullable ChunkFiles files;

    /** Makes the storage of tables that are not durable, whose chunks go to a temporary file when they must. */
    public Storage(Backend backend, MemoryPool memory, Tuning tuning, TempSpace tempSpace) {
        this.backend = backend;
        this.memory = memory.child(Long.MAX_VALUE);
        this.heapMemory = memory.sharedWith(MemoryPool.heap());
        this.segmentRows = tuning.segmentRows();
        this.cache = new Cache(memory, tuning.evictChunks() ? Cache.Policy.AT_ONCE : Cache.Policy.WHEN_SHORT);
        this.overflow = new Overflow(tempSpace);
        this.files = null;
        if (backend.isOffHeap()) {
            // Batches and vectors that the application holds have no reservation.
            memory.alsoCount(() -> Math.max(0, backend.allocatedBytes() - this.memory.reservedBytes()));
        }
    }

    public Storage(Backend backend, MemoryPool memory, int segmentRows) {
        this(
                backend,
                memory,
                new Tuning(1, segmentRows, false, false, false, false),
                new TempSpace(Path.of(System.getProperty("java.io.tmpdir"))));
    }

    private Storage(Storage base, @Nullable ChunkFiles files) {
        this.backend = base.backend;
        this.memory = base.memory;
        this.heapMemory = base.heapMemory;
        this.segmentRows = base.segmentRows;
        this.cache = base.cache;
        this.overflow = base.overflow;
        this.files = files;
    }

    /** Returns the storage of durable tables, which shares this one's budget and cache. */
    public Storage durable(ChunkFiles folder) {
        return new Storage(this, folder);
    }

    /** Returns the storage of temporary tables, which shares this one's budget and cache. */
    public Storage temporary() {
        return new Storage(this, null);
    }

    /** Returns the backend that builds the chunks' columns. */
    public Backend backend() {
        return backend;
    }

    /** Returns the part of the budget for the values of chunks. */
    public MemoryPool memory() {
        return memory;
    }

    /** Returns the part of the budget for key indexes, dictionaries and buffers, which are always on the heap. */
    public MemoryPool heapMemory() {
        return heapMemory;
    }

    int segmentRows() {
        return segmentRows;
    }

    Cache cache() {
        return cache;
    }

    Overflow overflow() {
        return overflow;
    }

    boolean isDurable() {
        return files != null;
    }

    ChunkFiles files() {
        return requireNonNull(files, "the storage is not durable");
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

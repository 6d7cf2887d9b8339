package dev.tufa.exec.backend;

import dev.tufa.exec.column.Column;
import dev.tufa.exec.error.SqlState;
import dev.tufa.exec.error.TufaException;
import dev.tufa.exec.memory.Owner;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.arrow.memory.AllocationListener;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.RootAllocator;
import org.apache.arrow.vector.FieldVector;

/**
 * Keeps columns in Arrow buffers outside the Java heap, freed with their owner; only dictionaries stay on the heap. It
 * needs no JVM flag. Arrow starts when the first instance is made.
 */
public final class ArrowBackend extends StoringBackend {
    static final String NAME = "arrow";

    private static final AtomicLong BYTES_IN_JVM = new AtomicLong();

    private final BufferAllocator allocator;

    private static final class Counter implements AllocationListener {
        @Override
        public void onAllocation(long size) {
            BYTES_IN_JVM.addAndGet(size);
        }

        @Override
        public void onRelease(long size) {
            BYTES_IN_JVM.addAndGet(-size);
        }
    }

    public ArrowBackend() {
        try {
            // Arrow's own policy rounds up to a power of two, which would waste a quarter of every table.
            allocator = new RootAllocator(new Counter(), Long.MAX_VALUE, size -> (size + 7) & -8L);
        } catch (LinkageError e) {
            throw new TufaException(
                    SqlState.FEATURE_NOT_SUPPORTED,
                    "Arrow cannot start in this JVM; allow memory access by sun.misc.Unsafe, or use backend=heap",
                    e);
        }
    }

    @Override
    public String name() {
        return NAME;
    }

    @Override
    ArrowStorage storage(Owner owner) {
        return new ArrowStorage(allocator, owner);
    }

    @Override
    public boolean isOffHeap() {
        return true;
    }

    @Override
    public long allocatedBytes() {
        return allocator.getAllocatedMemory();
    }

    /** Returns the {@link #allocatedBytes} of all instances together, also of those that nothing refers to any more. */
    public static long allocatedBytesInJvm() {
        return BYTES_IN_JVM.get();
    }

    /** Returns the allocator of all its buffers, which a vector must have for them to be shared with it. */
    public BufferAllocator allocator() {
        return allocator;
    }

    /**
     * Returns any column as an Arrow vector, which the caller closes and must not write to. It shares the buffers of a
     * column of this backend whose layout is Arrow's, and is a copy otherwise. Either way it outlives the column.
     */
    public FieldVector toArrow(String name, Column column) {
        try (Owner copies = new Owner()) {
            return new ArrowExport(storage(copies)).toVector(name, column, owns(column));
        }
    }
}

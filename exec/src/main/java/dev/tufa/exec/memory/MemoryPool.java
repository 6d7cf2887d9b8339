package dev.tufa.exec.memory;

import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** A budget of bytes, which may be part of a larger one. Thread-safe. */
public final class MemoryPool {
    /** The rest of the heap is for the host application, worker scratch and the collector's own needs. */
    private static final double HEAP_SHARE = 0.6;

    private static final MemoryPool HEAP =
            new MemoryPool(null, (long) (Runtime.getRuntime().maxMemory() * HEAP_SHARE));

    private final @Nullable MemoryPool parent;
    private volatile long limitBytes;
    private final AtomicLong reserved = new AtomicLong();

    private MemoryPool(@Nullable MemoryPool parent, long limitBytes) {
        this.parent = parent;
        this.limitBytes = limitBytes;
    }

    /** Returns the share of the Java heap that all databases in this JVM have in common. */
    public static MemoryPool heap() {
        return HEAP;
    }

    /** Returns a budget that is not part of the heap's share. */
    public static MemoryPool withLimit(long limitBytes) {
        return new MemoryPool(null, limitBytes);
    }

    /** Returns a part of this budget, with its own count and at most the given limit. */
    public MemoryPool child(long childLimitBytes) {
        return new MemoryPool(this, childLimitBytes);
    }

    /** Opens an account for one consumer, which errors will name. */
    public Reservation reserve(String consumer) {
        return new Reservation(this, consumer, false, bytes -> {});
    }

    /** Returns this pool's limit, or that of a larger one if that is lower. */
    public long limitBytes() {
        return parent == null ? limitBytes : Math.min(limitBytes, parent.limitBytes());
    }

    /** Changes the limit. What is already reserved stays so. */
    public void setLimitBytes(long bytes) {
        limitBytes = bytes;
    }

    public long reservedBytes() {
        return reserved.get();
    }

    /** Takes the bytes if {@code headroom} more would fit as well. */
    boolean tryTake(long bytes, long headroom) {
        if (reserved.addAndGet(bytes) > limitBytes - headroom || (parent != null && !parent.tryTake(bytes, headroom))) {
            reserved.addAndGet(-bytes);
            return false;
        }
        return true;
    }

    void give(long bytes) {
        reserved.addAndGet(-bytes);
        if (parent != null) {
            parent.give(bytes);
        }
    }
}

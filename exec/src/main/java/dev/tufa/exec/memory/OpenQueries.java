package dev.tufa.exec.memory;

import java.util.concurrent.atomic.AtomicInteger;

/** How many queries are open in the JVM. They share the heap, so the more there are, the smaller each one's buffers. */
public final class OpenQueries {
    private static final AtomicInteger COUNT = new AtomicInteger();
    private static final long HEAP_BYTES = Runtime.getRuntime().maxMemory();
    private static final long SCRATCH_BYTES = 2 << 20;

    private OpenQueries() {}

    /** Counts a query until its owner is released. */
    public static void add(Owner query) {
        query.onRelease(COUNT::decrementAndGet);
        COUNT.incrementAndGet();
    }

    /** Returns about how much the queries beyond the first hold without reserving it. */
    static long scratchOfOthers() {
        return SCRATCH_BYTES * Math.max(0, COUNT.get() - 1);
    }

    static boolean areSeveral() {
        return COUNT.get() > 1;
    }

    /** Returns one query's even share of some bytes. */
    public static long shareOf(long bytes) {
        return bytes / Math.max(1, COUNT.get());
    }

    /** Returns a size for something that is not reserved: one of so many parts of a query's share of the heap. */
    public static long partOfHeap(int parts, long leastBytes, long mostBytes) {
        return Math.max(leastBytes, Math.min(mostBytes, shareOf(HEAP_BYTES) / parts));
    }
}

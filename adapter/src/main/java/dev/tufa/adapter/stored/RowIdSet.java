package dev.tufa.adapter.stored;

import dev.tufa.exec.memory.MemoryPool;
import dev.tufa.exec.memory.Reservation;
import java.util.BitSet;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;

/** A set of row ids, as bitmaps of the pages that hold any. Used by one thread at a time. */
final class RowIdSet implements AutoCloseable {
    private static final int PAGE_BITS = 14;
    private static final int PAGE_MASK = (1 << PAGE_BITS) - 1;
    private static final int PAGE_BYTES = (1 << PAGE_BITS) / Byte.SIZE;

    private final NavigableMap<Long, BitSet> pages = new TreeMap<>();
    private final Reservation reservation;
    private long recentNumber = -1;
    private BitSet recent = new BitSet(0);

    RowIdSet(MemoryPool memory) {
        this.reservation = memory.reserve("the list of rows to delete");
    }

    boolean isEmpty() {
        return pages.isEmpty();
    }

    /** Returns false if the id was there already. */
    boolean add(long id) {
        if (id >>> PAGE_BITS != recentNumber) {
            recent = pages.computeIfAbsent(id >>> PAGE_BITS, number -> newPage());
            recentNumber = id >>> PAGE_BITS;
        }
        boolean added = !recent.get((int) id & PAGE_MASK);
        recent.set((int) id & PAGE_MASK);
        return added;
    }

    private BitSet newPage() {
        reservation.grow(PAGE_BYTES);
        return new BitSet(1 << PAGE_BITS);
    }

    boolean contains(long id) {
        BitSet page = pages.get(id >>> PAGE_BITS);
        return page != null && page.get((int) id & PAGE_MASK);
    }

    /** Returns the least id that is at least {@code from}, or {@link Long#MAX_VALUE}. */
    long next(long from) {
        int bit = from >>> PAGE_BITS == recentNumber ? recent.nextSetBit((int) from & PAGE_MASK) : -1;
        if (bit >= 0) {
            return recentNumber << PAGE_BITS | bit;
        }
        for (Map.Entry<Long, BitSet> page : pages.tailMap(from >>> PAGE_BITS).entrySet()) {
            recentNumber = page.getKey();
            recent = page.getValue();
            bit = recent.nextSetBit(from >>> PAGE_BITS == recentNumber ? (int) from & PAGE_MASK : 0);
            if (bit >= 0) {
                return recentNumber << PAGE_BITS | bit;
            }
        }
        return Long.MAX_VALUE;
    }

    @Override
    public void close() {
        reservation.close();
    }
}

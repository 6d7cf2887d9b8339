package dev.tufa.adapter.stored;

import com.google.common.math.LongMath;
import dev.tufa.exec.memory.Reservation;

/**
 * An open-addressed table of row numbers by their keys' hashes, at 11 to 21 bytes a row. It holds no key: an entry is
 * only a hint, to be checked against the table. So entries that a failed statement left behind do no harm, and
 * nothing is ever undone.
 */
final class KeyIndex {
    private static final int PAGE_BITS = 15;
    private static final int PAGE_MASK = (1 << PAGE_BITS) - 1;
    /** A slot is the top of the hash above a row number plus one, or 0 if it is free. */
    private static final long ROW_MASK = (1L << 40) - 1;

    private final long[][] pages;
    private final long slotMask;
    private long size;

    /** Makes an empty index with room for at least {@code rows} entries, and resizes the reservation to hold it. */
    KeyIndex(long rows, Reservation reservation) {
        long slots = LongMath.ceilingPowerOfTwo(rows + rows / 3 + 16);
        reservation.resize(slots * Long.BYTES);
        int pageSlots = (int) Math.min(slots, 1 << PAGE_BITS);
        this.pages = new long[(int) (slots / pageSlots)][pageSlots];
        this.slotMask = slots - 1;
    }

    /** Returns how many more entries fit. */
    long room() {
        return (slotMask + 1) / 4 * 3 - size;
    }

    /**
     * Adds a row, unless {@code sameKey} accepts an earlier one. That is asked only about rows whose hashes agree in
     * their top bits, which is rare unless the key does repeat.
     */
    boolean add(long hash, long row, SameKey sameKey) {
        long tag = hash & ~ROW_MASK;
        boolean present = false;
        for (long slot = hash & slotMask; ; slot = (slot + 1) & slotMask) {
            long[] page = pages[(int) (slot >>> PAGE_BITS)];
            long entry = page[(int) slot & PAGE_MASK];
            if (entry == 0) {
                if (!present) {
                    page[(int) slot & PAGE_MASK] = tag | (row + 1);
                    size++;
                }
                return true;
            }
            if ((entry & ~ROW_MASK) == tag) {
                long candidate = (entry & ROW_MASK) - 1;
                if (candidate < row && sameKey.test(candidate, row)) {
                    return false;
                }
                // A statement that is tried again finds its own entries.
                present |= candidate == row;
            }
        }
    }

    /** Compares the keys of two rows. */
    interface SameKey {
        boolean test(long earlierRow, long row);
    }
}

package dev.tufa.adapter.stored;

import com.google.common.math.LongMath;
import java.util.function.LongPredicate;

/**
 * An open-addressed table of row ids by their keys' hashes, at 11 to 21 bytes a row. It holds no key: an entry is
 * only a hint, to be checked against the table. So entries of deleted rows and of failed statements do no harm, and
 * nothing is ever undone.
 *
 * <p>One thread at a time adds entries. Others may search meanwhile, since a slot that is in use never becomes free.
 */
final class KeySlots {
    /** What {@link #find} returns if no row has the key. */
    static final long ABSENT = -1;
    /** What it returns if the entry that it seeks may have been replaced by that of a later row. */
    static final long IN_DOUBT = -2;

    private static final int PAGE_BITS = 15;
    private static final int PAGE_MASK = (1 << PAGE_BITS) - 1;
    /** A slot is the top of the hash above a row id plus one, or 0 if it is free. */
    private static final long ID_MASK = (1L << 40) - 1;

    private final long[][] pages;
    private final long slots;
    private long size;

    /** Makes room for at least {@code rows} entries. */
    KeySlots(long rows) {
        slots = slotsFor(rows);
        int pageSlots = (int) Math.min(slots, 1 << PAGE_BITS);
        pages = new long[(int) (slots / pageSlots)][pageSlots];
    }

    static long bytesFor(long rows) {
        return slotsFor(rows) * Long.BYTES;
    }

    private static long slotsFor(long rows) {
        return LongMath.ceilingPowerOfTwo(rows + rows / 3 + 16);
    }

    /** Returns how many more entries fit. */
    long room() {
        return slots / 4 * 3 - size;
    }

    /**
     * Returns an id below {@code limit} that {@code sameKey} accepts, or else {@link #ABSENT} or {@link #IN_DOUBT}. That
     * is asked only about rows whose hashes agree in their top bits, which is rare unless the key does repeat.
     */
    long find(long hash, long limit, LongPredicate sameKey) {
        long outcome = ABSENT;
        for (long slot = hash; entry(slot) != 0; slot++) {
            long candidate = candidate(slot, hash);
            if (candidate >= limit) {
                outcome = IN_DOUBT;
            } else if (candidate >= 0 && sameKey.test(candidate)) {
                return candidate;
            }
        }
        return outcome;
    }

    /** Adds a row. It takes the place of a row that is {@code gone}, so that updates of one key do not pile up. */
    void add(long hash, long id, LongPredicate gone) {
        long slot = hash;
        while (entry(slot) != 0) {
            long candidate = candidate(slot, hash);
            if (candidate == id || (candidate >= 0 && gone.test(candidate))) {
                break;
            }
            slot++;
        }
        size += entry(slot) == 0 ? 1 : 0;
        page(slot)[offset(slot)] = (hash & ~ID_MASK) | (id + 1);
    }

    /** Returns the id in a slot that is in use, or -1 if its hash differs. */
    private long candidate(long slot, long hash) {
        long entry = entry(slot);
        return ((entry ^ hash) & ~ID_MASK) == 0 ? (entry & ID_MASK) - 1 : -1;
    }

    private long entry(long slot) {
        return page(slot)[offset(slot)];
    }

    private long[] page(long slot) {
        return pages[(int) ((slot & (slots - 1)) >>> PAGE_BITS)];
    }

    private int offset(long slot) {
        return (int) (slot & (slots - 1)) & PAGE_MASK;
    }
}

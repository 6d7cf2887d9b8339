package dev.tufa.adapter.stored;

import com.google.common.math.LongMath;
import dev.tufa.exec.memory.Owner;
import dev.tufa.exec.memory.Reservation;
import java.util.function.LongPredicate;

/**
 * An open-addressed table of row ids by their keys' hashes, at 11 to 21 bytes a row. It holds no key: an entry is
 * only a hint, to be checked against the table. So entries of deleted rows and of failed statements do no harm, and
 * nothing is ever undone. It is either absent, taking no memory, or has an entry for every row with a key.
 */
final class KeyIndex {
    private static final int PAGE_BITS = 15;
    private static final int PAGE_MASK = (1 << PAGE_BITS) - 1;
    /** A slot is the top of the hash above a row id plus one, or 0 if it is free. */
    private static final long ID_MASK = (1L << 40) - 1;

    private final Reservation reservation;
    private final Owner owner = new Owner();
    private long[][] pages = {};
    private long slots;
    private long size;

    KeyIndex(Reservation reservation) {
        this.reservation = reservation;
        owner.onRelease(this::drop);
    }

    Owner owner() {
        return owner;
    }

    boolean exists() {
        return slots > 0;
    }

    /** Starts afresh, with room for at least {@code rows} entries. */
    void reset(long rows) {
        drop();
        long newSlots = slotsFor(rows);
        reservation.resize(newSlots * Long.BYTES);
        int pageSlots = (int) Math.min(newSlots, 1 << PAGE_BITS);
        pages = new long[(int) (newSlots / pageSlots)][pageSlots];
        slots = newSlots;
    }

    private static long slotsFor(long rows) {
        return LongMath.ceilingPowerOfTwo(rows + rows / 3 + 16);
    }

    void drop() {
        pages = new long[0][];
        slots = 0;
        size = 0;
        reservation.close();
    }

    /** Gives the memory back if the table has shrunk to a small part of what the index was made for. */
    void dropIfOversized(long rows) {
        if (slots > 4 * slotsFor(rows)) {
            drop();
        }
    }

    /** Returns how many more entries fit. */
    long room() {
        return slots / 4 * 3 - size;
    }

    /**
     * Returns an id below {@code id} that {@code sameKey} accepts, or -1. That is asked only about rows whose hashes
     * agree in their top bits, which is rare unless the key does repeat.
     */
    long findEarlier(long hash, long id, LongPredicate sameKey) {
        for (long slot = hash; entry(slot) != 0; slot++) {
            long candidate = candidate(slot, hash);
            if (candidate >= 0 && candidate < id && sameKey.test(candidate)) {
                return candidate;
            }
        }
        return -1;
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

package dev.tufa.adapter.stored;

import dev.tufa.exec.column.Hashes;
import dev.tufa.exec.column.Vector;
import dev.tufa.exec.memory.MemoryPool;
import dev.tufa.exec.memory.Reservation;
import org.jspecify.annotations.Nullable;

/**
 * A Bloom filter of the words in one chunk of a key. It spares a lookup the segments whose range covers the key by
 * chance, which is all of them if the rows came in no order. Readers cannot use {@link KeyIndex}, which writers change.
 */
final class KeySieve implements AutoCloseable {
    /** Fewer rows are scanned in about the time that a statement takes to start. */
    static final int MIN_ROWS = 4096;

    /** Making one takes about as long as this many scans. */
    static final int LOOKUPS_TO_REPAY = 8;

    /** With four bits for each, about one absent key in two hundred passes. */
    private static final int KEYS_PER_WORD = 4;

    private final long[] bits;
    private final Reservation reservation;

    private KeySieve(int words, Reservation reservation) {
        this.bits = new long[words];
        this.reservation = reservation;
    }

    /** Returns the sieve of exact words, or null if there is no memory to spare for it. */
    static @Nullable KeySieve of(Vector keys, MemoryPool memory) {
        int words = 1 + keys.count() / KEYS_PER_WORD;
        Reservation reservation = memory.reserve("the lookups of a key");
        if (!reservation.tryResize((long) Long.BYTES * words)) {
            return null;
        }
        KeySieve sieve = new KeySieve(words, reservation);
        long[] values = keys.words();
        for (int row = 0; row < keys.count(); row++) {
            long hash = Hashes.mix(values[row]);
            sieve.bits[sieve.wordOf(hash)] |= bitsOf(hash);
        }
        return sieve;
    }

    boolean mayHold(long key) {
        long hash = Hashes.mix(key);
        return (bitsOf(hash) & ~bits[wordOf(hash)]) == 0;
    }

    private int wordOf(long hash) {
        return (int) (((hash >>> Integer.SIZE) * bits.length) >>> Integer.SIZE);
    }

    private static long bitsOf(long hash) {
        return 1L << hash | 1L << (hash >>> 6) | 1L << (hash >>> 12) | 1L << (hash >>> 18);
    }

    @Override
    public void close() {
        reservation.close();
    }
}

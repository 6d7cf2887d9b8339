package dev.tufa.exec.hash;

/** A set of hashes that may hold more than were added. Each sets three bits of one word, so a test is one load. */
public final class BloomFilter {
    private final long[] words;

    /** Takes over zeroed words, whose number is a power of two. */
    public BloomFilter(long[] words) {
        this.words = words;
    }

    public void add(long[] hashes, int count) {
        add(hashes, 0, count);
    }

    /** Threads may add at the same time, if their hashes have different {@link #word}s. */
    public void add(long[] hashes, int from, int to) {
        for (int i = from; i < to; i++) {
            words[word(hashes[i])] |= bits(hashes[i]);
        }
    }

    public int word(long hash) {
        return (int) hash & (words.length - 1);
    }

    /** Returns 1 if the hash may have been added, and otherwise 0. */
    public int bit(long hash) {
        long missing = bits(hash) & ~words[word(hash)];
        return (int) (~(missing | -missing) >>> 63);
    }

    private static long bits(long hash) {
        return 1L << (hash >>> 26) | 1L << (hash >>> 32) | 1L << (hash >>> 38);
    }
}

package dev.tufa.adapter.stored;

/**
 * Loops over a segment's bitmap. A write runs each only once for a segment, too seldom for the JVM to compile it in the
 * first statements. So they work in blocks, whose methods are called often enough.
 */
final class Bitmaps {
    private static final int BLOCK_WORDS = 32;

    private Bitmaps() {}

    /** Moves each bit 1 to 63 places towards the start. The last word only gives its bits, and stays as it is. */
    static void shiftDown(long[] words, int places) {
        for (int from = 0; from < words.length - 1; from += BLOCK_WORDS) {
            shiftDown(words, from, Math.min(from + BLOCK_WORDS, words.length - 1), places);
        }
    }

    private static void shiftDown(long[] words, int from, int to, int places) {
        for (int i = from; i < to; i++) {
            words[i] = words[i] >>> places | words[i + 1] << -places;
        }
    }

    static int count(long[] words) {
        int count = 0;
        for (int from = 0; from < words.length; from += BLOCK_WORDS) {
            count += count(words, from, Math.min(from + BLOCK_WORDS, words.length));
        }
        return count;
    }

    private static int count(long[] words, int from, int to) {
        int count = 0;
        for (int i = from; i < to; i++) {
            count += Long.bitCount(words[i]);
        }
        return count;
    }
}

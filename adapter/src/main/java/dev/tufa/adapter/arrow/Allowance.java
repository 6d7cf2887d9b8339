package dev.tufa.adapter.arrow;

import dev.tufa.exec.error.SqlState;
import dev.tufa.exec.error.TufaException;
import dev.tufa.exec.memory.HeapSizes;

/**
 * Counts the bytes that decoding one batch produces. Views, runs and dictionaries let a small input stand for values of
 * any size, so each reader asks here before it allocates.
 */
final class Allowance {
    /** What an item of a list costs on its way into a column, apart from any text. */
    static final int ITEM_BYTES = 32;

    /** The most that one row, or one dictionary, may take. */
    static final long MAX_BYTES = Math.min(HeapSizes.MAX_SAFE_ARRAY_BYTES / 2, 1 << 30);

    /** Tells whoever set the limit to try fewer rows, or to give up. */
    static final class Exceeded extends RuntimeException {
        private static final long serialVersionUID = 1;

        Exceeded() {
            super(null, null, false, false);
        }
    }

    private long limitBytes;
    private long usedBytes;

    void reset(long newLimitBytes) {
        limitBytes = newLimitBytes;
        usedBytes = 0;
    }

    void take(long bytes) {
        if (bytes > limitBytes - usedBytes) {
            throw new Exceeded();
        }
        usedBytes += bytes;
    }

    long usedBytes() {
        return usedBytes;
    }

    static TufaException tooLarge(String what) {
        return new TufaException(
                SqlState.OUT_OF_MEMORY,
                "%s needs over %d MB, the most that it may take; raise the JVM's -Xmx"
                        .formatted(what, MAX_BYTES >> 20));
    }
}

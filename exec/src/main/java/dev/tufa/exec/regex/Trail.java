package dev.tufa.exec.regex;

import dev.tufa.exec.error.SqlState;
import dev.tufa.exec.error.TufaException;
import java.util.Arrays;

/** What a search remembers: the forks that it has passed at each position, and the ways that it has left to try. */
final class Trail {
    private static final int MAX_LENGTH = 1 << 23;

    private final int forkCount;
    private long[] passed = new long[16];
    private int passedUsed;
    private int origin;
    private int furthest;
    private long[] pending = new long[16];
    private int pendingCount;

    Trail(int forkCount) {
        this.forkCount = forkCount;
    }

    /** Forgets everything. No position below this one is visited until the next reset. */
    void reset(int position) {
        Arrays.fill(passed, 0, passedUsed, 0);
        passedUsed = 0;
        pendingCount = 0;
        origin = position;
        furthest = position - 1;
    }

    /** Begins another attempt, for which a fork that failed an earlier one need not be tried. */
    void moveTo(int position) {
        if (position > furthest) {
            reset(position);
        }
    }

    /** Notes a visit, and returns whether it is the first. */
    boolean visit(int fork, int position) {
        long bit = (long) (position - origin) * forkCount + fork;
        if (bit >>> 6 >= passed.length) {
            passed = grown(passed, bit >>> 6);
        }
        int word = (int) (bit >>> 6);
        long before = passed[word];
        passed[word] = before | (1L << bit);
        passedUsed = Math.max(passedUsed, word + 1);
        furthest = Math.max(furthest, position);
        return (before & (1L << bit)) == 0;
    }

    /** Notes a fork's other way and its position; or, with {@code what} negative, a slot and the value to restore. */
    void push(int what, int position) {
        if (pendingCount == pending.length) {
            pending = grown(pending, pendingCount);
        }
        pending[pendingCount++] = ((long) what << 32) | (position & 0xFFFFFFFFL);
    }

    boolean isEmpty() {
        return pendingCount == 0;
    }

    long pop() {
        return pending[--pendingCount];
    }

    private static long[] grown(long[] array, long index) {
        if (index >= MAX_LENGTH) {
            throw new TufaException(
                    SqlState.PROGRAM_LIMIT_EXCEEDED,
                    "a regular expression needs more than 64 MB for one match; use a simpler pattern or shorter text");
        }
        return Arrays.copyOf(array, (int) Math.min(MAX_LENGTH, 2 * index));
    }
}

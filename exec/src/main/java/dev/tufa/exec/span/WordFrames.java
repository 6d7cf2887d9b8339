package dev.tufa.exec.span;

import com.google.common.primitives.Longs;
import dev.tufa.exec.column.Vector;
import dev.tufa.exec.type.Doubles;
import dev.tufa.exec.type.Kind;
import java.util.Arrays;

/**
 * Combines a column of one-word states, one for each row, over frames, in a few steps for each frame however wide it is.
 * Each method returns false if it cannot, and then a tree must do.
 */
final class WordFrames {
    private long[] partial = {};
    private long[] ranks = {};

    boolean sums(Vector states, Spans frames, Vector sums) {
        Kind kind = states.type().kind();
        if (states.highs() != null || states.nulls() != null || !(kind.isExactWord() || kind.isFloating())) {
            return false;
        }
        long[] words = sums.resetWords(states.type(), frames.count());
        if (kind.isFloating()) {
            fold(states.words(), states.count(), true, frames, words);
            return areFinite(words, frames.count());
        } else if (states.min() == 0 && states.max() == 0) {
            Arrays.fill(words, 0, frames.count(), 0);
            sums.setRange(0, 0);
            return true;
        }
        long magnitudes = differences(states.words(), states.count(), frames, words);
        // Each total is below this power of two, and so each difference is below the next.
        int bits = Long.SIZE - Long.numberOfLeadingZeros(magnitudes);
        sums.setRange(-2L << bits, 2L << bits);
        return bits < Long.SIZE - 2;
    }

    /** Subtracts running totals, and returns all the bits that the magnitudes of those and of the words have. */
    private long differences(long[] words, int count, Spans frames, long[] out) {
        long[] running = partial(count + 1);
        running[0] = 0;
        long total = 0;
        long magnitudes = 0;
        for (int i = 0; i < count; i++) {
            total += words[i];
            running[i + 1] = total;
            magnitudes |= (words[i] ^ (words[i] >> 63)) | (total ^ (total >> 63));
        }
        int[] starts = frames.starts();
        int[] ends = frames.ends();
        for (int frame = 0; frame < starts.length; frame++) {
            out[frame] = running[ends[frame]] - running[starts[frame]];
        }
        return magnitudes;
    }

    private static boolean areFinite(long[] doubles, int count) {
        for (int i = 0; i < count; i++) {
            if (!Double.isFinite(Double.longBitsToDouble(doubles[i]))) {
                return false;
            }
        }
        return true;
    }

    /** Finds each frame's least or greatest state, or NULL if it has none. */
    boolean extremes(Vector states, boolean greatest, Spans frames, Vector extremes) {
        if (states.highs() != null || states.type().kind().isBytes()) {
            return false;
        }
        boolean floating = states.type().kind().isFloating();
        long flip = greatest ? -1 : 0;
        ranks = Longs.ensureCapacity(ranks, states.count(), 0);
        long[] words = states.words();
        for (int row = 0; row < states.count(); row++) {
            ranks[row] = (floating ? rank(words[row]) : words[row]) ^ flip;
            if (states.isNull(row)) {
                ranks[row] = Long.MAX_VALUE;
            } else if (ranks[row] == Long.MAX_VALUE) {
                return false;
            }
        }
        long[] least = extremes.resetWords(states.type(), frames.count());
        fold(ranks, states.count(), false, frames, least);
        for (int frame = 0; frame < frames.count(); frame++) {
            if (least[frame] == Long.MAX_VALUE) {
                extremes.writableNulls()[frame] = true;
            }
            least[frame] = floating ? Doubles.fromSortable(least[frame] ^ flip) : least[frame] ^ flip;
        }
        return true;
    }

    /** Unlike a sort's, this order keeps the sign of zero. */
    private static long rank(long bits) {
        return Doubles.sortable(bits) - (bits == Doubles.NEGATIVE_ZERO ? 1 : 0);
    }

    /**
     * Adds doubles, or finds the least word, without undoing anything. A frame is cut at a pivot: the part before it is
     * a suffix of an earlier frame, and the part after it only grows. Once a frame starts past it, the pivot moves.
     */
    private void fold(long[] words, int count, boolean adds, Spans frames, long[] out) {
        long nothing = adds ? 0 : Long.MAX_VALUE;
        long[] suffixes = partial(count);
        int[] starts = frames.starts();
        int[] ends = frames.ends();
        long afterPivot = nothing;
        for (int frame = 0, first = 0, pivot = 0, reached = 0; frame < starts.length; frame++) {
            int start = starts[frame];
            int end = ends[frame];
            if (start >= end) {
                out[frame] = nothing;
                continue;
            } else if (start >= pivot || start < first || end < reached) {
                long suffix = nothing;
                for (int row = end - 1; row >= start; row--) {
                    suffix = combine(adds, words[row], suffix);
                    suffixes[row] = suffix;
                }
                first = start;
                pivot = end;
                reached = end;
                afterPivot = nothing;
            }
            while (reached < end) {
                afterPivot = combine(adds, afterPivot, words[reached++]);
            }
            out[frame] = combine(adds, suffixes[start], afterPivot);
        }
    }

    private static long combine(boolean adds, long left, long right) {
        return adds
                ? Double.doubleToRawLongBits(Double.longBitsToDouble(left) + Double.longBitsToDouble(right))
                : Math.min(left, right);
    }

    private long[] partial(int length) {
        partial = Longs.ensureCapacity(partial, length, 0);
        return partial;
    }
}

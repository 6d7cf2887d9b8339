package dev.tufa.exec.hash;

import dev.tufa.exec.column.PackedOrder;
import dev.tufa.exec.column.Vector;
import dev.tufa.exec.function.Ordering;
import java.util.Arrays;

/** Compares keys of alike types, with NULL equal to NULL. */
final class Equality {
    /** So many strings stay in the processor's own caches. */
    private static final int CACHED_KEYS = 1 << 13;

    private Equality() {}

    /** Whether each row equals the stored key of its number. A row whose number is negative has none to equal. */
    static boolean allEqual(Vector rows, int count, Vector stored, int[] ids) {
        boolean byBytes = rows.type().kind().isBytes() && !sameDictionary(rows, stored);
        boolean noNulls = rows.nulls() == null && stored.nulls() == null;
        if (PackedOrder.hasDetails(rows.type())) {
            return sameValues(rows, count, stored, ids);
        } else if (byBytes) {
            return (noNulls || sameNulls(rows, count, stored, ids)) && sameBytes(rows, count, stored, ids);
        } else if (rows.comparesHighs() || stored.comparesHighs()) {
            return sameValues(rows, count, stored, ids);
        }
        boolean same = noNulls
                ? sameWords(rows.words(), count, stored.words(), ids)
                : sameNulls(rows, count, stored, ids) && sameWordsOrNulls(rows, count, stored.words(), ids);
        // Different bits can still be equal doubles.
        return same || (rows.type().kind().isFloating() && sameValues(rows, count, stored, ids));
    }

    private static boolean sameWords(long[] words, int count, long[] stored, int[] ids) {
        long difference = 0;
        for (int row = 0; row < count; row++) {
            int present = ~(ids[row] >> 31);
            difference |= (words[row] ^ stored[ids[row] & present]) & present;
        }
        return difference == 0;
    }

    @SuppressWarnings("ShortCircuitBoolean") // Whether a row has a number cannot be predicted.
    private static boolean sameNulls(Vector rows, int count, Vector stored, int[] ids) {
        boolean differ = false;
        for (int row = 0; row < count; row++) {
            differ |= (ids[row] >= 0) & (rows.isNull(row) ^ stored.isNull(Math.max(0, ids[row])));
        }
        return !differ;
    }

    private static boolean sameWordsOrNulls(Vector rows, int count, long[] stored, int[] ids) {
        long[] words = rows.words();
        for (int row = 0; row < count; row++) {
            int present = ~(ids[row] >> 31);
            if (((words[row] ^ stored[ids[row] & present]) & present) != 0 && !rows.isNull(row)) {
                return false;
            }
        }
        return true;
    }

    private static boolean sameBytes(Vector rows, int count, Vector stored, int[] ids) {
        int[] starts = rows.starts();
        int[] ends = rows.ends();
        int[] storedStarts = stored.starts();
        int[] storedEnds = stored.ends();
        if (stored.count() > CACHED_KEYS && touch(stored, count, ids) < 0) {
            return false;
        }
        for (int row = 0; row < count; row++) {
            int id = ids[row];
            if (id >= 0
                    && !rows.isNull(row)
                    && !Arrays.equals(
                            rows.bytes(), starts[row], ends[row], stored.bytes(), storedStarts[id], storedEnds[id])) {
                return false;
            }
        }
        return true;
    }

    /**
     * Loads both ends of each key in a loop without branches, so that the cache misses overlap. The result is never
     * negative, and is there only to keep the JIT from dropping the loads.
     */
    private static long touch(Vector stored, int count, int[] ids) {
        byte[] bytes = stored.bytes();
        int[] starts = stored.starts();
        int[] ends = stored.ends();
        int last = bytes.length - 1;
        long sum = 0;
        for (int row = 0; last >= 0 && row < count; row++) {
            int id = ids[row] & ~(ids[row] >> 31);
            sum += (bytes[Math.min(starts[id], last)] ^ bytes[Math.min(ends[id], last)]) & 0xFF;
        }
        return sum;
    }

    private static boolean sameValues(Vector rows, int count, Vector stored, int[] ids) {
        for (int row = 0; row < count; row++) {
            if (ids[row] >= 0 && !equal(rows, row, stored, ids[row])) {
                return false;
            }
        }
        return true;
    }

    private static boolean sameDictionary(Vector left, Vector right) {
        return left.dictionary() != null && left.dictionary() == right.dictionary();
    }

    static boolean equal(Vector left, int leftRow, Vector right, int rightRow) {
        if (left.isNull(leftRow) || right.isNull(rightRow)) {
            return left.isNull(leftRow) && right.isNull(rightRow);
        }
        return sameDictionary(left, right)
                ? left.words()[leftRow] == right.words()[rightRow]
                : Ordering.compare(left.type().kind(), left, leftRow, right, rightRow) == 0;
    }
}

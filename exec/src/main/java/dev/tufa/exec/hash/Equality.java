package dev.tufa.exec.hash;

import dev.tufa.exec.column.PackedOrder;
import dev.tufa.exec.column.Vector;
import dev.tufa.exec.function.Ordering;
import dev.tufa.exec.value.Utf8;
import org.jspecify.annotations.Nullable;

/** Compares keys of alike types, with NULL equal to NULL. */
public final class Equality {
    /** So many strings stay in the processor's own caches. */
    private static final int CACHED_KEYS = 1 << 13;

    private Equality() {}

    /** Whether each row equals the stored key of its number. A row whose number is negative has none to equal. */
    public static boolean allEqual(Vector rows, int count, Vector stored, int[] ids) {
        boolean byBytes = rows.type().kind().isBytes() && !sameDictionary(rows, stored);
        boolean noNulls = rows.nulls() == null && stored.nulls() == null;
        if (PackedOrder.hasDetails(rows.type())) {
            return sameValues(rows, count, stored, ids);
        } else if (byBytes) {
            return sameBytes(rows, count, stored, ids);
        } else if (rows.comparesHighs() || stored.comparesHighs()) {
            return sameValues(rows, count, stored, ids);
        }
        boolean same = noNulls
                ? sameWords(rows.words(), count, stored.words(), ids)
                : sameWordsOrNulls(rows, count, stored, ids);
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

    private static boolean sameWordsOrNulls(Vector rows, int count, Vector stored, int[] ids) {
        long[] words = rows.words();
        long[] storedWords = stored.words();
        boolean[] nulls = rows.nulls();
        boolean[] storedNulls = stored.nulls();
        long difference = 0;
        for (int row = 0; row < count; row++) {
            int present = ~(ids[row] >> 31);
            int id = ids[row] & present;
            int isNull = flag(nulls, row);
            difference |=
                    (((words[row] ^ storedWords[id]) & (isNull - 1)) | (isNull ^ flag(storedNulls, id))) & present;
        }
        return difference == 0;
    }

    /** Returns 1 or 0, for arithmetic in place of a branch that could not be predicted. */
    private static int flag(boolean @Nullable [] nulls, int row) {
        return nulls == null ? 0 : nulls[row] ? 1 : 0;
    }

    private static boolean sameBytes(Vector rows, int count, Vector stored, int[] ids) {
        boolean[] nulls = rows.nulls();
        boolean[] storedNulls = stored.nulls();
        for (int from = 0; from < count; from += Long.SIZE) {
            long compared = 0;
            int differ = 0;
            for (int row = from, to = Math.min(count, from + Long.SIZE); row < to; row++) {
                int present = ~(ids[row] >> 31);
                int isNull = flag(nulls, row);
                differ |= (isNull ^ flag(storedNulls, ids[row] & present)) & present;
                compared |= (long) (present & (isNull ^ 1)) << row;
            }
            if (differ != 0
                    || (stored.count() > CACHED_KEYS && touch(stored, from, compared, ids) < 0)
                    || !sameBytes(rows, from, compared, stored, ids)) {
                return false;
            }
        }
        return true;
    }

    /** Compares the rows that have a bit, counted from {@code from}. */
    private static boolean sameBytes(Vector rows, int from, long compared, Vector stored, int[] ids) {
        byte[] bytes = rows.bytes();
        int[] starts = rows.starts();
        int[] ends = rows.ends();
        byte[] storedBytes = stored.bytes();
        int[] storedStarts = stored.starts();
        int[] storedEnds = stored.ends();
        for (long rest = compared; rest != 0; rest &= rest - 1) {
            int row = from + Long.numberOfTrailingZeros(rest);
            int id = ids[row];
            int length = ends[row] - starts[row];
            if (length != storedEnds[id] - storedStarts[id]
                    || !Utf8.equal(bytes, starts[row], storedBytes, storedStarts[id], length)) {
                return false;
            }
        }
        return true;
    }

    /**
     * Loads both ends of each key in a loop without other branches, so that the cache misses overlap. The result is
     * never negative, and is there only to keep the JIT from dropping the loads.
     */
    private static long touch(Vector stored, int from, long compared, int[] ids) {
        byte[] bytes = stored.bytes();
        int[] starts = stored.starts();
        int[] ends = stored.ends();
        int last = bytes.length - 1;
        long sum = 0;
        for (long rest = last < 0 ? 0 : compared; rest != 0; rest &= rest - 1) {
            int id = ids[from + Long.numberOfTrailingZeros(rest)];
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

    public static boolean equal(Vector left, int leftRow, Vector right, int rightRow) {
        if (left.isNull(leftRow) || right.isNull(rightRow)) {
            return left.isNull(leftRow) && right.isNull(rightRow);
        }
        return sameDictionary(left, right)
                ? left.words()[leftRow] == right.words()[rightRow]
                : Ordering.compare(left.type().kind(), left, leftRow, right, rightRow) == 0;
    }
}

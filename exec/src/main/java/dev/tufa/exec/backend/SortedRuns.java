package dev.tufa.exec.backend;

import com.google.common.math.LongMath;
import dev.tufa.exec.column.KeyBitmap;
import dev.tufa.exec.column.MeasuredWords;
import dev.tufa.exec.column.SelectionVector;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Where each word lies in a sorted column that fills its range well: a bitmap of the words, and the start of each
 * one's run, found by the word's rank in the bitmap. A set of keys then selects its rows without reading the column.
 */
final class SortedRuns {
    /** A shorter column is searched quickly enough, and is rarely a table's. */
    private static final int FEWEST_ROWS = 4096;

    private static final int MOST_BITS_PER_ROW = 8;

    /** So many positions of a run are listed whatever its length, since a branch on that would be mispredicted. */
    private static final int AT_ONCE = 8;

    private final long min;
    private final long[] present;
    /** For each word of the bitmap, the bits before it. */
    private final char[] bitsBefore;
    /** Ends with the number of rows. Null if every run is one row. */
    private final char @Nullable [] starts;

    private SortedRuns(MeasuredWords sorted) {
        min = sorted.min();
        present = new long[(int) ((sorted.max() - min) >>> 6) + 1];
        char[] found = new char[sorted.count() + 1];
        int runs = mark(sorted.words(), sorted.count(), min, present, found);
        found[runs] = (char) sorted.count();
        starts = runs == sorted.count() ? null : Arrays.copyOf(found, runs + 1);
        bitsBefore = new char[present.length];
        for (int word = 1; word < present.length; word++) {
            bitsBefore[word] = (char) (bitsBefore[word - 1] + Long.bitCount(present[word - 1]));
        }
    }

    /** Returns the runs of words that never fall, or null if they are not worth keeping. */
    static @Nullable SortedRuns of(MeasuredWords sorted) {
        long span = LongMath.saturatedSubtract(sorted.max(), sorted.min());
        int count = sorted.count();
        return count >= FEWEST_ROWS
                        && count <= Character.MAX_VALUE
                        && span > 0
                        && span <= (long) MOST_BITS_PER_ROW * count
                ? new SortedRuns(sorted)
                : null;
    }

    private static int mark(long[] words, int count, long min, long[] present, char[] starts) {
        int runs = 0;
        int previous = -1;
        long bits = 0;
        for (int row = 0; row < count; row++) {
            int offset = (int) (words[row] - min);
            // The bits of a word are gathered in a register, so that no row waits for the store of the one before.
            bits = (bits & ~(long) (((previous >> 6) - (offset >> 6)) >> 31)) | 1L << offset;
            present[offset >>> 6] = bits;
            starts[runs] = (char) row;
            runs += (previous - offset) >>> 31;
            previous = offset;
        }
        return runs;
    }

    /** Keeps the members among a range of the column's rows. */
    int keepMembers(Words column, KeyBitmap members, SelectionVector range, int[] kept) {
        int from = range.offset();
        int end = from + range.count();
        if (from == end) {
            return 0;
        }
        long low = Math.max(column.get(from), members.min());
        long high = Math.min(column.get(end - 1), members.max());
        if (low > high) {
            return 0;
        }
        int count = 0;
        for (int word = (int) (low - min) >>> 6, last = (int) (high - min) >>> 6; word <= last; word++) {
            long all = present[word];
            for (long rest = all & members.bitsFrom(min + 64L * word); rest != 0; rest &= rest - 1) {
                count = keepRun(bitsBefore[word] + Long.bitCount(all & (rest - 1) & ~rest), from, end, kept, count);
            }
        }
        return count;
    }

    private int keepRun(int run, int from, int end, int[] kept, int count) {
        char[] runStarts = starts;
        if (runStarts == null) {
            if (run < from || run >= end) {
                return count;
            }
            kept[count] = run;
            return count + 1;
        }
        int start = Math.max(from, runStarts[run]);
        int length = Math.max(0, Math.min(end, runStarts[run + 1]) - start);
        if (length <= AT_ONCE && count + AT_ONCE <= end - from) {
            for (int i = 0; i < AT_ONCE; i++) {
                kept[count + i] = start + i;
            }
        } else {
            SelectionVector.range(start, length).copyTo(kept, count);
        }
        return count + length;
    }

    long memorySize() {
        return 10L * present.length + (starts == null ? 0 : 2L * starts.length);
    }
}

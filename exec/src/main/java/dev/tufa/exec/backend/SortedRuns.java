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

    private static final int BLOCK_WORDS = 64;
    private static final ThreadLocal<int[]> FOUND =
            ThreadLocal.withInitial(() -> new int[Long.SIZE * (BLOCK_WORDS + 1)]);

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

    /** As {@link dev.tufa.exec.column.SearchableColumn#findRuns}. */
    void find(long[] keys, int from, int to, int[] firstRows, int[] endRows) {
        for (int i = from; i < to; i++) {
            int offset = (int) (keys[i] - min);
            long upToBit = present[offset >>> 6] << ~offset;
            int end = bitsBefore[offset >>> 6] + Long.bitCount(upToBit);
            firstRows[i] = end - (int) (upToBit >>> 63);
            endRows[i] = end;
        }
        char[] runStarts = starts;
        for (int i = from; runStarts != null && i < to; i++) {
            firstRows[i] = runStarts[firstRows[i]];
            endRows[i] = runStarts[endRows[i]];
        }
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
        int[] runs = FOUND.get();
        int count = 0;
        int endWord = ((int) (high - min) >>> 6) + 1;
        for (int word = (int) (low - min) >>> 6; word < endWord; word += BLOCK_WORDS) {
            int found = findRuns(members, word, Math.min(word + BLOCK_WORDS, endWord), runs);
            count = starts == null
                    ? keepRows(runs, found, from, end, kept, count)
                    : keepRuns(starts, runs, found, from, end, kept, count);
        }
        return count;
    }

    /** Lists three runs at a time, whether or not there are so many, to spare branches that would be mispredicted. */
    private int findRuns(KeyBitmap members, int firstWord, int endWord, int[] runs) {
        int count = 0;
        for (int word = firstWord; word < endWord; word++) {
            long all = present[word];
            long rest = all & members.bitsFrom(min + 64L * word);
            int before = bitsBefore[word];
            int at = count;
            count += Long.bitCount(rest);
            do {
                runs[at] = before + Long.bitCount(all & (rest - 1) & ~rest);
                rest &= rest - 1;
                runs[at + 1] = before + Long.bitCount(all & (rest - 1) & ~rest);
                rest &= rest - 1;
                runs[at + 2] = before + Long.bitCount(all & (rest - 1) & ~rest);
                rest &= rest - 1;
                at += 3;
            } while (rest != 0);
        }
        return count;
    }

    private static int keepRows(int[] rows, int rowCount, int from, int end, int[] kept, int keptBefore) {
        int count = keptBefore;
        for (int i = 0; i < rowCount; i++) {
            if (rows[i] >= from && rows[i] < end) {
                kept[count++] = rows[i];
            }
        }
        return count;
    }

    private static int keepRuns(
            char[] starts, int[] runs, int runCount, int from, int end, int[] kept, int keptBefore) {
        int count = keptBefore;
        for (int i = 0; i < runCount; i++) {
            int start = Math.max(from, starts[runs[i]]);
            int length = Math.max(0, Math.min(end, starts[runs[i] + 1]) - start);
            if (length <= AT_ONCE && count + AT_ONCE <= end - from) {
                for (int row = 0; row < AT_ONCE; row++) {
                    kept[count + row] = start + row;
                }
            } else {
                SelectionVector.range(start, length).copyTo(kept, count);
            }
            count += length;
        }
        return count;
    }

    long memorySize() {
        return 10L * present.length + (starts == null ? 0 : 2L * starts.length);
    }
}

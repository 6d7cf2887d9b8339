package dev.tufa.exec.span;

import dev.tufa.exec.column.MaterializedBatch;
import dev.tufa.exec.column.SelectionVector;
import dev.tufa.exec.column.Vector;
import dev.tufa.exec.memory.Reservation;
import dev.tufa.exec.pipeline.Context;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Some of a chunk's rows, as a bitmap that can be counted and searched. At a bit and a half for each row, it stays in
 * memory when the rows do not. Any number of threads may read it.
 */
public final class Marks {
    private final long[] words;
    /** For each word, and for the end, the number of marks before it. */
    private final int[] counts;

    private final int rowCount;

    /** Takes over a bitmap, which may end before the rows do. */
    Marks(long[] words, int rowCount) {
        this.words = words;
        this.rowCount = rowCount;
        this.counts = new int[words.length + 1];
        for (int i = 0; i < words.length; i++) {
            counts[i + 1] = counts[i] + Long.bitCount(words[i]);
        }
    }

    /** Returns an empty bitmap, having reserved the memory for its marks. */
    static long[] newBitmap(Reservation reservation, int rowCount) {
        int length = rowCount / Long.SIZE + 1;
        reservation.growByArray((long) length * Long.BYTES);
        reservation.grow((long) length * Integer.BYTES);
        return new long[length];
    }

    /** Marks the first row, each that differs from the one before it in some keys, and those of {@code within}. */
    public static Marks ofRunStarts(
            Context context,
            Reservation reservation,
            MaterializedBatch rows,
            List<Integer> keys,
            @Nullable Marks within) {
        long[] words = keys.isEmpty() ? new long[1] : newBitmap(reservation, rows.rowCount());
        words[0] = 1;
        for (int key : keys) {
            int step = Allowance.stepRows(context, rows, List.of(key));
            int[] starts = new int[Math.min(step + 1, rows.rowCount())];
            Vector scratch = new Vector();
            // Each step reads the last row of the one before again.
            for (int from = 0; from < rows.rowCount() - 1; from += step) {
                context.checkCancelled();
                int count = Math.min(starts.length, rows.rowCount() - from);
                Arrays.fill(starts, 0);
                Spans.markChanges(rows.column(key).read(SelectionVector.range(from, count), scratch), starts);
                setBits(starts, count, words, from);
            }
        }
        for (int i = 0; within != null && i < within.words.length; i++) {
            words[i] |= within.words[i];
        }
        return new Marks(words, rows.rowCount());
    }

    private static void setBits(int[] starts, int count, long[] words, int firstRow) {
        for (int i = 1; i < count; i++) {
            int row = firstRow + i;
            words[row >>> 6] |= (long) (-starts[i] >>> 31) << row;
        }
    }

    public int count() {
        return counts[words.length];
    }

    /** Returns the number of marks before a row. */
    public int before(int row) {
        int word = row >>> 6;
        return word >= words.length ? count() : counts[word] + Long.bitCount(words[word] & ((1L << row) - 1));
    }

    /** Returns the row of the mark that has {@code place} marks before it; after the last, the number of rows. */
    public int row(int place) {
        return place >= count() ? rowCount : row(place, wordOf(place));
    }

    /** Replaces each place by its {@link #row}, and leaves those that are negative. */
    public void toRows(int[] places) {
        int word = 0;
        for (int i = 0; i < places.length; i++) {
            int place = places[i];
            if (place >= count()) {
                places[i] = rowCount;
            } else if (place >= 0) {
                word = place >= counts[word] && place < counts[word + 1] ? word : wordOf(place);
                places[i] = row(place, word);
            }
        }
    }

    private int wordOf(int place) {
        int low = 0;
        for (int high = words.length; high - low > 1; ) {
            int middle = (low + high) >>> 1;
            if (counts[middle] <= place) {
                low = middle;
            } else {
                high = middle;
            }
        }
        return low;
    }

    private int row(int place, int word) {
        long bits = words[word];
        int rest = place - counts[word];
        int bit = 0;
        for (int width = Long.SIZE / 2; width > 0; width /= 2) {
            int lower = Long.bitCount((bits >>> bit) & ((1L << width) - 1));
            int skips = (lower - 1 - rest) >> 31;
            rest -= lower & skips;
            bit += width & skips;
        }
        return word * Long.SIZE + bit;
    }

    /** Returns the rows of {@code length} marks from {@code place} on, of which the last may be the end. */
    int[] rows(int place, int length) {
        int[] rows = new int[length];
        int marks = Math.min(length, count() - place);
        int first = row(place);
        int word = first >>> 6;
        long bits = marks == 0 ? 0 : words[word] & (-1L << first);
        for (int i = 0; i < marks; i++) {
            while (bits == 0) {
                bits = words[++word];
            }
            rows[i] = word * Long.SIZE + Long.numberOfTrailingZeros(bits);
            bits &= bits - 1;
        }
        Arrays.fill(rows, marks, length, rowCount);
        return rows;
    }

    /** Returns the last mark at or before a row. */
    public int runStart(int row) {
        return row(before(row + 1) - 1);
    }

    /** Returns the first mark after a row, or else the number of rows. */
    public int runEnd(int row) {
        return row(before(row + 1));
    }

    /** Returns the spans from each mark to the next. */
    Spans runs() {
        return new Spans(rows(0, count()), rows(1, count()));
    }

    /** Returns, for each of some rows, the span from its {@link #runStart} to its {@link #runEnd}. */
    public Spans runsOf(int firstRow, int length) {
        int firstRun = before(firstRow + 1) - 1;
        int[] edges = rows(firstRun, before(firstRow + length) - firstRun + 1);
        Spans spans = new Spans(new int[length], new int[length]);
        for (int i = 0, run = 0; i < length; i++) {
            run += firstRow + i == edges[run + 1] ? 1 : 0;
            spans.starts()[i] = edges[run];
            spans.ends()[i] = edges[run + 1];
        }
        return spans;
    }
}

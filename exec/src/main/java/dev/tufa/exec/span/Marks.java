package dev.tufa.exec.span;

import dev.tufa.exec.column.Column;
import dev.tufa.exec.column.MaterializedBatch;
import dev.tufa.exec.column.SelectionVector;
import dev.tufa.exec.column.Vector;
import dev.tufa.exec.memory.Reservation;
import dev.tufa.exec.pipeline.Context;
import dev.tufa.exec.pipeline.Tasks;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Some of a chunk's rows, as a bitmap that can be counted and searched. At a bit and a half for each row, it stays in
 * memory when the rows do not. Any number of threads may read it.
 */
public final class Marks {
    /** Runs of this many rows are filled faster than they are stepped through. */
    private static final int MIN_FILLED_ROWS = 16;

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
        return ofRunStarts(context, reservation, rows, keys, within, Tasks.inTurn(context));
    }

    /** As the other {@code ofRunStarts}, for columns that the tasks may read at the same time. */
    public static Marks ofRunStarts(
            Context context,
            Reservation reservation,
            MaterializedBatch rows,
            List<Integer> keys,
            @Nullable Marks within,
            Tasks tasks) {
        long[] words = keys.isEmpty() ? new long[1] : newBitmap(reservation, rows.rowCount());
        words[0] = 1;
        for (int key : keys) {
            int step = Allowance.stepRows(context, rows, List.of(key));
            // No two tasks write the same word.
            int taskRows = Long.SIZE * (1 + step / 8);
            tasks.run(rows.rowCount() / taskRows + 1, task -> {
                int from = task * taskRows;
                markChanges(rows.column(key), from, from + Math.min(taskRows, rows.rowCount() - from), step, words);
            });
        }
        for (int i = 0; within != null && i < within.words.length; i++) {
            words[i] |= within.words[i];
        }
        return new Marks(words, rows.rowCount());
    }

    /** Each step reads the row before its own too. */
    private static void markChanges(Column key, int from, int to, int step, long[] words) {
        Vector scratch = new Vector();
        for (int before = Math.max(0, from - 1); before < to - 1; before += step) {
            Vector values = key.read(SelectionVector.range(before, Math.min(step + 1, to - before)), scratch);
            for (int i = 1, end; i < values.count(); i = end) {
                int row = before + i;
                end = Math.min(values.count(), i + Long.SIZE - row % Long.SIZE);
                words[row >>> 6] |= changes(values, i, end) << row;
            }
        }
    }

    /** Returns a bit for each of up to 64 rows, which is set if it differs from the one before. */
    private static long changes(Vector key, int from, int to) {
        long bits = 0;
        if (Spans.wordsDecide(key) && key.highs() == null) {
            long[] words = key.words();
            boolean[] nulls = key.nulls();
            for (int row = to - 1; row >= from; row--) {
                long difference = words[row] ^ words[row - 1];
                if (nulls != null && (nulls[row] || nulls[row - 1])) {
                    difference = nulls[row] == nulls[row - 1] ? 0 : 1;
                }
                bits = bits << 1 | (difference | -difference) >>> 63;
            }
            return bits;
        }
        for (int row = to - 1; row >= from; row--) {
            bits = bits << 1 | (Spans.same(key, row, key, row - 1) ? 0 : 1);
        }
        return bits;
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
        if (edges.length < length / MIN_FILLED_ROWS) {
            for (int run = 0; run < edges.length - 1; run++) {
                int from = Math.max(0, edges[run] - firstRow);
                int to = Math.min(length, edges[run + 1] - firstRow);
                Arrays.fill(spans.starts(), from, to, edges[run]);
                Arrays.fill(spans.ends(), from, to, edges[run + 1]);
            }
            return spans;
        }
        for (int i = 0, run = 0; i < length; i++) {
            run += firstRow + i == edges[run + 1] ? 1 : 0;
            spans.starts()[i] = edges[run];
            spans.ends()[i] = edges[run + 1];
        }
        return spans;
    }
}

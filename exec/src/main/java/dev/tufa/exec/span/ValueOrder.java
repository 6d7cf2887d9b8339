package dev.tufa.exec.span;

import dev.tufa.exec.column.MaterializedBatch;
import dev.tufa.exec.column.SelectionVector;
import dev.tufa.exec.column.Vector;
import dev.tufa.exec.pipeline.Context;
import dev.tufa.exec.table.BatchReader;
import dev.tufa.exec.type.Type;
import java.util.Arrays;
import java.util.BitSet;

/** The numbers of a call's kept rows, on disk in the order of their values. It is sorted once, and scanned often. */
final class ValueOrder {
    private static final int SCAN_ROWS = 1 << 12;

    /** Each row's number, above a bit that is set if it starts a new value. */
    private final SpilledColumn entries;

    /**
     * Reads rows that are sorted by all their columns but the last, which has their numbers.
     *
     * @param joinsEqual whether equal rows count as one value, rather than each as a value of its own
     */
    ValueOrder(Context context, BatchReader sorted, int valueColumns, boolean joinsEqual) {
        this.entries = new SpilledColumn(context, Type.BIGINT, Allowance.leastBytes(context) / 16);
        Vector[] previous = Vector.array(valueColumns);
        Vector scratch = new Vector();
        Vector flagged = new Vector();
        try (sorted) {
            for (MaterializedBatch batch = sorted.next(); batch != null; batch = sorted.next()) {
                int[] starts = new int[batch.rowCount()];
                Arrays.fill(starts, joinsEqual ? 0 : 1);
                for (int column = 0; joinsEqual && column < valueColumns; column++) {
                    markChanges(batch.read(column, scratch), previous[column], starts);
                }
                long[] rows = batch.read(valueColumns, scratch).words();
                long[] words = flagged.resetWords(Type.BIGINT, starts.length);
                for (int i = 0; i < starts.length; i++) {
                    words[i] = rows[i] << 1 | (-starts[i] >>> 31);
                }
                entries.append(flagged);
            }
        }
        entries.finish();
    }

    /** Marks the values that differ from the one before, and keeps the last for the next batch. */
    private static void markChanges(Vector values, Vector previous, int[] starts) {
        Spans.markChanges(values, starts);
        starts[0] |= previous.count() > 0 && Spans.same(previous, 0, values, 0) ? 0 : 1;
        previous.clear(values.type());
        previous.append(values.read(SelectionVector.range(values.count() - 1, 1), new Vector()));
    }

    /** Starts a pass over the values in a cover's core, which clears the fringe's rows with those in {@code repeats}. */
    Scan scan(Cover cover, BitSet repeats) {
        return new Scan(cover, repeats);
    }

    /** Lists the core's values in order, some at a time. */
    final class Scan {
        /** For each value: its first row in the core, how often it is there, and whether it is in the fringe too. */
        final int[] firstRows = new int[Math.min(SCAN_ROWS, entries.count()) + 1];

        final int[] counts = new int[firstRows.length];
        final boolean[] inFringe = new boolean[firstRows.length];
        int size;

        private final Cover cover;
        private final BitSet repeats;
        private final Vector scratch = new Vector();
        private int position;
        private int firstRow;
        private int count;
        private final int[] fringeRows;
        private int fringeCount;

        private Scan(Cover cover, BitSet repeats) {
            this.cover = cover;
            this.repeats = repeats;
            this.fringeRows = new int[(int) cover.fringe().totalSize()];
        }

        /** Lists further values, perhaps none, or returns false at the end. */
        boolean next() {
            size = 0;
            int length = Math.min(SCAN_ROWS, entries.count() - position);
            long[] words = entries.read(SelectionVector.range(position, length), scratch)
                    .words();
            for (int i = 0; i < length; i++) {
                if ((words[i] & 1) != 0) {
                    endValue();
                }
                add((int) (words[i] >>> 1));
            }
            position += length;
            if (position == entries.count()) {
                endValue();
            }
            return length > 0;
        }

        private void add(int row) {
            int inCore = cover.core().holding(row);
            firstRow = count == 0 ? row : firstRow;
            count += inCore;
            if (cover.fringe().holding(row) != 0) {
                fringeRows[fringeCount++] = row;
            }
        }

        private void endValue() {
            firstRows[size] = firstRow;
            counts[size] = count;
            inFringe[size] = fringeCount > 0;
            size += -count >>> 31;
            for (int i = 0; i < fringeCount && count > 0; i++) {
                repeats.clear(fringeRows[i]);
            }
            count = 0;
            fringeCount = 0;
        }
    }
}

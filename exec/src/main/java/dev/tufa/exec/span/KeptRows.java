package dev.tufa.exec.span;

import dev.tufa.exec.column.Column;
import dev.tufa.exec.column.MaterializedBatch;
import dev.tufa.exec.column.SelectionVector;
import dev.tufa.exec.column.Vector;
import dev.tufa.exec.memory.Reservation;
import dev.tufa.exec.pipeline.Context;
import dev.tufa.exec.plan.AggregateCall;
import dev.tufa.exec.sort.SortedColumn;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The rows of a chunk that a function looks at, renumbered from 0, so that it need not know of NULLs and filters. */
public final class KeptRows {
    private final MaterializedBatch rows;
    /** Null if all rows are kept. */
    private final @Nullable Marks marks;

    /** Keeps the rows in which none of the {@code required} columns is NULL, and the filter, if any, is TRUE. */
    public KeptRows(
            Context context, Reservation reservation, MaterializedBatch rows, List<Integer> required, int filter) {
        this.rows = rows;
        List<Integer> tested = new ArrayList<>(required);
        tested.removeIf(column -> !mayHaveNulls(rows.column(column)));
        if (filter != AggregateCall.NO_FILTER) {
            tested.add(filter);
        }
        this.marks = tested.isEmpty() ? null : mark(context, reservation, tested, filter);
    }

    private static boolean mayHaveNulls(Column column) {
        if (column instanceof SortedColumn sorted) {
            return sorted.mayHaveNulls();
        }
        return column instanceof SpilledColumn spilled ? spilled.mayHaveNulls() : ((Vector) column).nulls() != null;
    }

    private Marks mark(Context context, Reservation reservation, List<Integer> tested, int filter) {
        long[] words = Marks.newBitmap(reservation, rows.rowCount());
        Arrays.fill(words, -1);
        words[words.length - 1] = (1L << rows.rowCount()) - 1;
        int step = Allowance.stepRows(context, rows, tested);
        Vector scratch = new Vector();
        for (int from = 0; from < rows.rowCount(); from += step) {
            SelectionVector range = SelectionVector.range(from, Math.min(step, rows.rowCount() - from));
            for (int column : tested) {
                clear(rows.column(column).read(range, scratch), column == filter, words, from);
            }
        }
        return new Marks(words, rows.rowCount());
    }

    private static void clear(Vector values, boolean isFilter, long[] words, int firstRow) {
        for (int i = 0; i < values.count(); i++) {
            long dropped = (values.isNull(i) ? 1 : 0) | (isFilter ? ~values.words()[i] & 1 : 0);
            words[(firstRow + i) >>> 6] &= ~(dropped << (firstRow + i));
        }
    }

    /** Returns the value in each of the rows, and NULL for -1. */
    public static Vector gather(Column values, int[] rows) {
        Vector result = new Vector();
        if (values.count() == 0) {
            result.resetNulls(values.type().withNullable(true), rows.length);
            return result;
        }
        int[] valid = new int[rows.length];
        int missing = 0;
        for (int i = 0; i < valid.length; i++) {
            valid[i] = Math.max(0, rows[i]);
            missing |= rows[i];
        }
        result = values.read(SelectionVector.borrow(valid, valid.length), result);
        if (missing < 0) {
            result.setType(values.type().withNullable(true));
            boolean[] nulls = result.writableNulls();
            for (int i = 0; i < valid.length; i++) {
                nulls[i] |= rows[i] < 0;
            }
        }
        return result;
    }

    int count() {
        return marks == null ? rows.rowCount() : marks.count();
    }

    /** Returns how many kept rows come before a row of the chunk. */
    public int before(int row) {
        return marks == null ? row : marks.before(row);
    }

    /** Replaces kept rows by where they are in the chunk, leaving -1 as it is, and returns the array. */
    public int[] toChunkRows(int[] keptRows) {
        if (marks != null) {
            marks.toRows(keptRows);
        }
        return keptRows;
    }

    /** Returns the first columns of all kept rows. */
    Vector[] readAll(int columnCount) {
        return read(
                columnCount,
                marks == null ? rows.selection() : SelectionVector.borrow(marks.rows(0, count()), count()));
    }

    /** Returns the first columns of some kept rows, which rise. */
    Vector[] read(int columnCount, int[] keptRows) {
        int count = keptRows.length;
        int[] positions = marks == null ? keptRows : toChunkRows(keptRows.clone());
        boolean isRange = count > 0 && positions[count - 1] - positions[0] == count - 1;
        return read(
                columnCount,
                isRange ? SelectionVector.range(positions[0], count) : SelectionVector.borrow(positions, count));
    }

    private Vector[] read(int columnCount, SelectionVector positions) {
        Vector[] columns = new Vector[columnCount];
        Arrays.setAll(columns, i -> rows.column(i).read(positions, new Vector()));
        return columns;
    }

    /** Returns the same frames in terms of kept rows. */
    public Frames narrow(Frames frames) {
        return marks == null ? frames : frames.mapEdges(this::narrow);
    }

    private int[] narrow(int[] edges) {
        int[] narrowed = new int[edges.length];
        for (int i = 0; i < edges.length; i++) {
            narrowed[i] = before(edges[i]);
        }
        return narrowed;
    }
}

package dev.tufa.exec.span;

import static java.util.Objects.requireNonNull;

import dev.tufa.exec.column.Gather;
import dev.tufa.exec.column.SelectionVector;
import dev.tufa.exec.column.Vector;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The rows of a chunk that a function looks at, renumbered from 0, so that it need not know of NULLs and filters. */
public final class KeptRows {
    /** For each row, and for the end, the number of kept rows before it. Null if all are kept. */
    private final int @Nullable [] before;

    private final SelectionVector rows;

    /** Keeps the rows in which none of {@code required} is NULL, and the filter, if there is one, is TRUE. */
    public KeptRows(int rowCount, List<Vector> required, @Nullable Vector filter) {
        if (filter == null && required.stream().allMatch(column -> column.nulls() == null)) {
            this.before = null;
            this.rows = SelectionVector.all(rowCount);
            return;
        }
        int[] counts = new int[rowCount + 1];
        for (int row = 0; row < rowCount; row++) {
            counts[row + 1] = filter == null ? 1 : filter.isNull(row) ? 0 : (int) filter.words()[row];
        }
        for (Vector column : required) {
            boolean[] nulls = column.nulls();
            for (int row = 0; nulls != null && row < rowCount; row++) {
                counts[row + 1] &= nulls[row] ? 0 : 1;
            }
        }
        int[] positions = new int[rowCount];
        for (int row = 0; row < rowCount; row++) {
            positions[counts[row]] = row;
            counts[row + 1] += counts[row];
        }
        this.before = counts;
        this.rows = SelectionVector.borrow(positions, counts[rowCount]);
    }

    /** Returns the value in each of the rows, and NULL for -1. */
    public static Vector gather(Vector values, int[] rows) {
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
        return rows.count();
    }

    /** Returns how many kept rows come before a row of the chunk. */
    public int before(int row) {
        return before == null ? row : before[row];
    }

    /** Returns where a kept row is in the chunk. */
    public int position(int keptRow) {
        return rows.position(keptRow);
    }

    public Vector read(Vector column) {
        return column.read(rows, new Vector());
    }

    /** Returns the same frames in terms of kept rows. */
    public Frames narrow(Frames frames) {
        if (before == null) {
            return frames;
        }
        return new Frames(frames.pieces().stream()
                .map(piece -> new Spans(narrow(piece.starts()), narrow(piece.ends())))
                .toList());
    }

    private int[] narrow(int[] edges) {
        int[] narrowed = new int[edges.length];
        Gather.ints(requireNonNull(before), SelectionVector.borrow(edges, edges.length), narrowed);
        return narrowed;
    }
}

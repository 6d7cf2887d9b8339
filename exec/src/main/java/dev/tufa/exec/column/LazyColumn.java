package dev.tufa.exec.column;

import dev.tufa.exec.type.Type;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Some positions of another column, not read until a kernel asks. Projections and joins pass columns on this way, so
 * a column is read only for the rows that reach its consumer. Borrowed: its operator points it at each new batch.
 */
public final class LazyColumn implements Column {
    private Column source = new Vector();
    private SelectionVector positions = SelectionVector.all(0);
    private boolean @Nullable [] missing;
    private int[] composed = {};

    /** Returns {@code count} lazy columns that point at nothing yet. */
    public static LazyColumn[] array(int count) {
        LazyColumn[] columns = new LazyColumn[count];
        Arrays.setAll(columns, i -> new LazyColumn());
        return columns;
    }

    /** Returns a column of the given positions: this one, or the source itself if they are all of it. */
    public Column pointAt(Column newSource, SelectionVector newPositions) {
        if (newPositions.isAll(newSource.count())) {
            return newSource;
        }
        return pointAt(newSource, newPositions, null);
    }

    /** Returns this column, which is NULL in the rows that are {@code newMissing}. Their positions must be valid too. */
    public Column pointAt(Column newSource, SelectionVector newPositions, boolean @Nullable [] newMissing) {
        source = newSource;
        positions = newPositions;
        missing = newMissing;
        return this;
    }

    /** Returns the column that this one shows positions of. */
    public Column source() {
        return source;
    }

    @Override
    public Type type() {
        return missing == null ? source.type() : source.type().withNullable(true);
    }

    @Override
    public int count() {
        return positions.count();
    }

    @Override
    public @Nullable Object at(int position) {
        return missing != null && missing[position] ? null : source.at(positions.position(position));
    }

    @Override
    public long memorySize() {
        return 4L * composed.length;
    }

    @Override
    public Vector read(SelectionVector rows, Vector scratch) {
        Vector values = source.read(inSource(rows), scratch);
        boolean[] gaps = missing;
        if (gaps == null) {
            return values;
        } else if (values != scratch) {
            scratch.clear(values.type());
            scratch.append(values);
        }
        boolean[] nulls = scratch.writableNulls();
        for (int row = 0; row < rows.count(); row++) {
            nulls[row] |= gaps[rows.position(row)];
        }
        return scratch;
    }

    /** Whether each position shows just what one of the source does. */
    public boolean isPlain() {
        return missing == null;
    }

    /** Returns the source's positions for some of this column's, borrowed. */
    public SelectionVector inSource(SelectionVector rows) {
        int[] list = rows.positions();
        if (list == null) {
            return positions.slice(rows.offset(), rows.count());
        }
        if (composed.length < rows.count()) {
            composed = new int[Math.max(rows.count(), 2 * composed.length)];
        }
        positions.toPositions(list, rows.count(), composed);
        return SelectionVector.borrow(composed, rows.count());
    }
}

package dev.tufa.adapter.parquet;

import dev.tufa.exec.column.Column;
import dev.tufa.exec.column.SelectionVector;
import dev.tufa.exec.column.Vector;
import dev.tufa.exec.error.TufaException;
import dev.tufa.exec.type.Type;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One column of a row group, which shows a window of its rows at a time and decodes them only if they are read. */
abstract class WindowColumn implements Column {
    private final Type type;
    private final Place place;
    private long firstRow;
    private int count;

    /** Starts before {@code firstRow}, which is counted in the file. */
    WindowColumn(Type type, Place place, long firstRow) {
        this.type = type;
        this.place = place;
        this.firstRow = firstRow;
    }

    abstract int mostRows();

    /** Moves on by {@code rows}, and returns the column that shows them: this one, or a view of it. */
    abstract Column moveOn(int rows);

    /** Reads some of the window; see {@link LeafReader#read}. */
    abstract Vector decode(SelectionVector rows, boolean measured, Vector scratch);

    /** Returns the most rows that the next window may have. The present one is lost. */
    final int available() {
        try {
            return mostRows();
        } catch (TufaException e) {
            throw blame(e);
        }
    }

    /** Moves the window on to the next rows, and returns them as a borrowed column. */
    final Column advance(int rows) {
        firstRow += count;
        count = rows;
        try {
            return moveOn(rows);
        } catch (TufaException e) {
            throw blame(e);
        }
    }

    @Override
    public final Vector read(SelectionVector rows, Vector scratch) {
        return read(rows, true, scratch);
    }

    final Vector read(SelectionVector rows, boolean measured, Vector scratch) {
        if (rows.count() == 0) {
            scratch.resetNulls(type, 0);
            return scratch;
        }
        try {
            return decode(rows, measured, scratch);
        } catch (BadValue e) {
            throw place.row(firstRow + e.position).blame(e.error);
        } catch (TufaException e) {
            throw blame(e);
        }
    }

    final TufaException blame(TufaException error) {
        return place.blame(error);
    }

    @Override
    public final Type type() {
        return type;
    }

    @Override
    public final int count() {
        return count;
    }

    @Override
    public final @Nullable Object at(int position) {
        return read(SelectionVector.of(Objects.checkIndex(position, count)), new Vector())
                .at(0);
    }
}

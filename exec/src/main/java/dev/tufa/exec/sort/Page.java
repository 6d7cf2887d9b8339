package dev.tufa.exec.sort;

import dev.tufa.exec.column.Column;
import dev.tufa.exec.column.SelectionVector;
import dev.tufa.exec.column.Vector;
import dev.tufa.exec.memory.Workspace;
import dev.tufa.exec.type.Type;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** Consecutive rows of one morsel, copied into vectors that the sort owns. */
final class Page {
    static final int MAX_ROWS = 1 << 14;

    /** Leaves room for one more doubling before a text array would need whole regions of the heap. */
    private static final int MAX_TEXT_BYTES = 192 << 10;

    private static final int VECTOR_OVERHEAD_BYTES = 160;

    private final long morsel;
    private final Vector[] columns;
    private int rowCount;

    private Page(long morsel, Vector[] columns, int rowCount) {
        this.morsel = morsel;
        this.columns = columns;
        this.rowCount = rowCount;
    }

    /** Returns a page without rows, with room for as much as {@code model} holds: growing would copy it. */
    static Page empty(long morsel, List<Type> types, @Nullable Page model, Workspace workspace) {
        Vector[] columns = new Vector[types.size()];
        for (int i = 0; i < columns.length; i++) {
            Type type = types.get(i);
            columns[i] = new Vector(type, workspace);
            if (model == null) {
                continue;
            }
            long textBytes = textBytes(model.columns[i]);
            if (textBytes > 0) {
                columns[i].resetText(type, model.rowCount, Math.min(textBytes + textBytes / 16, 2 * MAX_TEXT_BYTES));
            } else {
                columns[i].resetWords(type, model.rowCount);
            }
            columns[i].clear(type);
        }
        return new Page(morsel, columns, 0);
    }

    /** Returns a page without rows that takes over this one's arrays. */
    Page recycled(long newMorsel, List<Type> types) {
        for (int i = 0; i < columns.length; i++) {
            columns[i].clear(types.get(i));
        }
        return new Page(newMorsel, columns, 0);
    }

    /** Wraps the columns of a run's chunk, whose rows may come from any morsel. */
    static Page of(Vector[] columns) {
        return new Page(0, columns, columns[0].count());
    }

    /** Returns some of the rows, with the same text. */
    Page slice(int from, int to) {
        Vector[] sliced = new Vector[columns.length];
        Arrays.setAll(sliced, i -> columns[i].read(SelectionVector.range(from, to - from), new Vector()));
        return new Page(morsel, sliced, to - from);
    }

    /** Returns how many rows of a sorted page come before another row, perhaps counting those that tie with it. */
    int rowsBefore(RowOrder order, Vector[] other, int otherRow, boolean withTies) {
        int low = 0;
        int high = rowCount;
        // Most often it is all of them, so the last is tried first.
        for (int middle = high - 1; low < high; middle = (low + high) >>> 1) {
            if (order.compare(columns, middle, other, otherRow) < (withTies ? 1 : 0)) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low;
    }

    private static int textBytes(Vector column) {
        boolean plain = column.type().kind().isBytes() && column.dictionary() == null;
        return plain && column.count() > 0 ? column.ends()[column.count() - 1] : 0;
    }

    long morsel() {
        return morsel;
    }

    Vector[] columns() {
        return columns;
    }

    int rowCount() {
        return rowCount;
    }

    boolean hasRoomFor(int rows) {
        for (Vector column : columns) {
            if (textBytes(column) > MAX_TEXT_BYTES) {
                return false;
            }
        }
        return rowCount + rows <= MAX_ROWS;
    }

    /** Copies the given positions of every column. */
    void append(IntFunction<Column> source, SelectionVector positions, Vector scratch) {
        for (int i = 0; i < columns.length; i++) {
            columns[i].append(source.apply(i).read(positions, scratch));
        }
        rowCount += positions.count();
    }

    /** Puts at each position the row from the one that {@code order} has there. The columns keep their arrays. */
    void move(int[] order, Vector[] scratch) {
        for (Vector column : columns) {
            Vector moved = column.read(SelectionVector.borrow(order, rowCount), scratch[0]);
            if (column.type().kind().isBytes() && column.dictionary() == null) {
                moveText(column, moved, scratch[1]);
            } else {
                column.clear(column.type());
                column.append(moved);
            }
        }
    }

    /** The moved strings lie in the column's own bytes, so they go by way of a copy. */
    private void moveText(Vector column, Vector moved, Vector copy) {
        copy.clear(column.type());
        copy.append(moved);
        System.arraycopy(copy.bytes(), 0, column.bytes(), 0, textBytes(copy));
        System.arraycopy(copy.starts(), 0, column.starts(), 0, rowCount);
        System.arraycopy(copy.ends(), 0, column.ends(), 0, rowCount);
        if (copy.nulls() != null) {
            System.arraycopy(copy.writableNulls(), 0, column.writableNulls(), 0, rowCount);
        }
    }

    /** Returns a page of the same vectors, followed by one that repeats the morsel's number. */
    Page withMorselColumn() {
        Vector morsels = new Vector();
        Arrays.fill(morsels.resetWords(Type.BIGINT, rowCount), morsel);
        morsels.setRange(morsel, morsel);
        Vector[] all = Arrays.copyOf(columns, columns.length + 1);
        all[columns.length] = morsels;
        return new Page(morsel, all, rowCount);
    }

    /** Returns the bytes held, with the spans that coded text gets if pages disagree on its dictionary. */
    long memorySize() {
        long bytes = 0;
        for (Vector column : columns) {
            bytes += VECTOR_OVERHEAD_BYTES + column.memorySize() + (column.dictionary() == null ? 0 : 8L * rowCount);
        }
        return bytes;
    }
}

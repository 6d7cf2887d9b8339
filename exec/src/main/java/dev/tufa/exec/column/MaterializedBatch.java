package dev.tufa.exec.column;

import static com.google.common.base.Preconditions.checkState;

import dev.tufa.exec.memory.Owner;
import dev.tufa.exec.type.Schema;
import org.jspecify.annotations.Nullable;

/**
 * Columns of equal length, with their schema and a selection of their positions. Immutable: a new selection gives a
 * new batch over the same columns. A batch that pins its buffers must be closed, and cannot be read afterwards.
 */
public final class MaterializedBatch implements AutoCloseable {
    private final Schema schema;
    private final Column[] columns;
    private final int positionCount;
    private final SelectionVector selection;
    private final @Nullable Owner pin;
    private boolean closed;

    private MaterializedBatch(
            Schema schema, Column[] columns, int positionCount, SelectionVector selection, @Nullable Owner pin) {
        this.schema = schema;
        this.columns = columns;
        this.positionCount = positionCount;
        this.selection = selection;
        this.pin = pin;
    }

    /** Wraps columns for use inside a pipeline, without copying the array or checking anything. */
    public static MaterializedBatch borrowing(Schema schema, Column[] columns, int positionCount) {
        return new MaterializedBatch(schema, columns, positionCount, SelectionVector.all(positionCount), null);
    }

    /** Returns this batch with a hold on {@code owner} that it takes over from the caller and gives up on close. */
    public MaterializedBatch owning(Owner owner) {
        return new MaterializedBatch(schema, columns, positionCount, selection, owner);
    }

    public Schema schema() {
        return schema;
    }

    public int columnCount() {
        return columns.length;
    }

    /** Returns the number of logical rows, which is the length of the selection. */
    public int rowCount() {
        return selection.count();
    }

    /** Returns the length of each column. */
    public int positionCount() {
        return positionCount;
    }

    public boolean isEmpty() {
        return rowCount() == 0;
    }

    /** Returns a whole column, whatever the selection. */
    public Column column(int index) {
        checkState(!closed, "the batch is closed");
        return columns[index];
    }

    public SelectionVector selection() {
        return selection;
    }

    /** Reads the selected rows of a column; see {@link Column#read}. */
    public Vector read(int index, Vector scratch) {
        return column(index).read(selection, scratch);
    }

    /** Returns a view of the given positions, which the caller knows to be valid. It holds no pin of its own. */
    public MaterializedBatch select(SelectionVector positions) {
        return new MaterializedBatch(schema, columns, positionCount, positions, null);
    }

    /** Copies the selected rows through a backend, into a compact batch that pins its own buffers. */
    public MaterializedBatch copy(Schema target, Backend backend) {
        Owner owner = new Owner();
        try {
            Column[] copies = new Column[columns.length];
            for (int i = 0; i < copies.length; i++) {
                ColumnBuilder builder = backend.builder(target.type(i), owner);
                builder.appendTake(column(i), selection);
                copies[i] = builder.finish();
            }
            return borrowing(target, copies, rowCount()).owning(owner.pin());
        } finally {
            owner.close();
        }
    }

    /** Returns the bytes that the columns' buffers take. */
    public long memorySize() {
        long bytes = 0;
        for (Column column : columns) {
            bytes += column.memorySize();
        }
        return bytes;
    }

    @Override
    public void close() {
        if (!closed && pin != null) {
            closed = true;
            pin.close();
        }
    }
}

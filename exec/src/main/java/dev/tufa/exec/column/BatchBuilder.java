package dev.tufa.exec.column;

import static com.google.common.base.Preconditions.checkArgument;

import dev.tufa.exec.error.TufaException;
import dev.tufa.exec.type.Schema;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Collects rows of logical values, and whole batches, into one batch. Used by one thread. */
public final class BatchBuilder {
    private final Schema schema;
    private final Backend backend;
    private final Vector[] staged;
    private final Vector scratch = new Vector();
    private int rowCount;

    BatchBuilder(Schema schema, Backend backend) {
        this.schema = schema;
        this.backend = backend;
        this.staged = Vector.array(schema.size());
        clear();
    }

    public int rowCount() {
        return rowCount;
    }

    /** Appends one logical value for each column. If any is refused, none is appended. */
    public BatchBuilder appendRow(List<? extends @Nullable Object> values) {
        checkArgument(
                values.size() == staged.length, "row %s has %s values, not %s", rowCount, values.size(), staged.length);
        List<@Nullable Object> cells = Cells.listOf(staged.length, column -> toCell(column, values.get(column)));
        for (int column = 0; column < staged.length; column++) {
            staged[column].appendPhysical(cells.get(column));
        }
        rowCount++;
        return this;
    }

    private @Nullable Object toCell(int column, @Nullable Object value) {
        try {
            if (value == null) {
                Cells.checkNullAllowed(schema.type(column));
            }
            return Cells.toPhysical(schema.type(column), value);
        } catch (TufaException e) {
            String place = "row " + rowCount + ", column " + schema.name(column);
            throw new TufaException(e.state(), place + ": " + e.getMessage(), e);
        }
    }

    /** Appends the selected rows of a batch with the same schema, whichever backend built it. */
    public BatchBuilder appendBatch(MaterializedBatch batch) {
        checkArgument(
                batch.schema().equals(schema),
                "the batch has %s, not %s",
                batch.schema().fields(),
                schema.fields());
        for (int column = 0; column < staged.length; column++) {
            staged[column].append(batch.read(column, scratch));
        }
        rowCount += batch.rowCount();
        return this;
    }

    /** Drops the rows, keeping the schema. */
    public void clear() {
        for (int column = 0; column < staged.length; column++) {
            staged[column].clear(schema.type(column));
        }
        rowCount = 0;
    }

    /** Copies the rows so far into a batch, which the caller closes. The builder itself needs no closing. */
    public MaterializedBatch build() {
        return MaterializedBatch.borrowing(schema, staged, rowCount).copy(schema, backend);
    }
}

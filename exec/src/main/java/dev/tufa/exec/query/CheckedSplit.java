package dev.tufa.exec.query;

import dev.tufa.exec.column.Backend;
import dev.tufa.exec.column.Column;
import dev.tufa.exec.column.MaterializedBatch;
import dev.tufa.exec.column.Vector;
import dev.tufa.exec.error.SqlState;
import dev.tufa.exec.error.TufaException;
import dev.tufa.exec.table.BatchReader;
import dev.tufa.exec.table.ColumnRange;
import dev.tufa.exec.table.Split;
import dev.tufa.exec.type.Schema;
import dev.tufa.exec.type.Type;
import org.jspecify.annotations.Nullable;

/**
 * Lets the batches of a table that is not stored into the engine. It checks them against the schema, which the kernels
 * trust, and copies the columns of other backends.
 *
 * @param schema the columns that the scan asked for
 */
record CheckedSplit(Split split, String table, Schema schema) implements Split {
    @Override
    public BatchReader open(Backend backend) {
        BatchReader reader = split.open(backend);
        return new BatchReader() {
            private @Nullable MaterializedBatch current;

            @Override
            public @Nullable MaterializedBatch next() {
                closeCurrent();
                MaterializedBatch batch = reader.next();
                current = batch;
                return batch == null ? null : admit(batch, backend);
            }

            @Override
            public boolean lendsColumns() {
                return true;
            }

            private void closeCurrent() {
                if (current != null) {
                    current.close();
                    current = null;
                }
            }

            @Override
            public void close() {
                try (reader) {
                    closeCurrent();
                }
            }
        };
    }

    @Override
    public boolean mayContain(ColumnRange range) {
        return split.mayContain(range);
    }

    @Override
    public boolean isCheapToRepeat() {
        return split.isCheapToRepeat();
    }

    @Override
    public long estimatedRows() {
        return split.estimatedRows();
    }

    private MaterializedBatch admit(MaterializedBatch batch, Backend backend) {
        if (batch.columnCount() != schema.size()) {
            throw mismatch(
                    "a batch of %d columns, but the scan asked for %s".formatted(batch.columnCount(), schema.names()));
        }
        Column[] columns = new Column[schema.size()];
        boolean foreign = false;
        for (int i = 0; i < columns.length; i++) {
            columns[i] = check(batch, i);
            foreign |= columns[i].origin() != null && !backend.owns(columns[i]);
        }
        MaterializedBatch checked = MaterializedBatch.borrowing(schema, columns, batch.positionCount())
                .select(batch.selection());
        return foreign ? checked.copy(schema, backend) : checked;
    }

    private Column check(MaterializedBatch batch, int index) {
        Column column = batch.column(index);
        Type expected = schema.type(index);
        if (column.count() != batch.positionCount()) {
            throw mismatch("%d values for column \"%s\" in a batch of %d"
                    .formatted(column.count(), schema.name(index), batch.positionCount()));
        }
        // A backend's column has checked its own NOT NULL, and any other is read only if it must be.
        boolean unproven = column.type().nullable() || column instanceof Vector;
        if (!expected.nullable() && unproven && batch.read(index, new Vector()).nullCount() > 0) {
            throw new TufaException(
                    SqlState.NOT_NULL_VIOLATION,
                    "table \"%s\" gave a NULL for column \"%s\", which its schema declares NOT NULL"
                            .formatted(table, schema.name(index)));
        }
        Type wanted = expected.withNullable(column.type().nullable());
        try {
            return wanted.equals(column.type()) ? column : column.withType(wanted);
        } catch (TufaException e) {
            throw mismatch("%s for column \"%s\", which its schema declares %s"
                    .formatted(column.type().sqlName(), schema.name(index), expected.sqlName()));
        }
    }

    private TufaException mismatch(String what) {
        return new TufaException(SqlState.DATATYPE_MISMATCH, "table \"" + table + "\" gave " + what);
    }
}

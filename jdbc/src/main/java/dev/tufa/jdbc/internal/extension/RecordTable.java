package dev.tufa.jdbc.internal.extension;

import dev.tufa.exec.column.Column;
import dev.tufa.exec.column.MaterializedBatch;
import dev.tufa.exec.column.SelectionVector;
import dev.tufa.exec.column.Vector;
import dev.tufa.exec.error.SqlState;
import dev.tufa.exec.error.TufaException;
import dev.tufa.exec.table.BatchReader;
import dev.tufa.exec.table.ScanRequest;
import dev.tufa.exec.table.Split;
import dev.tufa.exec.table.Statistics;
import dev.tufa.exec.table.Table;
import dev.tufa.exec.type.Field;
import dev.tufa.exec.type.Schema;
import dev.tufa.exec.type.Type;
import dev.tufa.jdbc.internal.mapping.RowClass;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Records as a table. A query converts only the columns that it reads, and only for the rows that it needs. */
public final class RecordTable implements Table {
    private static final int SAMPLED_ROWS = 4;

    private final RowClass type;
    private final Object[] rows;
    private final Schema schema;

    public RecordTable(Class<? extends Record> record, Collection<? extends Record> records) {
        this.type = RowClass.of(record);
        this.rows = records.toArray();
        for (int row = 0; row < rows.length; row++) {
            if (!record.isInstance(rows[row])) {
                throw new TufaException(
                        SqlState.INVALID_PARAMETER_VALUE,
                        "the element at index %d is %s, not a %s".formatted(row, rows[row], record.getSimpleName()));
            }
        }
        this.schema = new Schema(
                IntStream.range(0, type.schema().size()).mapToObj(this::field).toList());
    }

    /** A BigDecimal column gets the largest scale among its values. */
    private Field field(int column) {
        if (type.type(column).raw() != BigDecimal.class) {
            return type.schema().fields().get(column);
        }
        int scale = 0;
        for (Object row : rows) {
            scale = Math.max(scale, type.get(column, row) instanceof BigDecimal number ? number.scale() : 0);
        }
        return new Field(
                type.schema().name(column), Type.decimal(Type.MAX_PRECISION, Math.min(scale, Type.MAX_PRECISION)));
    }

    @Override
    public Schema schema() {
        return schema;
    }

    @Override
    public Statistics statistics() {
        return Statistics.of(rows.length);
    }

    @Override
    public List<Split> splits(ScanRequest request) {
        Schema wanted = schema.select(request.columns());
        Column[] columns = request.columns().stream().map(Component::new).toArray(Column[]::new);
        MaterializedBatch all = MaterializedBatch.borrowing(wanted, columns, rows.length);
        List<Split> splits = new ArrayList<>();
        for (long from = 0; from < rows.length; from += request.context().splitRows()) {
            SelectionVector range = SelectionVector.range(
                    (int) from, (int) Math.min(request.context().splitRows(), rows.length - from));
            splits.add(Split.of(range.count(), () -> BatchReader.of(() -> all.select(range))));
        }
        return splits;
    }

    /** One component of all the records. */
    private final class Component implements Column {
        private final int column;

        Component(int column) {
            this.column = column;
        }

        @Override
        public Type type() {
            return schema.type(column);
        }

        @Override
        public int count() {
            return rows.length;
        }

        @Override
        public @Nullable Object at(int position) {
            return read(SelectionVector.of(position), new Vector()).at(0);
        }

        @Override
        public Vector read(SelectionVector positions, Vector scratch) {
            type.write(column, rows, positions, type(), scratch);
            return scratch;
        }

        /** Guesses from a few rows. The engine asks so that it can cut batches of long strings shorter. */
        @Override
        public long memorySize() {
            long bytes = 0;
            for (int i = 0; i < SAMPLED_ROWS && rows.length > 0; i++) {
                Object value = type.get(column, rows[(int) ((long) i * rows.length / SAMPLED_ROWS)]);
                bytes += value instanceof String text
                        ? text.length()
                        : value instanceof byte[] array ? array.length : Long.BYTES;
            }
            return bytes / SAMPLED_ROWS * rows.length;
        }
    }
}

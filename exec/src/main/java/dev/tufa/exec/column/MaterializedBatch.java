package dev.tufa.exec.column;

import static com.google.common.base.Preconditions.checkArgument;
import static com.google.common.base.Preconditions.checkState;

import com.google.common.collect.Sets;
import dev.tufa.exec.memory.Owner;
import dev.tufa.exec.type.Field;
import dev.tufa.exec.type.Schema;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Columns of equal length, with their schema and a selection of their positions. Immutable: a new selection gives a
 * view of the same columns.
 *
 * <p>A batch that pins its buffers must be closed, after which neither it nor its views can be read. Methods that take
 * a {@link Backend} return such a batch: a compact copy that does not depend on this one.
 */
public final class MaterializedBatch implements AutoCloseable {
    private final Schema schema;
    private final Column[] columns;
    private final int positionCount;
    private final SelectionVector selection;
    private final @Nullable Pin pin;
    private final boolean isView;

    /** One hold on an owner, shared by a batch and its views. */
    private record Pin(Owner owner, AtomicBoolean closed) {}

    private MaterializedBatch(
            Schema schema,
            Column[] columns,
            int positionCount,
            SelectionVector selection,
            @Nullable Pin pin,
            boolean isView) {
        this.schema = schema;
        this.columns = columns;
        this.positionCount = positionCount;
        this.selection = selection;
        this.pin = pin;
        this.isView = isView;
    }

    /** Wraps columns for use inside a pipeline, without copying the array or checking anything. */
    public static MaterializedBatch borrowing(Schema schema, Column[] columns, int positionCount) {
        return new MaterializedBatch(schema, columns, positionCount, SelectionVector.all(positionCount), null, true);
    }

    /** Wraps columns after checking their lengths and types. Their owners must outlive the batch. */
    public static MaterializedBatch of(Schema schema, List<Column> columns) {
        checkArgument(columns.size() == schema.size(), "%s columns for %s fields", columns.size(), schema.size());
        int count = columns.isEmpty() ? 0 : columns.get(0).count();
        Column[] checked = new Column[columns.size()];
        Arrays.setAll(checked, i -> checkColumn(schema.fields().get(i), columns.get(i), count));
        return borrowing(schema, checked, count);
    }

    private static Column checkColumn(Field field, Column column, int count) {
        checkArgument(column.count() == count, "column %s has %s values, not %s", field.name(), column.count(), count);
        return column.withType(field.type());
    }

    public static BatchBuilder builder(Schema schema, Backend backend) {
        return new BatchBuilder(schema, backend);
    }

    /** Builds a batch from rows of logical values. */
    public static MaterializedBatch fromRows(
            Schema schema, Iterable<? extends List<? extends @Nullable Object>> rows, Backend backend) {
        BatchBuilder builder = builder(schema, backend);
        rows.forEach(builder::appendRow);
        return builder.build();
    }

    /** Copies the selected rows of batches that have the same schema, whichever backends built them. */
    public static MaterializedBatch concat(Schema schema, List<MaterializedBatch> batches, Backend backend) {
        BatchBuilder builder = builder(schema, backend);
        batches.forEach(builder::appendBatch);
        return builder.build();
    }

    /** Builds a batch from one column at a time; {@code values} may reuse a vector, which is copied at once. */
    public static MaterializedBatch copyOf(Schema schema, int rowCount, IntFunction<Vector> values, Backend backend) {
        try (Owner owner = new Owner()) {
            Column[] copies = new Column[schema.size()];
            for (int i = 0; i < copies.length; i++) {
                copies[i] = backend.copy(schema.type(i), values.apply(i), owner);
            }
            return borrowing(schema, copies, rowCount).owning(owner.pin());
        }
    }

    /** Returns this batch with a hold on {@code owner} that it takes over from the caller and gives up on close. */
    public MaterializedBatch owning(Owner owner) {
        return new MaterializedBatch(
                schema, columns, positionCount, selection, new Pin(owner, new AtomicBoolean()), false);
    }

    /** Returns the same rows with a hold of their own, so that they outlive this batch if it pins its buffers. */
    public MaterializedBatch retain() {
        checkOpen();
        return pin == null ? this : owning(pin.owner().pin());
    }

    public Schema schema() {
        return schema;
    }

    /** Returns the hash of the names, types and nullability that frames are checked against. */
    public long fingerprint() {
        return schema.fingerprint();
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
        checkOpen();
        return columns[index];
    }

    public SelectionVector selection() {
        return selection;
    }

    /** Reads the selected rows of a column; see {@link Column#read}. */
    public Vector read(int index, Vector scratch) {
        return column(index).read(selection, scratch);
    }

    /** Returns the logical values of a column's selected rows. */
    public List<@Nullable Object> values(int index) {
        return read(index, new Vector()).values();
    }

    /** Returns the logical values of one selected row. */
    public List<@Nullable Object> row(int row) {
        checkOpen();
        int position = selection.position(Objects.checkIndex(row, rowCount()));
        return Cells.listOf(columns.length, i -> columns[i].value(position));
    }

    /** Returns the selected rows, each read when it is reached. */
    public Stream<List<@Nullable Object>> rows() {
        checkOpen();
        return IntStream.range(0, rowCount()).mapToObj(this::row);
    }

    /** Returns a copy of the selected rows, which outlives the batch. */
    public List<List<@Nullable Object>> toRows() {
        return rows().toList();
    }

    /** Returns a copy of the selected rows, and closes the batch. */
    public List<List<@Nullable Object>> intoRows() {
        try {
            return toRows();
        } finally {
            close();
        }
    }

    /** Hashes each selected row over the given columns, or over all if none is given; see {@link Hashes}. */
    public long[] hashRows(int... keyColumns) {
        Vector[] keys = new Vector[keyColumns.length == 0 ? columns.length : keyColumns.length];
        Arrays.setAll(keys, i -> read(keyColumns.length == 0 ? i : keyColumns[i], new Vector()));
        long[] hashes = new long[rowCount()];
        Hashes.ofRows(keys, hashes.length, hashes);
        return hashes;
    }

    /** Returns a view of the given positions, which the caller knows to be valid. It holds no pin of its own. */
    public MaterializedBatch select(SelectionVector positions) {
        return new MaterializedBatch(schema, columns, positionCount, positions, pin, true);
    }

    /** Returns a view of the given positions, in place of any earlier selection. */
    public MaterializedBatch withSelection(SelectionVector positions) {
        positions.checkWithin(positionCount);
        return select(positions);
    }

    /** Returns a view of every position. */
    public MaterializedBatch withoutSelection() {
        return select(SelectionVector.all(positionCount));
    }

    /** Returns a view whose columns have other names, and so another fingerprint. */
    public MaterializedBatch withNames(List<String> names) {
        checkArgument(names.size() == columns.length, "%s names for %s columns", names.size(), columns.length);
        List<Field> fields = IntStream.range(0, columns.length)
                .mapToObj(i -> new Field(names.get(i), schema.type(i)))
                .toList();
        return new MaterializedBatch(new Schema(fields), columns, positionCount, selection, pin, true);
    }

    /** Returns a batch of some of the columns, which is closed in place of this one. */
    public MaterializedBatch intoColumns(List<Integer> indexes) {
        Column[] kept = indexes.stream().map(this::column).toArray(Column[]::new);
        return new MaterializedBatch(schema.select(indexes), kept, positionCount, selection, pin, isView);
    }

    /** Returns a view with one more column, which has a value for each position and must outlive the view. */
    public MaterializedBatch withColumn(String name, Column column) {
        Field field = new Field(name, column.type());
        if (columns.length == 0 && positionCount == 0) {
            return of(Schema.of(field), List.of(column));
        }
        List<Field> fields = new ArrayList<>(schema.fields());
        fields.add(field);
        Column[] more = Arrays.copyOf(columns, fields.size(), Column[].class);
        more[columns.length] = checkColumn(field, column, positionCount);
        return new MaterializedBatch(new Schema(fields), more, positionCount, selection, pin, true);
    }

    /** Copies the selected rows through a backend, into a compact batch that pins its own buffers. */
    public MaterializedBatch copy(Schema target, Backend backend) {
        checkArgument(target.size() == columns.length, "%s fields for %s columns", target.size(), columns.length);
        Vector scratch = new Vector();
        return copyOf(target, rowCount(), i -> read(i, scratch), backend);
    }

    /** Copies up to {@code length} of the selected rows, from row {@code offset} on. */
    public MaterializedBatch sliceRows(int offset, int length, Backend backend) {
        int from = Math.min(offset, rowCount());
        return select(selection.slice(from, Math.min(length, rowCount() - from)))
                .copy(schema, backend);
    }

    /** Copies the given rows, which count within the selection and may reorder and repeat. */
    public MaterializedBatch gather(int[] rows, Backend backend) {
        SelectionVector.borrow(rows, rows.length).checkWithin(rowCount());
        int[] positions = new int[rows.length];
        selection.toPositions(rows, rows.length, positions);
        return select(SelectionVector.borrow(positions, positions.length)).copy(schema, backend);
    }

    /** Returns the bytes that the columns' buffers take, counting anything that they share once. */
    public long memorySize() {
        return memorySize(Sets.newIdentityHashSet());
    }

    /** As {@link Column#memorySize(Set)}: pass one set for several batches to count their dictionaries once. */
    public long memorySize(Set<Object> counted) {
        Set<Column> seen = Sets.newIdentityHashSet();
        long bytes = 0;
        for (Column column : columns) {
            bytes += seen.add(ColumnView.source(column)) ? column.memorySize(counted) : 0;
        }
        return bytes;
    }

    private void checkOpen() {
        checkState(pin == null || !pin.closed().get(), "the batch is closed");
    }

    /** Gives up the batch's hold on its buffers. Closing a view, or closing again, does nothing. */
    @Override
    public void close() {
        if (!isView && pin != null && pin.closed().compareAndSet(false, true)) {
            pin.owner().close();
        }
    }

    @Override
    public String toString() {
        return "MaterializedBatch" + schema.fields() + " of " + rowCount() + " rows";
    }
}

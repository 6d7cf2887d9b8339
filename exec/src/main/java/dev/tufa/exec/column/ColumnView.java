package dev.tufa.exec.column;

import dev.tufa.exec.type.Type;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A range of another column, perhaps under another type. It copies nothing. */
final class ColumnView implements Column {
    private final Column source;
    private final Type type;
    private final int offset;
    private final int count;
    private final boolean retyped;

    private ColumnView(Column source, Type type, int offset, int count) {
        this.source = source;
        this.type = type;
        this.offset = offset;
        this.count = count;
        this.retyped = !type.equals(source.type());
    }

    static Column of(Column source, Type type, int offset, int count) {
        Objects.checkFromIndexSize(offset, count, source.count());
        if (count == source.count() && type.equals(source.type())) {
            return source;
        }
        return source instanceof ColumnView view
                ? new ColumnView(view.source, type, view.offset + offset, count)
                : new ColumnView(source, type, offset, count);
    }

    /** Returns the column whose buffers a column uses: itself, unless it is a view. */
    static Column source(Column column) {
        return column instanceof ColumnView view ? view.source : column;
    }

    @Override
    public Type type() {
        return type;
    }

    @Override
    public int count() {
        return count;
    }

    @Override
    public @Nullable Origin origin() {
        return source.origin();
    }

    @Override
    public @Nullable Object at(int position) {
        Object cell = source.at(offset + Objects.checkIndex(position, count));
        return retyped ? CellChecks.fit(type, cell) : cell;
    }

    @Override
    public boolean isNull(int position) {
        return source.isNull(offset + Objects.checkIndex(position, count));
    }

    @Override
    public long memorySize() {
        return source.memorySize();
    }

    @Override
    public long memorySize(Set<Object> counted) {
        return source.memorySize(counted);
    }

    @Override
    public Vector read(SelectionVector rows, Vector scratch) {

        rows.checkWithin(count);
        Vector values = source.read(shifted(rows), scratch);
        if (!retyped) {
            return values;
        }
        if (values != scratch) {
            scratch.clear(type);
            scratch.append(values);
        }
        scratch.setType(type);
        return scratch;
    }

    private SelectionVector shifted(SelectionVector rows) {
        int[] list = rows.positions();
        if (list == null) {
            return SelectionVector.range(offset + rows.offset(), rows.count());
        } else if (offset == 0) {
            return rows;
        }
        int[] positions = new int[rows.count()];
        SelectionVector.range(offset, count).toPositions(list, positions.length, positions);
        return SelectionVector.borrow(positions, positions.length);
    }
}

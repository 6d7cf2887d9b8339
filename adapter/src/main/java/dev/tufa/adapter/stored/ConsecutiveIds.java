package dev.tufa.adapter.stored;

import dev.tufa.exec.column.Column;
import dev.tufa.exec.column.SelectionVector;
import dev.tufa.exec.column.Vector;
import dev.tufa.exec.type.Type;
import java.util.Objects;

/** The row ids of a segment in which they have no gaps. They are computed for the rows that are read, and not stored. */
record ConsecutiveIds(long first, int count) implements Column {
    @Override
    public Type type() {
        return Type.BIGINT;
    }

    @Override
    public Object at(int position) {
        return first + Objects.checkIndex(position, count);
    }

    @Override
    public long memorySize() {
        return 0;
    }

    @Override
    public Vector read(SelectionVector rows, Vector scratch) {
        long[] ids = scratch.resetWords(Type.BIGINT, rows.count());
        for (int row = 0; row < rows.count(); row++) {
            ids[row] = first + rows.position(row);
        }
        scratch.setRange(first, first + count - 1);
        return scratch;
    }
}

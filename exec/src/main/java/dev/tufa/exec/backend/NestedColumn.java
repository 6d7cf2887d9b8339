package dev.tufa.exec.backend;

import dev.tufa.exec.column.Column;
import dev.tufa.exec.column.Nesting;
import dev.tufa.exec.column.PlainText;
import dev.tufa.exec.column.SelectionVector;
import dev.tufa.exec.column.Vector;
import java.util.Arrays;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A list, map or struct, as one stored column for each child. */
final class NestedColumn extends StoredColumn {
    private final @Nullable Offsets offsets;
    private final Column[] children;

    /** A struct has no offsets. */
    NestedColumn(Header header, @Nullable Offsets offsets, Column[] children) {
        super(header);
        this.offsets = offsets;
        this.children = children;
    }

    @Override
    Object cell(int position) {
        return offsets == null
                ? Nesting.cell(type.kind(), children, position, position + 1)
                : Nesting.cell(type.kind(), children, offsets.get(position), offsets.get(position + 1));
    }

    @Override
    public Vector read(SelectionVector rows, Vector scratch) {
        checkOpen();
        int[] ends = offsets == null ? null : new int[rows.count()];
        SelectionVector items = offsets == null || ends == null ? rows : itemsOf(rows, offsets, ends);
        Vector[] values = new Vector[children.length];
        Arrays.setAll(values, i -> children[i].read(items, new Vector()));
        scratch.clear(type);
        Nesting.pack(rows.count(), ends, values, scratch);
        return withNulls(rows, scratch);
    }

    /** Returns the child positions of some rows, and writes where each row ends among them. */
    private static SelectionVector itemsOf(SelectionVector rows, Offsets offsets, int[] ends) {
        long total = 0;
        for (int row = 0; row < ends.length; row++) {
            int position = rows.position(row);
            total += offsets.get(position + 1) - offsets.get(position);
            ends[row] = PlainText.checkSize(total);
        }
        if (rows.positions() == null) {
            return SelectionVector.range(offsets.get(rows.offset()), (int) total);
        }
        int[] items = new int[(int) total];
        for (int row = 0, item = 0; row < ends.length; row++) {
            for (int position = offsets.get(rows.position(row)); item < ends[row]; item++) {
                items[item] = position++;
            }
        }
        return SelectionVector.borrow(items, items.length);
    }

    @Override
    long valueBytes(Set<Object> counted) {
        long bytes = offsets == null ? 0 : offsets.memorySize();
        for (Column child : children) {
            bytes += child.memorySize(counted);
        }
        return bytes;
    }
}

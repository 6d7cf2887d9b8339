package dev.tufa.exec.backend;

import dev.tufa.exec.column.Column;
import dev.tufa.exec.column.Nesting;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A list, map or struct, as one stored column for each child. It reads into a vector as boxed cells. */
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
    long valueBytes(Set<Object> counted) {
        long bytes = offsets == null ? 0 : offsets.memorySize();
        for (Column child : children) {
            bytes += child.memorySize(counted);
        }
        return bytes;
    }
}

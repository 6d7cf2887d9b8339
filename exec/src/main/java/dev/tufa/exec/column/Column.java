package dev.tufa.exec.column;

import dev.tufa.exec.type.Type;
import org.jspecify.annotations.Nullable;

/**
 * An immutable sequence of values of one type. See {@link Cells} for the physical and logical form of each.
 *
 * <p>The boxed accessors are for users and tests; kernels use {@link #read}.
 */
public interface Column {
    Type type();

    int count();

    /** Returns the physical cell at a position. */
    @Nullable
    Object at(int position);

    /** Returns the bytes that the column's buffers take. */
    long memorySize();

    /** Returns the logical value at a position. */
    default @Nullable Object value(int position) {
        return Cells.toLogical(type(), at(position));
    }

    default boolean isNull(int position) {
        return at(position) == null;
    }

    /**
     * Reads the given positions, which must be valid, as a dense vector. Returns {@code scratch}, or a vector that
     * already holds just these values; either way the result is read-only and lasts until its source next changes.
     */
    default Vector read(SelectionVector rows, Vector scratch) {
        scratch.clear(type());
        for (int row = 0; row < rows.count(); row++) {
            scratch.appendPhysical(at(rows.position(row)));
        }
        return scratch;
    }
}

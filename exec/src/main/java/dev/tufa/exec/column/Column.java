package dev.tufa.exec.column;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.collect.Lists;
import dev.tufa.exec.type.Type;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * An immutable sequence of values of one type. See {@link Cells} for the physical and logical form of each.
 *
 * <p>The boxed accessors are for users and tests; kernels use {@link #read}. Whatever is derived from a column
 * ({@link #slice}, {@link #withType}, {@link #take}, {@link #concat}) has the same owner, and so the same lifetime.
 */
public interface Column {
    Type type();

    int count();

    /** Returns the physical cell at a position. */
    @Nullable
    Object at(int position);

    /** Returns the bytes that the column's buffers take, those that it shares with others included. */
    long memorySize();

    /** As {@link #memorySize()}, but skips the dictionaries in {@code counted}, and adds the others to it. */
    default long memorySize(Set<Object> counted) {
        return memorySize();
    }

    /** Returns where the column was built, or null for a borrowed one. A backend's columns must override this. */
    default @Nullable Origin origin() {
        return null;
    }

    /** Returns the logical value at a position. */
    default @Nullable Object value(int position) {
        return Cells.toLogical(type(), at(position));
    }

    default boolean isNull(int position) {
        return at(position) == null;
    }

    default int nullCount() {
        int nulls = 0;
        for (int position = 0; position < count(); position++) {
            nulls += isNull(position) ? 1 : 0;
        }
        return nulls;
    }

    /** Returns a read-only copy of all the physical cells. */
    default List<@Nullable Object> physicals() {
        return Cells.listOf(count(), this::at);
    }

    /** Returns a read-only copy of all the logical values. */
    default List<@Nullable Object> values() {
        return Cells.listOf(count(), this::value);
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

    /** Reads every position; see {@link #read}. */
    default Vector readAll(Vector scratch) {
        return read(SelectionVector.all(count()), scratch);
    }

    /** Returns a view of {@code length} values from {@code offset} on. */
    default Column slice(int offset, int length) {
        return ColumnView.of(this, type(), offset, length);
    }

    /**
     * Returns the same buffers under another type of the same kind. At every depth the kinds, scales and field names
     * must agree, and the values must fit whatever is narrower: a precision, a length or NOT NULL.
     */
    default Column withType(Type newType) {
        Retyping.check(this, newType);
        return ColumnView.of(this, newType, 0, count());
    }

    /** Copies the given positions, which may reorder and repeat. */
    default Column take(int... positions) {
        SelectionVector rows = SelectionVector.borrow(positions, positions.length);
        rows.checkWithin(count());
        return join(type(), List.of(read(rows, new Vector())));
    }

    /** Copies this column and then the others, all of one backend; {@link Backend#concat} takes any mix. */
    default Column concat(Column... others) {
        Origin origin = origin();
        boolean nullable = type().nullable();
        for (Column other : others) {
            checkArgument(
                    origin == null || origin.backend().owns(other),
                    "the columns come from different backends; use Backend.concat");
            nullable |= other.type().nullable();
        }
        return join(type().withNullable(nullable), Lists.asList(this, others));
    }

    private Column join(Type type, List<Column> parts) {
        Origin origin = origin();
        if (origin != null) {
            return origin.backend().concat(type, parts, origin.owner());
        }
        Vector joined = new Vector(type);
        for (Column part : parts) {
            joined.append(part.withType(type).readAll(new Vector()));
        }
        return joined;
    }

    /**
     * Returns the canonical buffers: little-endian, in Arrow's layout and order, a parent before its children. The
     * validity buffer is empty when nothing is NULL. The bytes do not depend on the encoding or the backend.
     */
    default List<ByteBuffer> encode() {
        return Canonical.encode(type(), readAll(new Vector()));
    }
}

package dev.tufa.exec.column;

import static com.google.common.base.Preconditions.checkArgument;
import static java.util.Objects.requireNonNull;

import dev.tufa.exec.memory.Owner;
import dev.tufa.exec.type.Type;
import java.nio.ByteBuffer;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Decides where columns live, and builds them. A database has exactly one, shared by all threads.
 *
 * <p>Buffers that need freeing belong to the {@link Owner} that they were made for. Everything has a default over
 * {@link #builder}, so a new backend needs little else.
 */
public interface Backend {
    /** Returns the value of the {@code backend} setting that selects this backend. */
    String name();

    /** Returns a builder whose column gives this backend and {@code owner} as its {@link Column#origin}. */
    ColumnBuilder builder(Type type, Owner owner);

    /** Returns the bytes now held outside the Java heap. */
    long allocatedBytes();

    /** Whether columns live outside the Java heap, so that the heap's size does not limit them. */
    default boolean isOffHeap() {
        return false;
    }

    /** Whether this backend built the column, or the one that it is a view of. */
    default boolean owns(Column column) {
        Origin origin = column.origin();
        return origin != null && origin.backend().equals(this);
    }

    /** Returns a column that repeats one logical value. */
    default Column constant(Type type, @Nullable Object value, int count, Owner owner) {
        checkArgument(count >= 0, "a column cannot have %s values", count);
        Object cell = Cells.toPhysical(type, value);
        ColumnBuilder builder = builder(type, owner);
        for (int i = 0; i < count; i++) {
            builder.appendPhysical(cell);
        }
        return builder.finish();
    }

    /** Rebuilds a column from the buffers of {@link Column#encode}, rejecting malformed ones. */
    default Column decode(Type type, List<ByteBuffer> buffers, int count, int nullCount, Owner owner) {
        return copy(type, CanonicalReader.decode(type, buffers, count, nullCount), owner);
    }

    /** Copies the physical cells of any column into one of the given type, with less work than a builder. */
    default Column copy(Type type, Column source, Owner owner) {
        ColumnBuilder builder = builder(type, owner);
        builder.appendAll(source);
        return builder.finish();
    }

    /** Copies columns of any backends, one after another. Each must be able to take {@link Column#withType}. */
    default Column concat(Type type, List<Column> parts, Owner owner) {
        ColumnBuilder builder = builder(type, owner);
        for (Column part : parts) {
            builder.appendAll(part.withType(type));
        }
        return builder.finish();
    }

    /**
     * Returns the very same column if this backend built it, and otherwise one copy. Either way the result can be read
     * for as long as {@code owner} is open, which may mean that it holds the column's first owner until then.
     */
    default Column adopt(Column column, Owner owner) {
        if (!owns(column)) {
            return copy(column.type(), column, owner);
        }
        Owner first = requireNonNull(column.origin()).owner();
        if (first != owner) {
            owner.checkOpen();
            owner.onRelease(first.pin()::close);
        }
        return column;
    }
}

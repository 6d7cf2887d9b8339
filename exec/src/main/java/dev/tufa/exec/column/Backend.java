package dev.tufa.exec.column;

import dev.tufa.exec.memory.Owner;
import dev.tufa.exec.type.Type;
import java.nio.ByteBuffer;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Decides where columns live, and builds them. A database has exactly one, shared by all threads.
 *
 * <p>Buffers that need freeing belong to the {@link Owner} that they were made for.
 */
public interface Backend {
    /** Returns the value of the {@code backend} setting that selects this backend. */
    String name();

    ColumnBuilder builder(Type type, Owner owner);

    /** Returns a column that repeats one logical value. */
    Column constant(Type type, @Nullable Object value, int count, Owner owner);

    /** Rebuilds a column from canonical buffers, rejecting malformed ones. */
    Column decode(Type type, List<ByteBuffer> buffers, int count, int nullCount, Owner owner);

    /** Returns the very same column if this backend built it, and otherwise one copy. */
    Column adopt(Column column, Owner owner);

    /** Returns the bytes now held outside the Java heap. */
    long allocatedBytes();
}

package dev.tufa.exec.backend;

import com.google.common.collect.Sets;
import dev.tufa.exec.column.Column;
import dev.tufa.exec.column.MaskedColumn;
import dev.tufa.exec.column.Origin;
import dev.tufa.exec.column.SelectionVector;
import dev.tufa.exec.column.Vector;
import dev.tufa.exec.type.Type;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What every column of the built-in backends has: a type, an origin and perhaps NULLs. */
abstract class StoredColumn implements MaskedColumn {
    /** The parts that do not depend on the encoding. */
    record Header(Type type, int count, @Nullable Validity validity, Origin origin) {}

    final Type type;
    final int count;
    final @Nullable Validity validity;
    private final Origin origin;
    private final boolean offHeap;

    StoredColumn(Header header) {
        type = header.type();
        count = header.count();
        validity = header.validity();
        origin = header.origin();
        offHeap = origin.backend().isOffHeap();
    }

    /** Returns the cell at a valid position that is not NULL. */
    abstract Object cell(int position);

    /** Returns the bytes of everything but the validity; see {@link Column#memorySize(Set)}. */
    abstract long valueBytes(Set<Object> counted);

    /** Must come before anything that reads the column's buffers. */
    final void checkOpen() {
        if (offHeap) {
            origin.owner().checkOpen();
        }
    }

    /** Flags the NULLs among values that have just been read. */
    final Vector withNulls(SelectionVector rows, Vector values) {
        if (validity != null) {
            validity.read(rows, values.writableNulls());
        }
        return values;
    }

    @Override
    public final int keepValues(SelectionVector rows, int[] kept) {
        checkOpen();
        rows.checkWithin(count);
        return validity == null ? Words.keepAll(rows, kept) : validity.keepValues(rows, kept);
    }

    @Override
    public final Type type() {
        return type;
    }

    @Override
    public final int count() {
        return count;
    }

    @Override
    public final Origin origin() {
        return origin;
    }

    @Override
    public final int nullCount() {
        return validity == null ? 0 : validity.nullCount();
    }

    @Override
    public final boolean isNull(int position) {
        checkOpen();
        Objects.checkIndex(position, count);
        return validity != null && validity.isNull(position);
    }

    @Override
    public final @Nullable Object at(int position) {
        return isNull(position) ? null : cell(position);
    }

    @Override
    public final long memorySize() {
        return memorySize(Sets.newIdentityHashSet());
    }

    @Override
    public final long memorySize(Set<Object> counted) {
        return valueBytes(counted) + (validity == null ? 0 : validity.bits().memorySize());
    }
}

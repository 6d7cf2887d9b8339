package dev.tufa.exec.sort;

import dev.tufa.exec.column.Column;
import dev.tufa.exec.column.SelectionVector;
import dev.tufa.exec.column.SizedStrings;
import dev.tufa.exec.column.Vector;
import dev.tufa.exec.type.Type;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A column of a sort in memory, in sorted order. Nothing is copied until it is read, which any thread may do. */
public final class SortedColumn implements Column, SizedStrings {
    private final SortedPages sorted;
    private final PagedColumn values;
    private final @Nullable HeldKey held;
    private final int longestBytes;

    SortedColumn(SortedPages sorted, PagedColumn values, @Nullable HeldKey held, int longestBytes) {
        this.sorted = sorted;
        this.values = values;
        this.held = held;
        this.longestBytes = longestBytes;
    }

    @Override
    public Type type() {
        return values.type();
    }

    @Override
    public int count() {
        return sorted.rowCount();
    }

    public boolean mayHaveNulls() {
        return values.hasNulls();
    }

    @Override
    public int longestBytes() {
        return longestBytes;
    }

    @Override
    public boolean isNull(int position) {
        return values.hasNulls() && values.isNull(sorted.id(position));
    }

    @Override
    public @Nullable Object at(int position) {
        return read(SelectionVector.range(Objects.checkIndex(position, count()), 1), new Vector())
                .at(0);
    }

    /** Returns a bound, since long strings may all lie together in the order. */
    @Override
    public long memorySize() {
        return (long) count() * (Long.BYTES + longestBytes);
    }

    @Override
    public Vector read(SelectionVector rows, Vector scratch) {
        long[] entries = scratch.resetWords(type(), rows.count());
        sorted.entries(rows, entries);
        if (held != null) {
            held.decode(scratch);
            return scratch;
        }
        int[] ids = new int[rows.count()];
        int idMask = sorted.idMask();
        for (int i = 0; i < ids.length; i++) {
            ids[i] = (int) entries[i] & idMask;
        }
        values.gather(ids, ids.length, scratch);
        return scratch;
    }
}

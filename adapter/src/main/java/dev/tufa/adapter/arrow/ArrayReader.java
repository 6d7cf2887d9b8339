package dev.tufa.adapter.arrow;

import dev.tufa.adapter.file.Damage;
import dev.tufa.exec.column.SelectionVector;
import dev.tufa.exec.column.Vector;
import dev.tufa.exec.type.Type;
import org.jspecify.annotations.Nullable;

/** Reads any range of one Arrow array into a vector, and checks what it reads. Not thread-safe. */
abstract class ArrayReader {
    /**
     * What every array has.
     *
     * @param validity null if there are no NULLs
     */
    record Header(ArrowField field, long length, @Nullable Window validity, Allowance allowance) {}

    final ArrowField field;
    final Type type;
    final long length;
    final Allowance allowance;
    final Vector out = new Vector();

    private final @Nullable Window validity;
    private boolean[] flags = {};

    ArrayReader(Header header) {
        this.field = header.field();
        this.type = field.type();
        this.length = header.length();
        this.validity = header.validity();
        this.allowance = header.allowance();
    }

    /**
     * Returns the values in a vector that lasts until the next call.
     *
     * @param hidden the rows under a NULL parent, whose slots may hold anything; they come out as NULL
     */
    final Vector read(long from, int count, boolean @Nullable [] hidden) {
        Damage.check(from >= 0 && count <= length - from, "an offset lies beyond the end of its array");
        boolean[] nulls = validity == null ? hidden : readNulls(validity, from, count, hidden);
        fill(from, count, nulls);
        if (nulls != null) {
            boolean[] target = out.writableNulls();
            for (int i = 0; i < count; i++) {
                target[i] |= nulls[i];
            }
        }
        return out;
    }

    /** Fills {@link #out}, with any valid value where there is a NULL. */
    abstract void fill(long from, int count, boolean @Nullable [] nulls);

    private boolean @Nullable [] readNulls(Window bits, long from, int count, boolean @Nullable [] hidden) {
        int at = bits.showBits(from, count);
        byte[] bytes = bits.bytes();
        if (flags.length < count) {
            flags = new boolean[count];
        }
        boolean any = false;
        for (int i = 0, bit = (int) (from & 7); i < count; i++, bit++) {
            flags[i] = (bytes[at + (bit >> 3)] >> (bit & 7) & 1) == 0 || (hidden != null && hidden[i]);
            any |= flags[i];
        }
        return any ? flags : null;
    }

    /** Fills {@link #out} with the given positions of a vector. */
    final void gather(Vector values, int[] positions, int count) {
        values.read(SelectionVector.borrow(positions, count), out);
        if (type.kind().isBytes()) {
            int[] starts = out.starts();
            int[] ends = out.ends();
            long bytes = 0;
            for (int i = 0; i < count; i++) {
                bytes += ends[i] - starts[i];
            }
            allowance.take(bytes);
        }
    }

    static long[] atLeast(long[] array, int length) {
        return array.length >= length ? array : new long[length];
    }
}

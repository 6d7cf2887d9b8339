package dev.tufa.adapter.parquet.page;

import com.google.common.math.LongMath;
import dev.tufa.exec.column.PlainText;
import dev.tufa.exec.memory.Reservation;
import dev.tufa.exec.memory.Workspace;
import java.util.Arrays;

/** The memory of one reader. Everything is reserved before it is allocated, and closing gives it all back. */
public final class Buffers implements AutoCloseable {
    private static final int MOST_LENT_BYTES = 4 << 20;

    private final Reservation reservation;
    private final Workspace workspace = new Workspace();

    /** Takes over the reservation. */
    public Buffers(Reservation reservation) {
        this.reservation = reservation;
    }

    /** Accounts for memory that the caller allocates. */
    public void reserve(long bytes) {
        reservation.grow(bytes);
    }

    /** As {@link #reserve}, for growth of an array that will then take {@code arrayBytes}. */
    public void reserve(long bytes, long arrayBytes) {
        reservation.growByArray(arrayBytes);
        reservation.resize(reservation.bytes() - arrayBytes + bytes);
    }

    /** Returns a copy of an array of this reader's, or of an empty one, with at least the given length. */
    byte[] grow(byte[] bytes, long length) {
        if (length <= MOST_LENT_BYTES) {
            reserve(LongMath.ceilingPowerOfTwo(Math.max(1, length)));
            return workspace.grow(bytes, (int) length);
        }
        reserve(length - (bytes.length > MOST_LENT_BYTES ? bytes.length : 0), length);
        return Arrays.copyOf(bytes, PlainText.checkSize(length));
    }

    /** Returns room for {@code count} words, and for what {@link PackedBits} writes beyond them. */
    public long[] words(int count) {
        reserve((long) Long.BYTES * count);
        return new long[count + PackedBits.OVERRUN];
    }

    public int[] ints(int count) {
        reserve((long) Integer.BYTES * count);
        return new int[count];
    }

    @Override
    public void close() {
        workspace.close();
        reservation.close();
    }
}

package dev.tufa.adapter.parquet.page;

import com.google.common.math.LongMath;
import dev.tufa.exec.column.PlainText;
import dev.tufa.exec.memory.HeapSizes;
import dev.tufa.exec.memory.Reservation;
import dev.tufa.exec.memory.Workspace;
import java.util.Arrays;

/** The memory of one reader. Everything is reserved before it is allocated, and closing gives it all back. */
public final class Buffers implements AutoCloseable {
    private static final int MOST_LENT_BYTES = 4 << 20;

    private static final int MOST_CHUNKS_OF_FULL_SIZE = 32;
    private static final int RESERVATION_STEP = 128 << 10;

    private final Reservation reservation;
    private final Workspace workspace = new Workspace();
    private final boolean isWide;
    private long usedBytes;
    private long reservedBytes;

    /** Takes over the reservation, for a reader of so many column chunks. */
    public Buffers(Reservation reservation, int chunks) {
        this.reservation = reservation;
        this.isWide = chunks > MOST_CHUNKS_OF_FULL_SIZE;
    }

    /** Returns how much of a chunk to read from the file at a time. */
    int fileBytes() {
        return isWide ? 16 << 10 : 64 << 10;
    }

    /** Returns the usual size of the buffer that slides along a page. A smaller one has to slide more often. */
    int pageBytes() {
        return isWide ? 128 << 10 : 256 << 10;
    }

    /** Accounts for memory that the caller allocates. */
    public void reserve(long bytes) {
        usedBytes += bytes;
        if (usedBytes > reservedBytes) {
            reservation.resize(usedBytes + RESERVATION_STEP); // All workers contend for the budget.
            reservedBytes = usedBytes + RESERVATION_STEP;
        }
    }

    /** As {@link #reserve}, for growth of an array that will then take {@code arrayBytes}. */
    public void reserve(long bytes, long arrayBytes) {
        if (arrayBytes > HeapSizes.MAX_SAFE_ARRAY_BYTES) {
            reservation.growByArray(arrayBytes); // It refuses, and says why.
        }
        reserve(bytes);
    }

    /** Returns a longer copy of an array of this reader's, or of an empty one. The rest of it holds junk. */
    byte[] grow(byte[] bytes, long length) {
        if (length <= MOST_LENT_BYTES) {
            int rounded = (int) LongMath.ceilingPowerOfTwo(Math.max(1, length));
            reserve(rounded);
            byte[] larger = workspace.unclearedBytes(rounded);
            System.arraycopy(bytes, 0, larger, 0, bytes.length);
            return larger;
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

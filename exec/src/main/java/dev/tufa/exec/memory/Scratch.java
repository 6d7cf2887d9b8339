package dev.tufa.exec.memory;

import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The arrays in which one worker computes one operator's expressions. While they are small they are not reserved. A
 * batch that would make them large is abandoned and done in smaller pieces, and only a single row's needs are reserved.
 */
public final class Scratch {
    /** For code that cannot divide its batches. It only refuses an array that the heap may have no room for. */
    public static final Scratch UNDIVIDED = new Scratch(null, false);

    /** A large value is copied by its function, by the next operator and into the result. */
    private static final int COPIES = 3;

    private final @Nullable Supplier<Reservation> accounts;
    private final boolean tight;
    private final Workspace workspace = new Workspace(this);
    private @Nullable Reservation reservation;
    private boolean divisible;
    private long bytes;

    /** Abandons a batch, and with it the kernels that were at work. No code but the one that divides batches catches it. */
    public static final class Overflow extends RuntimeException {
        private static final long serialVersionUID = 1;

        private Overflow() {
            super(null, null, false, false);
        }
    }

    /** Makes scratch that is {@code tight} if the same expressions have overflowed before. */
    public Scratch(@Nullable Supplier<Reservation> accounts, boolean tight) {
        this.accounts = accounts;
        this.tight = tight;
    }

    /** Returns how much goes unreserved. */
    public static long usualBytes() {
        return OpenQueries.partOfHeap(64, 256 << 10, 16 << 20);
    }

    public Workspace workspace() {
        return workspace;
    }

    /** Whether to do without work in advance, such as a function's results for a whole dictionary. */
    public boolean isTight() {
        return tight;
    }

    public void beginBatch(int rowCount) {
        divisible = rowCount > 1;
    }

    /** Whether the arrays have outgrown their usual size, and should be dropped after this batch. */
    public boolean isReserved() {
        return reservation != null;
    }

    void beforeGrowth(long oldBytes, long newBytes) {
        if (accounts == null) {
            HeapSizes.checkArray("an expression", newBytes);
            return;
        }
        bytes += newBytes - oldBytes;
        if (bytes <= usualBytes()) {
            return;
        } else if (divisible) {
            throw new Overflow();
        }
        reservation = reservation == null ? accounts.get() : reservation;
        if (newBytes > HeapSizes.MAX_SAFE_ARRAY_BYTES) {
            reservation.growByArray(newBytes); // It refuses, and names the operator.
        }
        reservation.resize(COPIES * bytes);
    }

    public void release() {
        if (reservation != null) {
            reservation.close();
        }
    }
}

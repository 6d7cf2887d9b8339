package dev.tufa.exec.memory;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.math.IntMath;
import java.lang.reflect.Array;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Where one query gets its large arrays: hash tables, staged rows and aggregate states. They are lent from a stock
 * that the JVM's queries share, and all go back when the workspace is closed, so none may outlive it. Thread-safe.
 *
 * <p>Allocating them afresh would cost more than filling them: new pages must be faulted in, and with tables filling
 * the heap, G1 starts a marking cycle for every array of half a region or more.
 */
public final class Workspace implements AutoCloseable {
    /** Allocates every array afresh, for data that outlives a query. */
    public static final Workspace NONE = new Workspace();

    private static final int MIN_LENT_LENGTH = 1 << 13;
    private static final int MAX_LENT_LENGTH = 1 << 26;

    private final List<Object> borrowed = new ArrayList<>(0);
    private final List<Workspace> parts = new ArrayList<>(0);

    /** If there is one, nothing is lent, and it may refuse an array. */
    private final @Nullable Scratch scratch;

    public Workspace() {
        this(null);
    }

    Workspace(@Nullable Scratch scratch) {
        this.scratch = scratch;
    }

    /** Lets go of the stock's idle arrays now, as the collector does when it needs the room. */
    public static void dropIdleArrays() {
        ArrayStock.SHARED.dropIdle();
    }

    /** Returns a workspace that is closed with this one, and may be closed sooner, any number of times. */
    public Workspace part() {
        if (this == NONE) {
            return NONE;
        }
        Workspace part = new Workspace();
        synchronized (borrowed) {
            parts.add(part);
        }
        return part;
    }

    public long[] longs(int minLength) {
        return grow(new long[0], minLength);
    }

    public int[] ints(int minLength) {
        return grow(new int[0], minLength);
    }

    /** Returns a buffer with whatever contents its last user left, of exactly that length if it is a power of two. */
    public byte[] unclearedBytes(int minLength) {
        return growUncleared(new byte[0], minLength);
    }

    public int[] unclearedInts(int minLength) {
        return growUncleared(new int[0], minLength);
    }

    public long[] unclearedLongs(int minLength) {
        return growUncleared(new long[0], minLength);
    }

    /**
     * Returns a copy of a primitive array, padded with zeros to at least {@code minLength}, and to exactly that if it is
     * a power of two.
     */
    public <A> A grow(A array, int minLength) {
        return grow(array, minLength, true);
    }

    /** As {@link #grow(Object, int)}, but padded with whatever the last user left. */
    public <A> A growUncleared(A array, int minLength) {
        return grow(array, minLength, false);
    }

    @SuppressWarnings("unchecked") // the new array has the class of the old
    private <A> A grow(A array, int minLength, boolean cleared) {
        // One long method on purpose: the JIT would otherwise inline all of it into every loop that may grow an array.
        int length = Math.min(minLength, Array.getLength(array));
        Class<?> element = array.getClass().getComponentType();
        checkArgument(minLength >= 0, "an array cannot have %s elements", minLength);
        if (scratch != null) {
            scratch.beforeGrowth(ArrayStock.bytes(element, length), ArrayStock.bytes(element, minLength));
        }
        boolean lendable =
                this != NONE && scratch == null && minLength >= MIN_LENT_LENGTH && minLength <= MAX_LENT_LENGTH;
        Object larger = lendable ? ArrayStock.SHARED.lend(element, IntMath.ceilingPowerOfTwo(minLength)) : null;
        if (larger == null) {
            larger = Array.newInstance(element, minLength);
        } else {
            synchronized (borrowed) {
                borrowed.add(larger);
            }
            if (!cleared) {
                checkArgument(element.isPrimitive(), "not an array that a workspace lends: %s", element);
            } else if (larger instanceof long[] longs) {
                Arrays.fill(longs, length, longs.length, 0);
            } else if (larger instanceof int[] ints) {
                Arrays.fill(ints, length, ints.length, 0);
            } else if (larger instanceof short[] shorts) {
                Arrays.fill(shorts, length, shorts.length, (short) 0);
            } else if (larger instanceof byte[] bytes) {
                Arrays.fill(bytes, length, bytes.length, (byte) 0);
            } else if (larger instanceof double[] doubles) {
                Arrays.fill(doubles, length, doubles.length, 0);
            } else if (larger instanceof boolean[] flags) {
                Arrays.fill(flags, length, flags.length, false);
            } else {
                throw new IllegalArgumentException("not an array that a workspace lends: " + element);
            }
        }
        if (Poison.ENABLED && !cleared && this != NONE) {
            Poison.fill(larger);
        }
        System.arraycopy(array, 0, larger, 0, length);
        return (A) larger;
    }

    @Override
    public void close() {
        synchronized (borrowed) {
            if (Poison.ENABLED) {
                borrowed.forEach(Poison::fill);
            }
            borrowed.forEach(ArrayStock.SHARED::takeBack);
            borrowed.clear();
            parts.forEach(Workspace::close);
        }
    }
}

package dev.tufa.exec.memory;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.util.concurrent.Uninterruptibles;
import dev.tufa.exec.error.SqlState;
import dev.tufa.exec.error.TufaException;
import java.time.Duration;
import java.util.Locale;
import java.util.function.LongConsumer;

/** One consumer's share of a {@link MemoryPool}. Closing it gives everything back. Thread-safe. */
public final class Reservation implements AutoCloseable {
    private static final long POLL_MILLIS = 5;

    /** A request waits this long at most, and gives up sooner if no memory changes hands meanwhile. */
    private static final int MOST_POLLS = 400;

    private static final int MOST_QUIET_POLLS = 40;

    private final MemoryPool pool;
    private final String consumer;
    private final boolean refuseOptional;
    private final LongConsumer observer;
    private long bytes;

    /**
     * Opens an account.
     *
     * @param refuseOptional whether {@link #tryResize} refuses all growth, which forces spilling
     * @param observer told of every change, in bytes
     */
    public Reservation(MemoryPool pool, String consumer, boolean refuseOptional, LongConsumer observer) {
        this.pool = pool;
        this.consumer = consumer;
        this.refuseOptional = refuseOptional;
        this.observer = observer;
    }

    public synchronized long bytes() {
        return bytes;
    }

    /**
     * Asks for memory that the caller can do without, by spilling. The end of the pool is never given out this way,
     * so that there is room for the buffers that spilling itself needs. Small accounts may go further than large ones,
     * so that one large consumer does not make every other spill.
     */
    public synchronized boolean tryResize(long newBytes) {
        long limit = pool.limitBytes();
        long headroom = newBytes <= limit / 32 ? limit / 6 : limit / 4;
        return (newBytes <= bytes || !refuseOptional) && change(newBytes, headroom);
    }

    public synchronized boolean tryGrow(long moreBytes) {
        return tryResize(bytes + moreBytes);
    }

    /** Asks for memory that the caller cannot do without, and fails the statement if there is none. */
    public synchronized void resize(long newBytes) {
        if (!change(newBytes, 0) && !changeOnceOthersYield(newBytes)) {
            pool.checkEvictions(newBytes - bytes);
            throw new TufaException(
                    SqlState.OUT_OF_MEMORY,
                    String.format(
                            Locale.ROOT,
                            "out of memory: %s needs %,d more bytes, but only %,d of the limit of %,d are free;"
                                    + " raise memory_limit, or the JVM's -Xmx",
                            consumer,
                            newBytes - bytes,
                            pool.freeBytes(),
                            pool.limitBytes()));
        }
    }

    /** Other queries may hold memory that they can do without, which they spill when they next ask for more. */
    private boolean changeOnceOthersYield(long newBytes) {
        long lastFree = -1;
        for (int polls = 0, quiet = 0; polls < MOST_POLLS && quiet < MOST_QUIET_POLLS; polls++) {
            if (!OpenQueries.areSeveral() || newBytes > pool.limitBytes() / 2) {
                return false;
            }
            Uninterruptibles.sleepUninterruptibly(Duration.ofMillis(POLL_MILLIS));
            if (change(newBytes, 0)) {
                return true;
            }
            long free = pool.freeBytes();
            quiet = free == lastFree ? quiet + 1 : 0;
            lastFree = free;
        }
        return false;
    }

    /** As {@link #grow}, for bytes that must lie side by side, which a heap with room to spare may still not offer. */
    public synchronized void growByArray(long arrayBytes) {
        HeapSizes.checkArray(consumer, arrayBytes);
        grow(arrayBytes);
    }

    public synchronized void grow(long moreBytes) {
        resize(bytes + moreBytes);
    }

    /** Takes over the bytes of another account of the same operator, so that no one else can have them in between. */
    public void takeOver(Reservation other) {
        checkArgument(other.pool == pool, "the accounts are in different pools");
        long taken;
        synchronized (other) {
            taken = other.bytes;
            other.bytes = 0;
        }
        synchronized (this) {
            bytes += taken;
        }
    }

    private boolean change(long newBytes, long headroom) {
        long delta = newBytes - bytes;
        if (delta == 0) {
            return true;
        } else if (delta < 0) {
            pool.give(-delta);
        } else if (!pool.tryTake(delta, headroom)) {
            return false;
        }
        bytes = newBytes;
        observer.accept(delta);
        return true;
    }

    @Override
    public void close() {
        resize(0);
    }
}

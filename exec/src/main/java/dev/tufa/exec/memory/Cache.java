package dev.tufa.exec.memory;

import com.google.common.primitives.Ints;
import dev.tufa.exec.error.TufaException;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.LongAdder;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/**
 * Data that stays in memory only while no one else needs the room. A {@link MemoryPool} that runs short evicts the
 * entries that are not pinned. Thread-safe.
 *
 * <p>An entry is hot if, since its use before last, some hot entry has gone unused. The others are cold and go first,
 * the newest before the older. So a scan larger than the cache recycles one slot and finds the rest again next time,
 * where evicting the least recently used would flush everything and never hit.
 */
public final class Cache {
    /** How long entries that must be written stay put once a write has failed. */
    private static final long RETRY_NANOS = TimeUnit.MILLISECONDS.toNanos(200);

    /** Writing an entry takes buffers that cannot be reserved, so only a few threads may do it at once. */
    private static final Semaphore WRITERS =
            new Semaphore(Ints.constrainToRange((int) (Runtime.getRuntime().maxMemory() >> 26), 2, 4));

    private final MemoryPool pool;
    private final Policy policy;

    /**
     * The entries that may go, the next first: a cold one under minus its last use, and a hot one under one of its uses.
     * A hot one keeps its place while it is used again, so that workers share no lock, and moves up only when it is met.
     */
    private final NavigableMap<Long, Entry> listed = new TreeMap<>();

    private final LongAdder idleBytes = new LongAdder();
    private final AtomicLong clock = new AtomicLong();
    private @Nullable TufaException failure;
    private long failureNanos;

    /** How readily a cache gives its entries up. */
    public enum Policy {
        /** Whenever the budget is three quarters full. */
        WHEN_SHORT,
        /** Only if a reservation would otherwise be refused, for entries that cost much to make again. */
        LAST_RESORT,
        /** As soon as they are unpinned, for tests. */
        AT_ONCE
    }

    /** Makes a cache whose entries reserve their memory from {@code pool}. */
    public Cache(MemoryPool pool, Policy policy) {
        this.pool = pool;
        this.policy = policy;
    }

    /** Something that a cache may evict. Its own state is guarded by {@link #lock}, or stable while it is pinned. */
    public abstract static class Entry {
        protected final ReentrantLock lock = new ReentrantLock();
        private final Cache cache;
        private int pins;
        private boolean isListedAsHot;
        private volatile long lastUse;
        private long rank;
        private long bytes;

        protected Entry(Cache cache) {
            this.cache = cache;
        }

        /** Returns the bytes that evicting would free, or 0 if there is nothing to evict. */
        protected abstract long residentBytes();

        /** Whether evicting has to write first, which may fail. */
        protected abstract boolean isUnsaved();

        /** Frees the memory, without reserving any. Called with the lock held, and never while the entry is pinned. */
        protected abstract void evict();

        /** Keeps the entry from being evicted until as many calls of {@link #unpin}. */
        public final void pin() {
            lock.lock();
            try {
                if (pins++ > 0) {
                    return;
                }
                cache.idleBytes.add(-bytes);
                bytes = 0;
                if (!isListedAsHot) {
                    cache.withdraw(this);
                }
            } finally {
                lock.unlock();
            }
        }

        /** Takes the entry out of the cache for good, having waited for any eviction that is under way. */
        public final void retire() {
            lock.lock();
            try {
                pin();
                cache.withdraw(this);
            } finally {
                lock.unlock();
            }
        }

        /** Gives up one pin. */
        public final void unpin() {
            lock.lock();
            try {
                if (--pins > 0) {
                    return;
                }
                if (residentBytes() == 0) {
                    cache.withdraw(this);
                } else if (cache.policy == Policy.AT_ONCE) {
                    cache.withdraw(this);
                    cache.evictOrKeep(this);
                } else if (isListedAsHot) {
                    cache.noteUse(this);
                } else {
                    cache.offer(this);
                }
            } finally {
                lock.unlock();
            }
        }
    }

    boolean isLastResort() {
        return policy == Policy.LAST_RESORT;
    }

    long idleBytes() {
        return idleBytes.sum();
    }

    private void noteUse(Entry entry) {
        entry.lastUse = clock.incrementAndGet();
        entry.bytes = entry.residentBytes();
        idleBytes.add(entry.bytes);
    }

    private synchronized void offer(Entry entry) {
        Entry oldestHot = after(0);
        entry.isListedAsHot =
                entry.lastUse > 0 && (oldestHot == null || entry.lastUse >= oldestHot.rank || entry.rank > 0);
        noteUse(entry);
        entry.rank = entry.isListedAsHot ? entry.lastUse : -entry.lastUse;
        if (listed.isEmpty()) {
            pool.addCache(this);
        }
        listed.put(entry.rank, entry);
    }

    /** Returns the next entry above a rank, having moved up those that were used since they took their place. */
    private @Nullable Entry after(long rank) {
        long now = clock.get();
        for (Map.Entry<Long, Entry> next = listed.higherEntry(rank); next != null; next = listed.higherEntry(rank)) {
            Entry entry = next.getValue();
            if (entry.rank < 0 || entry.rank == entry.lastUse || entry.rank > now) {
                return entry;
            }
            listed.remove(entry.rank);
            entry.rank = entry.lastUse;
            listed.put(entry.rank, entry);
        }
        return null;
    }

    /** Takes an entry out, if it is in. Its rank then tells {@link #offer} that it was found in memory. */
    private synchronized void withdraw(Entry entry) {
        if (listed.remove(entry.rank, entry)) {
            entry.rank = Long.MAX_VALUE;
            entry.isListedAsHot = false;
            idleBytes.add(-entry.bytes);
            entry.bytes = 0;
            if (listed.isEmpty()) {
                pool.removeCache(this);
            }
        }
    }

    /** Evicts one entry, or returns false if none can go. */
    boolean evictOne() {
        for (Entry victim = claimVictim(); victim != null; victim = claimVictim()) {
            try {
                if (evictOrKeep(victim)) {
                    return true;
                } else if (recentFailure() == null) {
                    return false;
                }
            } finally {
                victim.lock.unlock();
            }
        }
        return false;
    }

    /** Never waits for an entry's lock, whose holder may itself be waiting for memory. */
    private synchronized @Nullable Entry claimVictim() {
        boolean canWrite = recentFailure() == null;
        for (Entry entry = after(Long.MIN_VALUE); entry != null; entry = after(entry.rank)) {
            if (!entry.lock.isHeldByCurrentThread() && entry.lock.tryLock()) {
                if (entry.pins == 0 && (canWrite || !entry.isUnsaved())) {
                    withdraw(entry);
                    return entry;
                }
                entry.lock.unlock();
            }
        }
        return null;
    }

    /** Evicts an entry that is neither pinned nor idle. If that fails, it becomes idle. */
    private boolean evictOrKeep(Entry entry) {
        int permits = entry.isUnsaved() ? 1 : 0;
        boolean evicted = false;
        WRITERS.acquireUninterruptibly(permits);
        try {
            entry.evict();
            entry.rank = 0;
            evicted = true;
        } catch (TufaException e) {
            noteFailure(e);
        } finally {
            WRITERS.release(permits);
            if (!evicted) {
                offer(entry);
            }
        }
        return evicted;
    }

    private synchronized void noteFailure(TufaException cause) {
        failure = cause;
        failureNanos = System.nanoTime();
    }

    /** Returns why entries cannot be written just now, if that is so. */
    synchronized @Nullable TufaException recentFailure() {
        if (failure != null && System.nanoTime() - failureNanos > RETRY_NANOS) {
            failure = null;
        }
        return failure;
    }
}

package dev.tufa.exec.memory;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableSet;
import com.google.common.collect.Iterables;
import dev.tufa.exec.error.TufaException;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.LongSupplier;

/**
 * A budget of bytes, which may be part of a larger one. Its {@link Cache}s give way to any reservation.
 * Thread-safe.
 */
public final class MemoryPool {
    /** The rest of the heap is for the host application, worker scratch and the collector's own needs. */
    private static final double HEAP_SHARE = 0.6;

    private static final MemoryPool HEAP =
            new MemoryPool(List.of(), (long) (Runtime.getRuntime().maxMemory() * HEAP_SHARE));

    /** This pool, and every larger one that it is part of. */
    private final List<MemoryPool> budgets;

    private volatile long limitBytes;
    private final AtomicLong reserved = new AtomicLong();

    /** The caches with something to evict that counts in this budget. */
    private final Set<Cache> caches = ConcurrentHashMap.newKeySet();

    private volatile LongSupplier unreserved = () -> 0;

    private MemoryPool(List<MemoryPool> larger, long limitBytes) {
        this.budgets = ImmutableSet.<MemoryPool>builder()
                .add(this)
                .addAll(larger)
                .build()
                .asList();
        this.limitBytes = limitBytes;
    }

    /** Returns the share of the Java heap that all databases in this JVM have in common. */
    public static MemoryPool heap() {
        return HEAP;
    }

    /** Returns a budget that is not part of the heap's share. */
    public static MemoryPool withLimit(long limitBytes) {
        return new MemoryPool(List.of(), limitBytes);
    }

    /** Returns a part of this budget, with its own count and at most the given limit. */
    public MemoryPool child(long childLimitBytes) {
        return new MemoryPool(budgets, childLimitBytes);
    }

    /** Returns a part of both this budget and another, with its own count. What it takes counts once in each. */
    public MemoryPool sharedWith(MemoryPool other) {
        return new MemoryPool(ImmutableList.copyOf(Iterables.concat(budgets, other.budgets)), Long.MAX_VALUE);
    }

    /** Opens an account for one consumer, which errors will name. */
    public Reservation reserve(String consumer) {
        return new Reservation(this, consumer, false, bytes -> {});
    }

    /** Returns this pool's limit, or that of a larger one if that is lower. */
    public long limitBytes() {
        long least = Long.MAX_VALUE;
        for (MemoryPool budget : budgets) {
            least = Math.min(least, budget.limitBytes);
        }
        return least;
    }

    /** Changes the limit. What is already reserved stays so. */
    public void setLimitBytes(long bytes) {
        limitBytes = bytes;
    }

    /** Has some bytes that no reservation covers count against this pool's own limit, whenever more is asked for. */
    public void alsoCount(LongSupplier bytes) {
        unreserved = bytes;
    }

    public long reservedBytes() {
        return reserved.get();
    }

    /** Returns how much more can be taken. */
    long freeBytes() {
        return budgets.stream()
                .mapToLong(budget -> Math.max(0, budget.roomBytes()))
                .min()
                .orElseThrow();
    }

    private long roomBytes() {
        return limitBytes - reserved.get() - unreserved.getAsLong();
    }

    /** Takes the bytes if {@code headroom} more would fit as well, once the caches have made what room they can. */
    boolean tryTake(long bytes, long headroom) {
        int taken = 0;
        try {
            while (taken < budgets.size() && budgets.get(taken).evictAndTake(bytes, headroom)) {
                taken++;
            }
            return taken == budgets.size();
        } finally {
            if (taken < budgets.size()) {
                budgets.subList(0, taken).forEach(budget -> budget.reserved.addAndGet(-bytes));
            }
        }
    }

    private boolean evictAndTake(long bytes, long headroom) {
        if (bytes > limitBytes - headroom) {
            return false;
        }
        // Each query has scratch that no one counts, so what can be done without leaves more room for a crowd.
        long scratch = this == HEAP ? Math.min(limitBytes / 4, OpenQueries.scratchOfOthers()) : 0;
        while (!tryTakeHere(bytes, Math.max(headroom, limitBytes / 4) + scratch)) {
            if (!evictOne(false)) {
                if (tryTakeHere(bytes, headroom == 0 ? 0 : headroom + scratch)) {
                    return true;
                } else if (!evictOne(true)) {
                    return false;
                }
            }
        }
        return true;
    }

    /** The largest cache gives first, so databases that share a budget come to equal parts of it. */
    private boolean evictOne(boolean lastResort) {
        Cache largest = null;
        for (Cache cache : caches) {
            if (cache.isLastResort() == lastResort && (largest == null || cache.idleBytes() > largest.idleBytes())) {
                largest = cache;
            }
        }
        return largest != null
                && (largest.evictOne()
                        || caches.stream().anyMatch(cache -> cache.isLastResort() == lastResort && cache.evictOne()));
    }

    void addCache(Cache cache) {
        budgets.forEach(budget -> budget.caches.add(cache));
    }

    void removeCache(Cache cache) {
        budgets.forEach(budget -> budget.caches.remove(cache));
    }

    /** Throws if a reservation was refused only because a cache could not write what it had to evict. */
    void checkEvictions(long wantedBytes) {
        for (MemoryPool budget : budgets) {
            long lacking = wantedBytes - budget.roomBytes();
            for (Cache cache : budget.caches) {
                TufaException failure = cache.recentFailure();
                if (failure != null && lacking > 0 && lacking <= cache.idleBytes()) {
                    throw new TufaException(failure.state(), String.valueOf(failure.getMessage()), failure);
                }
            }
        }
    }

    private boolean tryTakeHere(long bytes, long headroom) {
        long most = limitBytes - unreserved.getAsLong() - headroom - bytes;
        for (long now = reserved.get(); now <= most; now = reserved.get()) {
            if (reserved.compareAndSet(now, now + bytes)) {
                return true;
            }
        }
        return false;
    }

    void give(long bytes) {
        for (MemoryPool budget : budgets) {
            budget.reserved.addAndGet(-bytes);
        }
    }
}

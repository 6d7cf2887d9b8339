package dev.tufa.exec.memory;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableSet;
import com.google.common.collect.Iterables;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;

/** A budget of bytes, which may be part of a larger one. Thread-safe. */
public final class MemoryPool {
    /** The rest of the heap is for the host application, worker scratch and the collector's own needs. */
    private static final double HEAP_SHARE = 0.6;

    private static final MemoryPool HEAP =
            new MemoryPool(List.of(), (long) (Runtime.getRuntime().maxMemory() * HEAP_SHARE));

    /** This pool, and every larger one that it is part of. */
    private final List<MemoryPool> budgets;

    private volatile long limitBytes;
    private final AtomicLong reserved = new AtomicLong();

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

    public long reservedBytes() {
        return reserved.get();
    }

    /** Returns how much more can be taken. */
    long freeBytes() {
        return budgets.stream()
                .mapToLong(budget -> Math.max(0, budget.limitBytes - budget.reservedBytes()))
                .min()
                .orElseThrow();
    }

    /** Takes the bytes if {@code headroom} more would fit as well. */
    boolean tryTake(long bytes, long headroom) {
        for (int i = 0; i < budgets.size(); i++) {
            if (!budgets.get(i).tryTakeHere(bytes, headroom)) {
                budgets.subList(0, i).forEach(taken -> taken.reserved.addAndGet(-bytes));
                return false;
            }
        }
        return true;
    }

    private boolean tryTakeHere(long bytes, long headroom) {
        long most = limitBytes - headroom - bytes;
        return reserved.getAndUpdate(now -> now <= most ? now + bytes : now) <= most;
    }

    void give(long bytes) {
        for (MemoryPool budget : budgets) {
            budget.reserved.addAndGet(-bytes);
        }
    }
}

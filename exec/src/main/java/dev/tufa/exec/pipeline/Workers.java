package dev.tufa.exec.pipeline;

import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/**
 * The JVM's one pool of worker threads. The calling thread always works too, and takes over whatever the pool has not
 * started, so a busy pool slows a query but never blocks it.
 */
@SuppressWarnings("ThreadPriorityCheck") // yielding only saves time
final class Workers implements Runnable {
    /**
     * Waiting this long by spinning is cheaper than going to sleep and being woken. A spinning thread yields, since the one
     * that it waits for may be queued on the same core.
     */
    private static final long SPIN_NANOS = 300_000;

    private static final ThreadPoolExecutor POOL = newPool();

    private final QueryScope scope;
    private final Overlap overlap;
    private final int count;
    private final IntConsumer task;
    private final AtomicInteger claimed = new AtomicInteger();
    private final AtomicInteger finished = new AtomicInteger();
    private final Thread caller = Thread.currentThread();

    Workers(QueryScope scope, int count, IntConsumer task) {
        this.scope = scope;
        this.overlap = scope.overlap();
        this.count = count;
        this.task = task;
    }

    /** Runs the tasks {@code 0} to {@code count - 1}, and returns or throws only after all have stopped. */
    static void run(QueryScope scope, int count, IntConsumer task) {
        Workers job = new Workers(scope, count, task);
        job.callHelp();
        job.finish();
    }

    void callHelp() {
        try {
            for (int other = 1; other < Math.min(count, scope.environment().threads()); other++) {
                POOL.execute(this);
            }
        } catch (OutOfMemoryError e) {
            // Those that have started must stop before anything is freed.
            scope.fail(e);
        }
    }

    /** Runs the tasks that no helper has claimed, and returns or throws only after all have stopped. */
    void finish() {
        run();
        overlap.threadStops();
        await();
        overlap.threadStarts();
        scope.throwIfFailed();
    }

    @Override
    public void run() {
        boolean helping = Thread.currentThread() != caller;
        for (int index = claimed.getAndIncrement(); index < count; index = claimed.getAndIncrement()) {
            if (helping) {
                overlap.threadStarts();
            }
            try {
                scope.throwIfFailed();
                task.accept(index);
            } catch (RuntimeException | Error e) {
                scope.fail(e);
            } finally {
                if (helping) {
                    overlap.threadStops();
                }
                if (finished.incrementAndGet() == count && helping) {
                    LockSupport.unpark(caller);
                }
            }
        }
    }

    private void await() {
        long start = System.nanoTime();
        boolean interrupted = false;
        while (finished.get() < count) {
            if (System.nanoTime() - start < SPIN_NANOS) {
                Thread.yield();
            } else {
                LockSupport.park(this);
            }
            if (Thread.interrupted()) {
                interrupted = true;
                scope.cancellation().cancel();
            }
        }
        if (interrupted) {
            caller.interrupt();
        }
    }

    private static ThreadPoolExecutor newPool() {
        int size = Math.max(4, Runtime.getRuntime().availableProcessors());
        return ThreadPools.create("tufa-worker", size, size, new Jobs());
    }

    /** The next phase of a query follows soon, so a worker looks out for it before it goes to sleep. */
    @SuppressWarnings("serial") // never serialised
    private static final class Jobs extends LinkedBlockingQueue<Runnable> {
        @Override
        public @Nullable Runnable poll(long timeout, TimeUnit unit) throws InterruptedException {
            for (long start = System.nanoTime(); isEmpty() && System.nanoTime() - start < SPIN_NANOS; ) {
                Thread.yield();
            }
            return super.poll(timeout, unit);
        }
    }
}

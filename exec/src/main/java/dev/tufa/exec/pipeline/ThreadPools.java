package dev.tufa.exec.pipeline;

import com.google.common.util.concurrent.ThreadFactoryBuilder;
import com.google.common.util.concurrent.Uninterruptibles;
import java.util.List;
import java.util.Set;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;

/** Makes the JVM-wide pools of daemon threads, and lets their threads go when no connection is left to need them. */
public final class ThreadPools {
    private static final long IDLE_SECONDS = 10;

    /** A thread that is stuck in another database's driver must not hold up a close for long. */
    private static final long MAX_WAIT_NANOS = TimeUnit.SECONDS.toNanos(1);

    private static final List<ThreadPoolExecutor> POOLS = new CopyOnWriteArrayList<>();
    private static final Set<Thread> THREADS = ConcurrentHashMap.newKeySet();

    private ThreadPools() {}

    /** Returns a lasting pool, with the sizes and queue of a {@link ThreadPoolExecutor}. */
    public static ThreadPoolExecutor create(String name, int coreSize, int maxSize, BlockingQueue<Runnable> queue) {
        ThreadFactory factory = new ThreadFactoryBuilder()
                .setDaemon(true)
                .setNameFormat(name + "-%d")
                .setThreadFactory(ThreadPools::newThread)
                .build();
        ThreadPoolExecutor pool =
                new ThreadPoolExecutor(coreSize, maxSize, IDLE_SECONDS, TimeUnit.SECONDS, queue, factory);
        pool.allowCoreThreadTimeOut(true);
        POOLS.add(pool);
        return pool;
    }

    private static Thread newThread(Runnable work) {
        THREADS.removeIf(thread -> thread.getState() == Thread.State.TERMINATED);
        Thread thread = new Thread(work);
        THREADS.add(thread);
        return thread;
    }

    /** Ends the threads once they are idle, and waits for that. The pools start new ones when they are given work. */
    public static synchronized void drain() {
        POOLS.forEach(pool -> pool.setKeepAliveTime(1, TimeUnit.NANOSECONDS));
        long deadline = System.nanoTime() + MAX_WAIT_NANOS;
        for (Thread thread : THREADS) {
            if (!thread.equals(Thread.currentThread())) {
                Uninterruptibles.joinUninterruptibly(thread, deadline - System.nanoTime(), TimeUnit.NANOSECONDS);
            }
        }
        POOLS.forEach(pool -> pool.setKeepAliveTime(IDLE_SECONDS, TimeUnit.SECONDS));
    }
}

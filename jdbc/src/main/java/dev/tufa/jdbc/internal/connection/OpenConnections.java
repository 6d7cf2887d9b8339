package dev.tufa.jdbc.internal.connection;

import static java.util.Objects.requireNonNull;

import com.google.common.util.concurrent.Uninterruptibles;
import dev.tufa.exec.pipeline.ThreadPools;
import dev.tufa.planner.session.WarmUp;
import java.lang.ref.PhantomReference;
import java.lang.ref.ReferenceQueue;
import java.util.HashSet;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Knows the JVM's open connections, to clean up after those that are dropped without being closed, and to end every
 * thread with the last. A {@link java.lang.ref.Cleaner} would keep its own thread.
 */
final class OpenConnections {
    private static final ReferenceQueue<Object> DROPPED = new ReferenceQueue<>();
    private static final Set<Watch> WATCHES = new HashSet<>();
    private static @Nullable Thread cleaner;

    private OpenConnections() {}

    /** The watch on one connection. */
    static final class Watch extends PhantomReference<Object> {
        private final Runnable cleanUp;

        private Watch(Object connection, Runnable cleanUp) {
            super(connection, DROPPED);
            this.cleanUp = cleanUp;
        }

        /** Says that the connection is closed. If it was the last, this returns once the threads have ended. */
        void end() {
            clear();
            Thread stopped = remove(this);
            if (stopped != null && !stopped.equals(Thread.currentThread())) {
                Uninterruptibles.joinUninterruptibly(stopped, 1, TimeUnit.SECONDS);
            }
        }
    }

    /** Starts to watch a connection, to which {@code cleanUp} must not refer. */
    static synchronized Watch watch(Object connection, Runnable cleanUp) {
        if (cleaner == null) {
            Thread thread = new Thread(OpenConnections::cleanUpDropped, "tufa-cleaner");
            thread.setDaemon(true);
            thread.start();
            cleaner = thread;
        }
        Watch watch = new Watch(connection, cleanUp);
        WATCHES.add(watch);
        return watch;
    }

    /** Returns the cleaner if it was told to stop. */
    private static synchronized @Nullable Thread remove(Watch watch) {
        if (!WATCHES.remove(watch) || !WATCHES.isEmpty()) {
            return null;
        }
        Thread stopping = requireNonNull(cleaner);
        cleaner = null;
        WarmUp.stop();
        ThreadPools.drain();
        stopping.interrupt();
        return stopping;
    }

    private static void cleanUpDropped() {
        try {
            while (true) {
                cleanUp((Watch) DROPPED.remove());
            }
        } catch (InterruptedException e) {
            // The last connection has gone.
        }
    }

    private static void cleanUp(Watch watch) {
        try {
            watch.cleanUp.run();
        } catch (RuntimeException e) {
            // Its owner has gone, so there is nobody to tell, and the others must still be served.
        } finally {
            watch.end();
        }
    }
}

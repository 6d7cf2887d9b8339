package dev.tufa.planner.session;

import com.google.common.util.concurrent.Uninterruptibles;
import dev.tufa.adapter.catalog.Catalog;
import dev.tufa.adapter.catalog.QualifiedName;
import dev.tufa.adapter.catalog.Snapshot;
import dev.tufa.exec.backend.HeapBackend;
import dev.tufa.exec.error.SqlState;
import dev.tufa.exec.error.TufaException;
import dev.tufa.exec.memory.MemoryPool;
import dev.tufa.exec.pipeline.Cancellation;
import dev.tufa.exec.pipeline.Checkpoint;
import dev.tufa.exec.pipeline.Tuning;
import dev.tufa.exec.plan.Plan;
import dev.tufa.exec.registry.UserFunctions;
import dev.tufa.exec.type.Type;
import dev.tufa.planner.bind.AttachedNames;
import dev.tufa.planner.bind.Binder;
import dev.tufa.planner.bind.BoundQuery;
import dev.tufa.planner.bind.Namespace;
import dev.tufa.planner.optimize.Optimizer;
import dev.tufa.planner.parse.ParsedStatement;
import dev.tufa.planner.type.Types;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** Loads the planner's few thousand classes and the function library in the background, while the application loads its data. */
public final class WarmUp {
    private static final int DEPTH = 100;
    private static final Duration HEAD_START = Duration.ofMillis(400);
    private static final String SMALLEST = "SELECT 1";
    private static final String TYPICAL = """
            WITH t(k, s, d) AS (VALUES (1, 'a', DATE '2000-01-01'), (2, 'b', NULL))
            SELECT reverse(a.s), sum(a.k * 1.5), count(*), rank() OVER (ORDER BY a.s)
            FROM t a JOIN t b ON a.k = b.k LEFT JOIN t c ON b.s = c.s
            WHERE a.d < DATE '2000-01-01' + INTERVAL '1' DAY AND a.s LIKE 'a%' AND b.k IN (1, 2)
              AND EXISTS (SELECT * FROM t WHERE k > a.k) AND a.k IN (SELECT k FROM t)
            GROUP BY a.s HAVING min(CASE WHEN a.k = 1 THEN 1 END) < (SELECT avg(k) FROM t)
            ORDER BY 2 DESC LIMIT 1""";

    private static final AtomicReference<@Nullable Thread> THREAD = new AtomicReference<>();
    private static final Cancellation UNWANTED = new Cancellation();
    private static final CountDownLatch STOPPED = new CountDownLatch(1);
    private static volatile boolean calciteLoaded;
    private static volatile boolean awaited;

    private WarmUp() {}

    /** Starts the one warm-up of this JVM, on a thread that ends within a second or so. */
    public static void start() {
        if (THREAD.get() == null) {
            Thread thread = new Thread(WarmUp::run, "tufa-warm-up");
            thread.setDaemon(true);
            if (THREAD.compareAndSet(null, thread)) {
                thread.start();
            }
        }
    }

    /** Ends the warm-up early, and waits for its thread. */
    public static void stop() {
        UNWANTED.cancel();
        STOPPED.countDown();
        Thread thread = THREAD.get();
        if (thread != null) {
            Uninterruptibles.joinUninterruptibly(thread);
        }
    }

    /** Returns once Calcite may be used. */
    static void loadCalcite() {
        if (!calciteLoaded) {
            awaited = true;
            initializeCalcite();
        }
    }

    /** Calcite's static initializers form cycles, on which two threads could deadlock, so one thread goes first. */
    private static void initializeCalcite() {
        if (!calciteLoaded) {
            synchronized (WarmUp.class) {
                if (!calciteLoaded) {
                    // Binding a parameter needs the types without coming here, so they are loaded from the same end.
                    Types.toCalcite(Type.INTEGER);
                    plan(SMALLEST);
                    calciteLoaded = true;
                }
            }
        }
    }

    static void run() {
        initializeCalcite();
        // If the first statement is here already, more warming up would only hold it back on few cores.
        if (awaited && Uninterruptibles.awaitUninterruptibly(STOPPED, HEAD_START)) {
            return;
        }
        try {
            Checkpoint.within(UNWANTED, () -> plan(TYPICAL));
        } catch (TufaException e) {
            if (e.state() != SqlState.QUERY_CANCELED) {
                throw e;
            }
        }
    }

    private static Plan plan(String sql) {
        try (Catalog catalog = new Catalog(new HeapBackend(), MemoryPool.heap(), Tuning.DEFAULT);
                Snapshot snapshot = catalog.snapshot()) {
            Binder binder = new Binder(
                    new Namespace(
                            snapshot,
                            List.of(QualifiedName.PUBLIC),
                            new AttachedNames(List.of(), () -> {}, () -> {}),
                            UserFunctions.NONE),
                    path -> {
                        throw TufaException.unsupported("a file");
                    },
                    List.of(),
                    DEPTH,
                    new Cancellation());
            BoundQuery query = binder.bind(
                    ParsedStatement.parse(sql, DEPTH).statement().queries().get(0));
            return new Optimizer(Set.of()).optimize(query.rel(), query.labels());
        }
    }
}

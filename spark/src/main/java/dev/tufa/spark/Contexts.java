package dev.tufa.spark;

import dev.tufa.adapter.fileset.FileSet;
import dev.tufa.exec.error.SqlState;
import dev.tufa.exec.error.TufaException;
import dev.tufa.exec.pipeline.Cancellation;
import dev.tufa.exec.query.Query;
import dev.tufa.planner.session.Cluster;
import dev.tufa.spark.job.Waiting;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.apache.spark.SparkConf;
import org.apache.spark.SparkContext;
import org.jspecify.annotations.Nullable;

/** Finds this JVM's Spark context, of which there can be only one, or starts it. It lasts until the JVM exits. */
final class Contexts {
    private static @Nullable Attempt last;

    private record Attempt(String master, CompletableFuture<SparkContext> context) {
        boolean isOver() {
            return context.isCompletedExceptionally()
                    || (context.isDone() && context.join().isStopped());
        }
    }

    private Contexts() {}

    static SparkContext of(String master, Cancellation cancellation) {
        Attempt attempt = attempt(master);
        if (!attempt.master().equals(master)) {
            // Its failure is not this statement's.
            Waiting.await(
                    attempt.context().handle((context, failure) -> true),
                    cancellation,
                    failure -> refused(master, failure));
            if (attempt.isOver()) {
                return of(master, cancellation);
            }
        }
        SparkContext context = Waiting.await(attempt.context(), cancellation, failure -> refused(master, failure));
        if (!context.master().equals(master)) {
            throw new TufaException(
                    SqlState.OBJECT_IN_USE,
                    "this JVM uses the cluster '%s', and Spark allows only one; reach '%s' from another process"
                            .formatted(context.master(), master));
        }
        return context;
    }

    private static TufaException refused(String master, Throwable failure) {
        return new TufaException(
                SqlState.CONNECTION_REFUSED,
                "cannot reach the cluster '%s': %s".formatted(master, Waiting.firstLine(failure)),
                failure);
    }

    /** Spark tries a master for a minute and ignores interrupts, so it does that on a thread of its own. */
    private static synchronized Attempt attempt(String master) {
        if (last == null || last.isOver()) {
            last = new Attempt(master, CompletableFuture.supplyAsync(() -> start(master), work -> {
                Thread thread = new Thread(work, "tufa-spark-start");
                thread.setDaemon(true);
                thread.start();
            }));
        }
        return last;
    }

    private static SparkContext start(String master) {
        SparkContext context = SparkContext.getOrCreate(configuration(master));
        Stream.of(Query.class, FileSet.class, Cluster.class, Contexts.class)
                .flatMap(type -> Stream.ofNullable(SparkContext.jarOfClass(type).getOrElse(() -> null)))
                .distinct()
                .forEach(jar -> context.addJar((String) jar));
        return context;
    }

    /** System properties that begin with {@code spark.} come before these defaults. */
    private static SparkConf configuration(String master) {
        SparkConf conf = new SparkConf()
                .setMaster(master)
                .setIfMissing("spark.app.name", "Tufa")
                .setIfMissing("spark.log.level", "WARN")
                // The web UI would answer anyone, on every interface.
                .setIfMissing("spark.ui.enabled", "false")
                // Tasks are short, and moving a kept part costs less than waiting for its executor.
                .setIfMissing("spark.locality.wait", "0")
                // The operators take their memory from the rest.
                .setIfMissing("spark.memory.fraction", "0.3");
        return master.startsWith("local") ? conf.setIfMissing("spark.driver.host", "127.0.0.1") : conf;
    }
}

package dev.tufa.spark.job;

import dev.tufa.exec.error.SqlState;
import dev.tufa.exec.error.TufaException;
import dev.tufa.exec.pipeline.Cancellation;
import java.io.Serializable;
import java.util.Arrays;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.stream.IntStream;
import org.apache.spark.ShuffleDependency;
import org.apache.spark.SimpleFutureAction;
import org.apache.spark.SparkContext;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.rdd.RDD;
import org.apache.spark.storage.StorageLevel;
import org.apache.spark.util.Utils;
import scala.Function1;
import scala.Tuple2;
import scala.collection.Iterator;
import scala.jdk.javaapi.FutureConverters;
import scala.runtime.BoxedUnit;

/** One query's jobs, and what they leave in the cluster until it is closed. Thread-safe. */
final class Jobs implements AutoCloseable {
    private static final String INTERRUPT_ON_CANCEL = "spark.job.interruptOnCancel";

    private final SparkContext spark;
    private final Cancellation cancellation;
    private final Ledger ledger;
    private final Queue<Runnable> cleanUps = new ConcurrentLinkedQueue<>();
    private final Queue<CompletableFuture<?>> cancelled = new ConcurrentLinkedQueue<>();

    /** Makes what a task returns to the driver. */
    interface Collector<T, R> extends Serializable {
        R collect(Iterator<T> items);
    }

    Jobs(SparkContext spark, Cancellation cancellation) {
        this.spark = spark;
        this.cancellation = cancellation;
        this.ledger = new Ledger(spark);
    }

    SparkContext spark() {
        return spark;
    }

    Ledger ledger() {
        return ledger;
    }

    <T> RDD<T> keep(RDD<T> items) {
        cleanUps.add(() -> items.unpersist(false));
        return items.persist(StorageLevel.MEMORY_AND_DISK());
    }

    RDD<Tuple2<Long, byte[]>> shuffle(RDD<Tuple2<Long, byte[]>> frames, int parts) {
        RDD<Tuple2<Long, byte[]>> shuffled = Shuffles.shuffle(frames, parts);
        int id = ((ShuffleDependency<?, ?, ?>) shuffled.dependencies().head()).shuffleId();
        // Spark would wait for a garbage collection, while the files fill the disks.
        cleanUps.add(() -> {
            if (spark.cleaner().isDefined()) {
                spark.cleaner().get().doCleanupShuffle(id, false);
            }
        });
        return shuffled;
    }

    Broadcast<byte[][]> broadcast(byte[][] frames) {
        Broadcast<byte[][]> broadcast = spark.broadcast(frames, TaskRdd.anyClass());
        cleanUps.add(broadcast::destroy);
        return broadcast;
    }

    /** Runs all tasks, each of which has one item, and returns those. */
    <T> List<T> run(RDD<T> items) {
        return run(items, 0, items.getNumPartitions(), Iterator::next);
    }

    /** Runs the tasks from {@code from} up to {@code to}, and returns their results in order. */
    <T, R> List<R> run(RDD<T> items, int from, int to, Collector<T, R> collector) {
        cancellation.check();
        byte[][] results = new byte[to - from][];
        SimpleFutureAction<Boolean> job = submit(items, IntStream.range(from, to), new Packing<>(collector), results);
        CompletableFuture<Boolean> end = FutureConverters.asJava(job).toCompletableFuture();
        try {
            Waiting.await(end, cancellation, Jobs::failure);
        } finally {
            if (!job.isCompleted()) {
                cancelled.add(end);
                job.cancel();
            }
        }
        ledger.check();
        return Arrays.stream(results)
                .<R>map(bytes -> Utils.deserialize(bytes, Jobs.class.getClassLoader()))
                .toList();
    }

    private <T> SimpleFutureAction<Boolean> submit(
            RDD<T> items, IntStream tasks, Packing<T> packing, byte[][] results) {
        // The property belongs to the thread, on which the application may start jobs of its own.
        String before = spark.getLocalProperty(INTERRUPT_ON_CANCEL);
        spark.setLocalProperty(INTERRUPT_ON_CANCEL, "true");
        try {
            return spark.submitJob(
                    items,
                    packing,
                    TaskRdd.seq(tasks.<Object>mapToObj(task -> task).toList()),
                    (place, bytes) -> {
                        results[(Integer) place] = bytes;
                        return BoxedUnit.UNIT;
                    },
                    () -> true);
        } catch (IllegalStateException stopped) {
            throw failure(stopped);
        } finally {
            spark.setLocalProperty(INTERRUPT_ON_CANCEL, before);
        }
    }

    private record Packing<T>(Collector<T, ?> collector) implements Function1<Iterator<T>, byte[]>, Serializable {
        @Override
        public byte[] apply(Iterator<T> items) {
            return Utils.serialize(collector.collect(items));
        }
    }

    private static TufaException failure(Throwable failure) {
        for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
            if (cause instanceof TufaException own) {
                return new TufaException(own.state(), String.valueOf(own.getMessage()), failure);
            }
        }
        return new TufaException(SqlState.REMOTE_ERROR, "the cluster failed: " + Waiting.firstLine(failure), failure);
    }

    /** Spark's scheduler fails if a shuffle vanishes before it has dropped the job. Nobody need wait for that. */
    @Override
    @SuppressWarnings("FutureReturnValueIgnored") // Whatever is left, Spark frees after a garbage collection.
    public void close() {
        CompletableFuture.allOf(cancelled.toArray(CompletableFuture<?>[]::new))
                .whenCompleteAsync((none, failure) -> cleanUp());
    }

    private void cleanUp() {
        for (Runnable cleanUp; (cleanUp = cleanUps.poll()) != null && !spark.isStopped(); ) {
            cleanUp.run();
        }
    }
}

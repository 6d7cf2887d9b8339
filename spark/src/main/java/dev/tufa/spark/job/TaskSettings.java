package dev.tufa.spark.job;

import dev.tufa.adapter.file.FileContext;
import dev.tufa.adapter.file.Guesses;
import dev.tufa.adapter.file.Rejects;
import dev.tufa.exec.backend.HeapBackend;
import dev.tufa.exec.expression.Bindings;
import dev.tufa.exec.memory.MemoryPool;
import dev.tufa.exec.pipeline.Cancellation;
import dev.tufa.exec.pipeline.Environment;
import dev.tufa.exec.pipeline.Tuning;
import dev.tufa.exec.registry.UserFunctions;
import dev.tufa.planner.parse.ParsedStatement;
import dev.tufa.planner.session.Cluster;
import java.io.Serializable;
import java.nio.file.Path;
import java.time.Instant;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.spark.SparkConf;
import org.apache.spark.SparkContext;
import org.apache.spark.SparkEnv;
import org.apache.spark.TaskContext;
import org.apache.spark.util.TaskCompletionListener;
import org.apache.spark.util.Utils;
import org.jspecify.annotations.Nullable;

/**
 * What tasks know of their statement.
 *
 * @param localCores how many tasks run at once, if they do so in the driver, or else 0
 */
record TaskSettings(
        List<@Nullable Object> parameters,
        ZonedDateTime start,
        Instant statementStart,
        String schema,
        Tuning tuning,
        int localCores)
        implements Serializable {
    /** Spark's default for the part of the heap that its shuffles and kept rows take. */
    private static final double SPARK_FRACTION = 0.6;

    /** By task attempt, since one may run several stages. */
    private static final Map<Long, MemoryPool> POOLS = new ConcurrentHashMap<>();

    static TaskSettings of(Cluster.Caller caller, SparkContext spark) {
        Bindings bindings = caller.bindings();
        return new TaskSettings(
                new ArrayList<>(bindings.parameters()),
                bindings.start(),
                bindings.statementStart(),
                bindings.schema(),
                caller.files().tuning(),
                spark.isLocal() ? spark.defaultParallelism() : 0);
    }

    /** A last parameter gives the task's number. */
    Bindings bindings(int task) {
        List<@Nullable Object> all = new ArrayList<>(parameters);
        all.add((double) task);
        return new Bindings(all, start).on(schema, UserFunctions.NONE, statementStart);
    }

    /** Returns the resources of the task that this thread runs. Spark cancels it by an interrupt. */
    FileContext context() {
        SparkConf conf = SparkEnv.get().conf();
        Environment environment =
                new Environment(new HeapBackend(), pool(conf), Path.of(Utils.getLocalDir(conf)), 1, tuning);
        return new FileContext(
                environment,
                new Cancellation(),
                start.getZone(),
                ParsedStatement::parseType,
                new Guesses(new Guesses.Settled()),
                new Rejects());
    }

    /** Each task has a fixed share of what Spark leaves, so that it spills alike whenever it runs. */
    private MemoryPool pool(SparkConf conf) {
        TaskContext task = TaskContext.get();
        task.addTaskCompletionListener((TaskCompletionListener) ended -> POOLS.remove(ended.taskAttemptId()));
        double fraction = 1 - conf.getDouble("spark.memory.fraction", SPARK_FRACTION);
        int cores = localCores > 0
                ? localCores
                : conf.getInt("spark.executor.cores", Runtime.getRuntime().availableProcessors());
        long bytes = (long)
                (MemoryPool.heap().limitBytes() * fraction * Math.min(1, conf.getDouble("spark.task.cpus", 1) / cores));
        return POOLS.computeIfAbsent(
                task.taskAttemptId(), attempt -> MemoryPool.heap().child(bytes));
    }
}

package dev.tufa.spark;

import java.util.Collections;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import org.apache.spark.ExecutorLostFailure;
import org.apache.spark.FetchFailed;
import org.apache.spark.SparkContext;
import org.apache.spark.scheduler.SparkListener;
import org.apache.spark.scheduler.SparkListenerTaskEnd;
import org.apache.spark.scheduler.SparkListenerTaskStart;

/** Watches the tasks that some work starts, and steps in at one of them. */
final class Tasks extends SparkListener {
    private final int chosen;
    private final Consumer<String> action;
    private final AtomicInteger started = new AtomicInteger();
    private final AtomicInteger lost = new AtomicInteger();

    private Tasks(int chosen, Consumer<String> action) {
        this.chosen = chosen;
        this.action = action;
    }

    /** Returns how many tasks some work starts. */
    static int count(Callable<?> work) throws Exception {
        return at(0, executor -> {}, work).started.get();
    }

    /** Runs work, and as the task of some number starts, hands the id of its executor to an action. */
    static Tasks at(int task, Consumer<String> action, Callable<?> work) throws Exception {
        SparkContext spark = LocalCluster.start();
        Tasks tasks = new Tasks(task, action);
        spark.listenerBus().waitUntilEmpty();
        spark.addSparkListener(tasks);
        try {
            work.call();
            spark.listenerBus().waitUntilEmpty();
        } finally {
            spark.removeSparkListener(tasks);
        }
        return tasks;
    }

    /**
     * Runs work while an executor is killed as the task of some number starts. The kill may come too late to cost a task,
     * and is then tried again, earlier.
     */
    static void losingAnExecutor(int task, Callable<?> work) throws Exception {
        for (int chosen : List.of(task, task / 2, 1, 1)) {
            if (at(Math.max(1, chosen), Tasks::kill, work).lost.get() > 0) {
                return;
            }
        }
        throw new AssertionError("no task was lost");
    }

    /** Kills one of the executors that this JVM has started. */
    static void kill(String executor) {
        ProcessHandle.current()
                .descendants()
                .filter(process -> Collections.indexOfSubList(
                                List.of(process.info().arguments().orElse(new String[0])),
                                List.of("--executor-id", executor))
                        >= 0)
                .forEach(ProcessHandle::destroyForcibly);
    }

    @Override
    public void onTaskStart(SparkListenerTaskStart start) {
        if (started.incrementAndGet() == chosen) {
            action.accept(start.taskInfo().executorId());
        }
    }

    @Override
    public void onTaskEnd(SparkListenerTaskEnd end) {
        if (end.reason() instanceof ExecutorLostFailure || end.reason() instanceof FetchFailed) {
            lost.incrementAndGet();
        }
    }
}

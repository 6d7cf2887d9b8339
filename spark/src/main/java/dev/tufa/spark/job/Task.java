package dev.tufa.spark.job;

import dev.tufa.exec.query.Query;
import dev.tufa.spark.task.Frames;
import java.io.Serializable;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import org.apache.spark.TaskContext;
import org.apache.spark.util.TaskCompletionListener;
import org.jspecify.annotations.Nullable;
import scala.Tuple2;
import scala.collection.Iterator;

/**
 * One run of one task, in an executor.
 *
 * @param payload what the driver has sent to this task alone
 * @param inputs gives the task's part of each parent
 */
record Task(int index, int count, @Nullable Serializable payload, IntFunction<Iterator<Tuple2<Long, byte[]>>> inputs) {
    /** What every task of a stage does. */
    interface Body<T> extends Serializable {
        /** Returns a source of the task's items, which gives null after the last. */
        Supplier<@Nullable T> start(Task task);
    }

    /** Has a query closed when the task ends, however it does. */
    Query own(Query query) {
        TaskContext.get().addTaskCompletionListener((TaskCompletionListener) ended -> query.close());
        return query;
    }

    /** Reads the task's part of a parent. */
    Frames frames(int parent) {
        Iterator<Tuple2<Long, byte[]>> pairs = unchecked(() -> inputs.apply(parent));
        return () -> Task.<byte @Nullable []>unchecked(
                () -> pairs.hasNext() ? pairs.next()._2() : null);
    }

    /** Scala throws checked exceptions unannounced, and the engine expects none. Spark still sees a failed fetch. */
    private static <T extends @Nullable Object> T unchecked(Supplier<T> step) {
        try {
            return step.get();
        } catch (RuntimeException e) {
            throw e;
        } catch (Exception e) {
            throw new IllegalStateException("cannot read another stage's rows: " + e.getMessage(), e);
        }
    }
}

package dev.tufa.exec.pipeline;

import java.util.function.IntConsumer;

/** Runs independent steps of an operator, on one thread or several. */
public interface Tasks {
    /** Runs {@code task} for each index below {@code count}, and returns when all have ended. */
    void run(int count, IntConsumer task);

    /** Returns tasks that run in turn on the calling thread, each after a check for cancellation. */
    static Tasks inTurn(Context context) {
        return (count, task) -> {
            for (int index = 0; index < count; index++) {
                context.checkCancelled();
                task.accept(index);
            }
        };
    }

    /** Returns tasks that run on the query's workers, each after a check for cancellation. */
    static Tasks onWorkers(Context context) {
        return (count, task) -> context.parallel(count, index -> {
            context.checkCancelled();
            task.accept(index);
        });
    }
}

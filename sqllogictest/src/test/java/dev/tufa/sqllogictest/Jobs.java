package dev.tufa.sqllogictest;

import java.io.IOException;
import java.sql.SQLException;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.stream.IntStream;

/** Runs independent jobs on every core. */
final class Jobs {
    private Jobs() {}

    /** The work to do for one input. */
    interface Job<T> {
        void run(T input) throws IOException, SQLException;
    }

    /** Starts the inputs in order, each when a core is free, and returns when all are done. */
    static <T> void runAll(List<T> inputs, Job<T> job) {
        Queue<T> waiting = new ConcurrentLinkedQueue<>(inputs);
        IntStream.range(0, Runtime.getRuntime().availableProcessors())
                .parallel()
                .forEach(core -> {
                    for (T input = waiting.poll(); input != null; input = waiting.poll()) {
                        try {
                            job.run(input);
                        } catch (IOException | SQLException e) {
                            throw new IllegalStateException("could not run " + input, e);
                        }
                    }
                });
    }
}

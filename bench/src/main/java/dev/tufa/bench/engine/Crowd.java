package dev.tufa.bench.engine;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ListMultimap;
import dev.tufa.bench.answer.Answer;
import dev.tufa.bench.suite.Query;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;

/** Several connections to one database, which run the same queries at once, each in an order of its own. */
public final class Crowd {
    private Crowd() {}

    /** Every connection's answer to each query, and the time until the last connection was done. */
    public record Outcome(ListMultimap<Query, Answer> answers, double millis) {}

    public static Outcome run(Connected engine, int connections, List<Query> queries) throws SQLException {
        List<Callable<ListMultimap<Query, Answer>>> users = new ArrayList<>();
        for (int user = 0; user < connections; user++) {
            List<Query> order = new ArrayList<>(queries);
            Collections.shuffle(order, new Random(user));
            users.add(() -> runAll(engine, order));
        }
        ExecutorService threads = Executors.newFixedThreadPool(connections);
        try {
            ListMultimap<Query, Answer> answers = ArrayListMultimap.create();
            long start = System.nanoTime();
            for (Future<ListMultimap<Query, Answer>> user : threads.invokeAll(users)) {
                answers.putAll(user.get());
            }
            return new Outcome(answers, (System.nanoTime() - start) / 1e6);
        } catch (ExecutionException | InterruptedException e) {
            throw new SQLException(e);
        } finally {
            threads.shutdown();
        }
    }

    private static ListMultimap<Query, Answer> runAll(Connected engine, List<Query> queries) throws SQLException {
        ListMultimap<Query, Answer> answers = ArrayListMultimap.create();
        try (Connection connection = engine.connectAgain()) {
            for (Query query : queries) {
                answers.put(
                        query,
                        Connected.run(connection, query.sql(), query.reading()).answer());
            }
        }
        return answers;
    }
}

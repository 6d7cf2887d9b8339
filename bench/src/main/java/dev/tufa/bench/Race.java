package dev.tufa.bench;

import com.google.common.collect.LinkedListMultimap;
import com.google.common.collect.ListMultimap;
import com.google.common.collect.Maps;
import com.google.common.math.Quantiles;
import dev.tufa.bench.answer.Answer;
import dev.tufa.bench.answer.Expectation;
import dev.tufa.bench.engine.DuckDb;
import dev.tufa.bench.engine.Engine;
import dev.tufa.bench.engine.Forked;
import dev.tufa.bench.engine.Storage;
import dev.tufa.bench.engine.Tufa;
import dev.tufa.bench.suite.Query;
import dev.tufa.bench.suite.Suite;
import java.io.IOException;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One suite loaded into every engine. Engines take turns, so that a change in the machine's speed falls on them alike. */
final class Race implements AutoCloseable {
    private final List<Lane> tufaLanes = new ArrayList<>();
    private final List<Lane> duckDbLanes = new ArrayList<>();

    /** DuckDB without a limit, where the one that races has one. */
    private @Nullable Lane referee;

    private Race() {}

    /** Generates the suite's files unless they are cached, and loads them into new databases. */
    static Race load(Suite suite, Options options) throws IOException, SQLException {
        List<String> statements = suite.prepare(options.data, options.keys);
        Race race = new Race();
        try {
            race.open(options);
            for (Lane lane : race.everyLane()) {
                lane.load(statements);
            }
            return race;
        } catch (IOException | SQLException | RuntimeException e) {
            race.close();
            throw e;
        }
    }

    private void open(Options options) throws IOException, SQLException {
        int threads = options.threads;
        Map<String, String> settings = Map.copyOf(options.settings);
        for (String backend : options.backends) {
            for (Storage storage : options.tufaStorages) {
                tufaLanes.add(lane(options, () -> new Tufa(backend, storage, threads, settings)));
            }
        }
        if (options.tufaOnly) {
            return;
        }
        String limit = options.duckDbLimit;
        for (Storage storage : options.duckDbStorages) {
            duckDbLanes.add(lane(options, () -> new DuckDb(storage, threads, limit)));
        }
        if (limit != null) {
            referee = new Lane(DuckDb.open(Storage.MEMORY, threads));
        }
    }

    private static Lane lane(Options options, Engine.Opener opener) throws IOException, SQLException {
        return new Lane(options.heap == null ? opener.open() : Forked.start(options.heap, opener));
    }

    /** Runs each query once and then {@code repeats} times more, and checks every answer. */
    void run(List<Query> queries, int repeats) throws SQLException {
        // Every first run precedes any other run on Tufa, whose compiled code would otherwise have been trained on it.
        for (Query query : queries) {
            run(tufaLanes.get(0), query);
            duckDbLanes.forEach(lane -> run(lane, query));
        }
        for (Query query : queries) {
            tufaLanes.stream().skip(1).forEach(lane -> run(lane, query));
            for (int repeat = 0; repeat < repeats; repeat++) {
                lanes().forEach(lane -> run(lane, query));
            }
            check(query);
        }
        for (Lane lane : lanes()) {
            lane.notePeak();
        }
    }

    /** Has some connections run the queries at once on each engine in turn. Returns each lane's median time, in ms. */
    Map<Lane, Double> runAtOnce(int connections, List<Query> queries, int rounds) throws SQLException {
        List<Query> reads =
                queries.stream().filter(query -> query.effect() == null).toList();
        ListMultimap<Lane, Double> millis = LinkedListMultimap.create();
        for (int round = 0; round < Math.max(1, rounds); round++) {
            for (Lane lane : lanes()) {
                millis.put(lane, lane.runAtOnce(connections, reads));
            }
        }
        for (Query query : reads) {
            check(query);
        }
        return Maps.toMap(lanes(), lane -> Quantiles.median().compute(millis.get(lane)));
    }

    private void run(Lane lane, Query query) {
        lane.run(query, duckDbLanes.isEmpty() ? null : duckDbLanes.get(0).engine());
    }

    private void check(Query query) throws SQLException {
        if (!duckDbLanes.isEmpty()) {
            Lane duckDb = referee != null ? referee : duckDbLanes.get(0);
            Expectation expectation = query.effect() != null
                    ? query.expecting(duckDbLanes.get(0).firstAnswer(query))
                    : query.expecting(duckDb.engine());
            lanes().forEach(lane -> lane.check(query, expectation));
        }
        lanes().forEach(lane -> lane.dropAnswers(query));
    }

    /** EXPLAIN ANALYZE of each query that did not fail, on the first backend. */
    String explain(List<Query> queries) throws SQLException {
        StringBuilder text = new StringBuilder();
        for (Query query : queries) {
            if (query.effect() != null || Double.isNaN(tufaLanes.get(0).firstMillis(query))) {
                continue;
            }
            text.append("\n-- ").append(query.name()).append('\n');
            Answer plan = tufaLanes
                    .get(0)
                    .engine()
                    .run("EXPLAIN ANALYZE " + query.sql())
                    .answer();
            plan.rows().forEach(row -> text.append(row.get(0)).append('\n'));
        }
        return text.toString();
    }

    List<Lane> tufaLanes() {
        return tufaLanes;
    }

    List<Lane> duckDbLanes() {
        return duckDbLanes;
    }

    /** A line for each query that failed or answered wrongly on some engine. */
    List<String> faults() {
        return faultsOf(referee != null ? tufaLanes : lanes());
    }

    /** A line for each query that DuckDB did not finish right under its memory limit. */
    List<String> overLimit() {
        return faultsOf(referee != null ? duckDbLanes : List.of());
    }

    private static List<String> faultsOf(List<Lane> lanes) {
        return lanes.stream().flatMap(lane -> lane.faults().stream()).toList();
    }

    private List<Lane> everyLane() {
        return Stream.concat(lanes().stream(), Stream.ofNullable(referee)).toList();
    }

    private List<Lane> lanes() {
        return Stream.concat(tufaLanes.stream(), duckDbLanes.stream()).toList();
    }

    @Override
    public void close() throws IOException, SQLException {
        for (Lane lane : everyLane()) {
            lane.engine().close();
        }
    }
}

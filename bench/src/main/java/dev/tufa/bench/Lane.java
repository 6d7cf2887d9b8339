package dev.tufa.bench;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ListMultimap;
import com.google.common.math.Quantiles;
import dev.tufa.bench.answer.Answer;
import dev.tufa.bench.answer.Expectation;
import dev.tufa.bench.engine.Connected;
import dev.tufa.bench.engine.Crowd;
import dev.tufa.bench.engine.Engine;
import dev.tufa.bench.engine.Forked;
import dev.tufa.bench.suite.Query;
import java.io.IOException;
import java.sql.SQLException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One engine's part in a race: its times, and its faults. A query with a fault has no time, which is given as NaN. */
final class Lane {
    private final Engine engine;
    private final ListMultimap<Query, Double> millis = ArrayListMultimap.create();
    private final ListMultimap<Query, Answer> unchecked = ArrayListMultimap.create();
    private final Map<Query, String> faults = new LinkedHashMap<>();
    private double loadSeconds;
    private long tableBytes;
    private long diskBytes;
    private double peakBytes = Double.NaN;

    Lane(Engine engine) {
        this.engine = engine;
    }

    Engine engine() {
        return engine;
    }

    void load(List<String> statements) throws SQLException {
        long bytesBefore = engine.memoryBytes();
        long start = System.nanoTime();
        engine.load(statements);
        loadSeconds = (System.nanoTime() - start) / 1e9;
        tableBytes = engine.memoryBytes() - bytesBefore;
        diskBytes = engine.diskBytes();
    }

    /**
     * Times one run, and keeps its answer for {@link #check}.
     *
     * @param judge reads the files that statements write; null if answers are not checked
     */
    void run(Query query, @Nullable Engine judge) {
        if (faults.containsKey(query)) {
            return;
        }
        try {
            Query.Effect effect = query.effect();
            Engine.Run run =
                    effect == null ? engine.run(query.sql(), query.reading()) : runFor(effect, query.sql(), judge);
            millis.put(query, run.millis());
            unchecked.put(query, run.answer());
        } catch (SQLException | IOException e) {
            faults.putIfAbsent(query, e.toString().lines().findFirst().orElseThrow());
        }
    }

    private Engine.Run runFor(Query.Effect effect, String sql, @Nullable Engine judge)
            throws SQLException, IOException {
        effect.deleteOutput();
        for (String statement : effect.before()) {
            engine.execute(statement);
        }
        long start = System.nanoTime();
        engine.execute(sql);
        double elapsedMillis = (System.nanoTime() - start) / 1e6;
        Answer answer = judge == null
                ? new Answer(List.of(), List.of())
                : (effect.output() != null ? judge : engine).run(effect.check()).answer();
        effect.deleteOutput();
        return new Engine.Run(answer, elapsedMillis);
    }

    /** Returns the answer of the first run, or throws if no run gave one. */
    Answer firstAnswer(Query query) throws SQLException {
        if (!unchecked.containsKey(query)) {
            throw new SQLException(faults.get(query));
        }
        return unchecked.get(query).get(0);
    }

    void check(Query query, Expectation expectation) {
        for (Answer answer : unchecked.get(query)) {
            expectation.faultIn(answer).ifPresent(fault -> faults.putIfAbsent(query, fault));
        }
    }

    void dropAnswers(Query query) {
        unchecked.removeAll(query);
    }

    double firstMillis(Query query) {
        return faults.containsKey(query) ? Double.NaN : millis.get(query).get(0);
    }

    /** The median of the runs after the first. */
    double repeatedMillis(Query query) {
        List<Double> all = millis.get(query);
        return faults.containsKey(query) || all.size() < 2
                ? Double.NaN
                : Quantiles.median().compute(all.subList(1, all.size()));
    }

    double loadSeconds() {
        return loadSeconds;
    }

    long tableBytes() {
        return tableBytes;
    }

    long diskBytes() {
        return diskBytes;
    }

    /** Notes the most that the engine's process has held so far, if it has one to itself. */
    void notePeak() throws SQLException {
        if (engine instanceof Forked forked) {
            peakBytes = forked.peakBytes();
        }
    }

    double peakBytes() {
        return peakBytes;
    }

    /** Times some connections that run the queries at once, and keeps their answers for {@link #check}. */
    double runAtOnce(int connections, List<Query> queries) throws SQLException {
        Crowd.Outcome outcome = Crowd.run((Connected) engine, connections, queries);
        unchecked.putAll(outcome.answers());
        return outcome.millis();
    }

    List<String> faults() {
        return faults.entrySet().stream()
                .map(fault -> "%s on %s: %s".formatted(fault.getKey().name(), engine.name(), fault.getValue()))
                .toList();
    }
}

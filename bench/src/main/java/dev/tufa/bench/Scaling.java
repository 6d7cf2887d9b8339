package dev.tufa.bench;

import com.google.common.collect.Iterables;
import com.google.common.math.Quantiles;
import dev.tufa.bench.engine.Engine;
import dev.tufa.bench.suite.Query;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What more threads gain Tufa on each query, and how much of its work only one thread does. */
final class Scaling {
    private static final Pattern SERIAL_TIME = Pattern.compile("([\\d.]+)ms on one thread");

    private final Engine tufa;
    private final int threads;
    private final int runs;

    /** Median times in ms: on one thread, on all, and the part of the latter in which no two threads worked. */
    record Times(String query, double alone, double together, double serial) {
        double speedUp() {
            return alone / together;
        }

        double serialPercent() {
            return 100 * serial / alone;
        }
    }

    Scaling(Engine tufa, int threads, int runs) {
        this.tufa = tufa;
        this.threads = threads;
        this.runs = Math.max(1, runs);
    }

    Times measure(Query query) throws SQLException {
        List<Double> alone = new ArrayList<>();
        List<Double> together = new ArrayList<>();
        List<Double> serial = new ArrayList<>();
        for (int run = 0; run < runs; run++) {
            alone.add(millis(query, 1));
            together.add(millis(query, threads));
            serial.add(serialMillis(query));
        }
        Quantiles.ScaleAndIndex median = Quantiles.median();
        return new Times(query.name(), median.compute(alone), median.compute(together), median.compute(serial));
    }

    private double millis(Query query, int threadCount) throws SQLException {
        tufa.execute("SET threads = " + threadCount);
        return tufa.run(query.sql(), query.reading()).millis();
    }

    private double serialMillis(Query query) throws SQLException {
        List<?> lastLine = Objects.requireNonNull(Iterables.getLast(
                tufa.run("EXPLAIN ANALYZE " + query.sql()).answer().rows()));
        Matcher time = SERIAL_TIME.matcher(lastLine.toString());
        return time.find() ? Double.parseDouble(time.group(1)) : Double.NaN;
    }

    /** Measures the queries, but not the statements that write. */
    String report(List<Query> queries) throws SQLException {
        List<Times> all = new ArrayList<>();
        for (Query query : queries) {
            if (query.effect() == null) {
                all.add(measure(query));
            }
        }
        Markdown<Times> table = new Markdown<>("query", all, Times::query);
        table.addNumbers("1 thread", "%.1f", Times::alone);
        table.addNumbers(threads + " threads", "%.1f", Times::together);
        table.addRatios("speed-up", Times::speedUp);
        table.addNumbers("serial, %", "%.1f", Times::serialPercent);
        return "Tufa's scaling, in ms. The serial share is the time without two threads at work, over the time on one.\n\n"
                + table;
    }
}

package dev.tufa.bench;

import static com.google.common.base.Preconditions.checkState;

import com.google.common.base.Stopwatch;
import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import com.google.common.math.Quantiles;
import dev.tufa.bench.engine.Engine;
import dev.tufa.bench.suite.Query;
import java.lang.management.CompilationMXBean;
import java.lang.management.ManagementFactory;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What more threads gain Tufa on each query, and how much of its work only one thread does. */
final class Scaling {
    private static final Pattern TOTAL_AND_SERIAL = Pattern.compile("([\\d.]+)ms, of which ([\\d.]+)ms on one");
    private static final Quantiles.ScaleAndIndex MEDIAN = Quantiles.median();

    /** The compiler is idle if it takes no more than this share of the time. */
    private static final double IDLE_SHARE = 0.05;

    /** A compilation is counted only when it ends, so a shorter lull proves nothing. */
    private static final Duration QUIET_TIME = Duration.ofSeconds(2);

    private final Engine tufa;
    private final int threads;
    private final int runs;
    private final Duration longestWarmUp;

    /** Median times in ms, on one thread and on all, and the share of the work that was done with no other beside it. */
    record Times(String query, double alone, double together, double serialPercent) {
        double speedUp() {
            return alone / together;
        }
    }

    Scaling(Engine tufa, int threads, int runs, Duration longestWarmUp) {
        this.tufa = tufa;
        this.threads = threads;
        this.runs = Math.max(1, runs);
        this.longestWarmUp = longestWarmUp;
    }

    /** Measures the queries, but not the statements that write. */
    List<Times> measure(List<Query> statements) throws SQLException {
        List<Query> queries =
                statements.stream().filter(query -> query.effect() == null).toList();
        awaitCompiler(queries);
        List<Times> timed = new ArrayList<>();
        for (Query query : queries) {
            timed.add(time(query));
        }
        // EXPLAIN ANALYZE wraps the operators, which gives the compiler new work. So it comes after all the times.
        List<Query> analyses =
                Lists.transform(queries, query -> new Query(query.name(), "EXPLAIN ANALYZE " + query.sql()));
        awaitCompiler(analyses);
        List<Times> all = new ArrayList<>();
        for (int i = 0; i < queries.size(); i++) {
            Times times = timed.get(i);
            all.add(new Times(times.query(), times.alone(), times.together(), serialPercent(analyses.get(i))));
        }
        return all;
    }

    /** Repeats the queries until the JIT compiler is nearly idle: the core that it takes is one that a worker lacks. */
    private void awaitCompiler(List<Query> queries) throws SQLException {
        Stopwatch total = Stopwatch.createStarted();
        for (Duration quiet = Duration.ZERO; !queries.isEmpty() && quiet.compareTo(QUIET_TIME) < 0; ) {
            Stopwatch round = Stopwatch.createStarted();
            long compiled = compilerMillis();
            for (Query query : queries) {
                if (total.elapsed().compareTo(longestWarmUp) >= 0) {
                    return;
                }
                millis(query, 1);
                millis(query, threads);
            }
            boolean idle =
                    compilerMillis() - compiled <= IDLE_SHARE * round.elapsed().toMillis();
            quiet = idle ? quiet.plus(round.elapsed()) : Duration.ZERO;
        }
    }

    private static long compilerMillis() {
        CompilationMXBean compiler = ManagementFactory.getCompilationMXBean();
        return compiler != null && compiler.isCompilationTimeMonitoringSupported()
                ? compiler.getTotalCompilationTime()
                : 0;
    }

    private Times time(Query query) throws SQLException {
        List<Double> alone = new ArrayList<>();
        List<Double> together = new ArrayList<>();
        for (int run = 0; run < runs; run++) {
            alone.add(millis(query, 1));
            together.add(millis(query, threads));
        }
        return new Times(query.name(), MEDIAN.compute(alone), MEDIAN.compute(together), Double.NaN);
    }

    private double millis(Query query, int threadCount) throws SQLException {
        tufa.execute("SET threads = " + threadCount);
        return tufa.run(query.sql(), query.reading()).millis();
    }

    private double serialPercent(Query analysis) throws SQLException {
        tufa.execute("SET threads = " + threads);
        List<Double> shares = new ArrayList<>();
        for (int run = 0; run < runs; run++) {
            List<?> lastLine = Objects.requireNonNull(
                    Iterables.getLast(tufa.run(analysis.sql()).answer().rows()));
            Matcher times = TOTAL_AND_SERIAL.matcher(lastLine.toString());
            checkState(times.find(), "No times in %s", lastLine);
            double serial = Double.parseDouble(times.group(2));
            double parallel = Double.parseDouble(times.group(1)) - serial;
            shares.add(100 * serial / (serial + threads * parallel));
        }
        return MEDIAN.compute(shares);
    }

    String report(List<Query> queries) throws SQLException {
        Markdown<Times> table = new Markdown<>("query", measure(queries), Times::query);
        table.addNumbers("1 thread", "%.1f", Times::alone);
        table.addNumbers(threads + " threads", "%.1f", Times::together);
        table.addRatios("speed-up", Times::speedUp);
        table.addNumbers("serial, %", "%.1f", Times::serialPercent);
        return "Tufa's scaling, in ms. The serial share is the part of all threads' time that one spent alone.\n\n"
                + table;
    }
}

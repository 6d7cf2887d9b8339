package dev.tufa.spark;

import com.google.common.math.Quantiles;
import dev.tufa.bench.Markdown;
import dev.tufa.bench.answer.Expectation;
import dev.tufa.bench.engine.DuckDb;
import dev.tufa.bench.engine.Engine;
import dev.tufa.bench.engine.Storage;
import dev.tufa.bench.engine.Tufa;
import dev.tufa.bench.suite.InParquet;
import dev.tufa.bench.suite.Query;
import dev.tufa.bench.suite.Suite;
import dev.tufa.bench.suite.Tpch;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.spark.sql.SparkSession;

/** Races TPC-H in Parquet against Spark SQL, on the same executors and files. {@code bench/spark} starts it. */
public final class SparkRace {
    private static final Pattern MOVED = Pattern.compile("shuffled (\\d+)KB, broadcast (\\d+)KB");
    private static final Pattern VIEW = Pattern.compile("CREATE VIEW (\\w+) AS SELECT \\* FROM '(.*)'");

    private final Engine tufa;
    private final SparkSession sparkSql;

    /** One query's times, in ms. The first of each engine is its first run. */
    private record Times(Query query, Expectation expectation, List<Double> sparkSql, List<Double> tufa) {}

    private SparkRace(Engine tufa, SparkSession sparkSql) {
        this.tufa = tufa;
        this.sparkSql = sparkSql;
    }

    /** Takes the scale, and how many rounds follow the first. */
    public static void main(String[] args) throws Exception {
        Suite suite = new InParquet(new Tpch(new BigDecimal(args.length > 0 ? args[0] : "1")));
        int rounds = args.length > 1 ? Integer.parseInt(args[1]) : 3;
        List<String> views = suite.prepare(Path.of(System.getProperty("bench.data")), false);
        List<Times> all = withAnswers(suite.queries(0), views);
        // Spark's own default, which leaves less to Tufa than Tufa's does.
        System.setProperty("spark.memory.fraction", "0.6");
        LocalCluster.start();
        try (Engine tufa = new Tufa("adaptive", Storage.MEMORY, 2, Map.of("cluster", LocalCluster.MASTER));
                SparkSession sparkSql = sparkSql(views)) {
            tufa.load(views);
            SparkRace race = new SparkRace(tufa, sparkSql);
            for (int round = 0; round <= rounds; round++) {
                for (Times times : all) {
                    race.time(times);
                }
            }
            System.out.println(race.report(all));
        }
    }

    private static List<Times> withAnswers(List<Query> queries, List<String> views) throws Exception {
        List<Times> all = new ArrayList<>();
        try (Engine duckDb = DuckDb.open(Storage.MEMORY, 2)) {
            duckDb.load(views);
            for (Query query : queries) {
                all.add(new Times(query, query.expecting(duckDb), new ArrayList<>(), new ArrayList<>()));
            }
        }
        return all;
    }

    /** The default of 200 partitions after a shuffle would only slow Spark SQL on two cores. */
    private static SparkSession sparkSql(List<String> views) {
        SparkSession session = SparkSession.builder()
                .config("spark.sql.shuffle.partitions", 2)
                .config("spark.sql.ansi.doubleQuotedIdentifiers", true)
                .getOrCreate();
        for (String view : views) {
            Matcher parts = find(VIEW, view);
            session.read().parquet(parts.group(2).replace("''", "'")).createOrReplaceTempView(parts.group(1));
        }
        return session;
    }

    private void time(Times times) throws SQLException {
        Query query = times.query();
        long start = System.nanoTime();
        int sparkRows = sparkSql.sql(query.sql()).collectAsList().size();
        times.sparkSql().add((System.nanoTime() - start) / 1e6);
        Engine.Run run = tufa.run(query.sql());
        times.tufa().add(run.millis());
        times.expectation().faultIn(run.answer()).ifPresent(fault -> {
            throw new IllegalStateException(query.name() + ": " + fault);
        });
        // Spark SQL rounds its quotients to fewer digits.
        if (sparkRows != run.answer().rows().size()) {
            throw new IllegalStateException(query.name() + ": Spark SQL gave " + sparkRows + " rows");
        }
    }

    private Markdown<Times> report(List<Times> all) throws SQLException {
        List<Matcher> moved = new ArrayList<>();
        for (Times times : all) {
            moved.add(find(
                    MOVED,
                    tufa.run("EXPLAIN ANALYZE " + times.query().sql())
                            .answer()
                            .rows()
                            .toString()));
        }
        Markdown<Times> table =
                new Markdown<>("query", all, times -> times.query().name());
        table.addNumbers("Spark SQL ms", "%.0f", times -> repeated(times.sparkSql()));
        table.addNumbers("Tufa ms", "%.0f", times -> repeated(times.tufa()));
        table.addRatios("repeated", times -> repeated(times.sparkSql()) / repeated(times.tufa()));
        table.addRatios(
                "first run", times -> times.sparkSql().get(0) / times.tufa().get(0));
        table.addCounts("shuffled KB", times -> moved.get(all.indexOf(times)).group(1));
        table.addCounts("broadcast KB", times -> moved.get(all.indexOf(times)).group(2));
        return table;
    }

    private static double repeated(List<Double> millis) {
        return Quantiles.median().compute(millis.subList(1, millis.size()));
    }

    private static Matcher find(Pattern pattern, String text) {
        Matcher matcher = pattern.matcher(text);
        if (!matcher.find()) {
            throw new IllegalStateException("expected " + pattern + " in " + text);
        }
        return matcher;
    }
}

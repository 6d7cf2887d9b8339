package dev.tufa.bench;

import dev.tufa.bench.suite.DataFrames;
import dev.tufa.bench.suite.Deliveries;
import dev.tufa.bench.suite.InParquet;
import dev.tufa.bench.suite.LargerThanMemory;
import dev.tufa.bench.suite.LongLists;
import dev.tufa.bench.suite.Query;
import dev.tufa.bench.suite.ScatteredTpch;
import dev.tufa.bench.suite.Suite;
import dev.tufa.bench.suite.Tpcds;
import dev.tufa.bench.suite.Tpch;
import dev.tufa.bench.suite.TpchFiles;
import dev.tufa.bench.suite.WebVisits;
import java.io.IOException;
import java.math.BigDecimal;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import picocli.CommandLine;
import picocli.CommandLine.Mixin;

/** The command line: warms the JVM, races each chosen suite and prints its table. */
public final class Bench implements Callable<Integer> {
    private static final Duration SCALING_WARM_UP = Duration.ofSeconds(60);

    @Mixin
    private final Options options = new Options();

    private final List<String> faults = new ArrayList<>();

    private Bench() {}

    /** Exits with status 1 if any query failed or any answer differed from DuckDB's. */
    public static void main(String[] args) {
        System.exit(new CommandLine(new Bench())
                .setCaseInsensitiveEnumValuesAllowed(true)
                .execute(args));
    }

    @Override
    public Integer call() throws IOException, SQLException {
        if (options.driver) {
            JdbcRace.print(options.scale.doubleValue());
            return 0;
        }
        List<Suite> suites = options.suites.stream().map(this::suite).toList();
        List<String> names = suites.stream()
                .flatMap(suite -> suite.queries(0).stream())
                .map(Query::name)
                .toList();
        if (!names.containsAll(options.queries)) {
            System.err.println("--query takes names among " + names);
            return CommandLine.ExitCode.USAGE;
        }
        if (options.connections > 1 && options.heap != null) {
            System.err.println("--connections runs in this JVM, and so does not go with --heap");
            return CommandLine.ExitCode.USAGE;
        }
        if (warmsUp()) {
            warmUp(deliveries());
        }
        for (Suite suite : suites) {
            if (warmsUp() && suite instanceof TpchFiles files && files.work() == TpchFiles.Work.PARQUET) {
                warmUp(new InParquet(deliveries())); // Tables use none of Parquet's encodings.
            }
            race(suite);
        }
        faults.stream().distinct().forEach(fault -> System.out.println("FAILED " + fault));
        return faults.isEmpty() ? 0 : 1;
    }

    private Suite suite(Options.SuiteName name) {
        return switch (name) {
            case TPCH -> new Tpch(options.scale);
            case TPCDS -> new Tpcds(options.scale);
            case SCATTERED -> new ScatteredTpch(new Tpch(options.scale));
            case WEB -> new WebVisits(options.scale);
            case FRAMES -> new DataFrames(options.scale);
            case LISTS -> new LongLists(options.scale);
            case DELIVERIES -> new Deliveries(options.scale);
            case MEMORY, MEMORY_TABLES -> new LargerThanMemory(options.scale, name == Options.SuiteName.MEMORY_TABLES);
            case PARQUET, CSV, CSV_LOAD, JSON, EXPORT ->
                new TpchFiles(TpchFiles.Work.valueOf(name.name()), new Tpch(options.scale), options.data);
        };
    }

    private boolean warmsUp() {
        return options.warmUpRounds > 0 && options.heap == null;
    }

    private Suite deliveries() {
        return new Deliveries(options.scale.min(BigDecimal.ONE));
    }

    /** Each round has other literals, so that the planner is warmed too and not only its cache. */
    private void warmUp(Suite suite) throws IOException, SQLException {
        System.err.println("Warming up on " + suite.name());
        try (Race race = Race.load(suite, options)) {
            for (int round = 1; round <= options.warmUpRounds; round++) {
                race.run(suite.queries(round), 0);
            }
            faults.addAll(race.faults());
        }
    }

    private void race(Suite suite) throws IOException, SQLException {
        List<Query> queries = suite.queries(options.variant).stream()
                .filter(query -> options.queries.isEmpty() || options.queries.contains(query.name()))
                .toList();
        if (queries.isEmpty()) {
            return;
        }
        System.err.println("Racing on " + suite.name());
        try (Race race = Race.load(suite, options)) {
            race.run(queries, options.runs);
            if (options.explain) {
                System.out.print(race.explain(queries));
            }
            boolean warmedByOtherSuite = warmsUp() && !(suite instanceof Deliveries);
            System.out.printf("%n## %s, %d threads, Java %s%n", suite.name(), options.threads, Runtime.version());
            Report report = new Report(race.tufaLanes(), race.duckDbLanes(), queries);
            System.out.println(
                    options.runs == 0 && !warmsUp() ? report.renderCold() : report.render(warmedByOtherSuite));
            if (options.connections > 1) {
                Map<Lane, Double> millis = race.runAtOnce(options.connections, queries, options.runs);
                System.out.print("\n" + report.renderAtOnce(options.connections, millis));
            }
            if (options.scaling) {
                Scaling scaling =
                        new Scaling(race.tufaLanes().get(0).engine(), options.threads, options.runs, SCALING_WARM_UP);
                System.out.print("\n" + scaling.report(queries));
            }
            race.overLimit().forEach(failure -> System.out.println("Over its limit: " + failure));
            faults.addAll(race.faults());
        }
    }
}

package dev.tufa.sqllogictest;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.concurrent.Callable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Runs chosen scripts from the command line. */
@Command(
        name = "sqllogictest/run",
        description = "Runs sqllogictest scripts.",
        sortOptions = false,
        subcommands = {CorpusCommand.class, FuzzCommand.class})
public final class Main implements Callable<Integer> {
    @Parameters(description = "Files, folders, or names in SQLite's corpus such as select1.test.")
    List<String> names = List.of();

    @Option(names = "--config", split = ",", description = "Any of ${COMPLETION-CANDIDATES}.")
    List<Configuration> configurations = List.of(Configuration.DEFAULT);

    @Option(names = "--all", description = "Use every configuration.")
    boolean all;

    @Option(names = "--set", description = "One more connection property, as name=value.")
    Map<String, String> settings = Map.of();

    @Option(names = "--durable", description = "Use a durable database, reopened after each statement.")
    boolean durable;

    @Option(names = "--duckdb", description = "Run on DuckDB instead, to confirm what a script expects.")
    boolean duckDb;

    @Option(names = "--postgresql", paramLabel = "URL", description = "Run on this PostgreSQL database instead.")
    String postgreSqlUrl = "";

    @Option(names = "--show", description = "How many failures to print for each run of a script (${DEFAULT-VALUE}).")
    int failuresShown = 10;

    private boolean failed;

    /** Exits with status 1 if any record failed. */
    public static void main(String[] args) {
        System.exit(new CommandLine(new Main())
                .setCaseInsensitiveEnumValuesAllowed(true)
                .execute(args));
    }

    @Override
    public Integer call() throws IOException, SQLException {
        if (names.isEmpty()) {
            CommandLine.usage(this, System.err);
            return CommandLine.ExitCode.USAGE;
        }
        List<Script> scripts = new ArrayList<>();
        for (String name : names) {
            Path path = Path.of(name);
            scripts.addAll(Files.exists(path) ? Scripts.under(path) : List.of(Scripts.ofCorpus(name)));
        }
        for (Script script : scripts) {
            run(script);
        }
        return failed ? 1 : 0;
    }

    private void run(Script script) throws IOException, SQLException {
        if (duckDb) {
            print(script, "DuckDB", Databases.runOnDuckDb(script));
        }
        if (!postgreSqlUrl.isEmpty()) {
            print(script, "PostgreSQL", Databases.runOnPostgreSql(script, postgreSqlUrl));
        }
        if (!duckDb && postgreSqlUrl.isEmpty()) {
            for (Configuration configuration : all ? List.of(Configuration.values()) : configurations) {
                Properties properties = configuration.properties();
                properties.putAll(settings);
                Outcome outcome = durable
                        ? Databases.runOnTufaDurably(script, properties)
                        : Databases.runOnTufa(script, properties);
                print(script, configuration.name(), outcome);
            }
        }
    }

    private void print(Script script, String engine, Outcome outcome) {
        outcome.failures().stream().limit(failuresShown).forEach(System.out::println);
        int failures = outcome.failures().size();
        System.out.printf(
                "%s %s on %s: %d of %d records failed%n",
                failures == 0 ? "ok" : "FAILED", script.name(), engine, failures, outcome.records());
        failed |= failures > 0;
    }
}

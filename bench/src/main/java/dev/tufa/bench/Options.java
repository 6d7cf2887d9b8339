package dev.tufa.bench;

import dev.tufa.bench.engine.Storage;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** The command line's options. */
@Command(
        name = "bench/run",
        description = "Races Tufa against DuckDB through JDBC, and checks every answer.",
        showDefaultValues = true,
        sortOptions = false,
        usageHelpWidth = 110)
final class Options {
    enum SuiteName {
        TPCH,
        TPCDS,
        SCATTERED,
        WEB,
        FRAMES,
        LISTS,
        DELIVERIES,
        MEMORY,
        MEMORY_TABLES,
        PARQUET,
        CSV,
        CSV_LOAD,
        JSON,
        EXPORT
    }

    @Option(
            names = "--suite",
            split = ",",
            description =
                    "Any of tpch, tpcds, scattered, web, frames, lists, deliveries (the warm-up's queries), memory_tables; and on files,"
                            + " memory, parquet, csv, csv_load, json, export.")
    List<SuiteName> suites = List.of(SuiteName.TPCH);

    @Option(names = "--scale", description = "The scale factor.")
    BigDecimal scale = BigDecimal.ONE;

    @Option(names = "--query", split = ",", description = "Only these queries, such as q1,q18.")
    List<String> queries = List.of();

    @Option(names = "--variant", description = "Which literals the queries get: 0 (the usual ones), 1 or 2.")
    int variant = 0;

    @Option(names = "--keys", description = "Declare primary keys.")
    boolean keys = false;

    @Option(names = "--threads", description = "Threads for each engine.")
    int threads = Runtime.getRuntime().availableProcessors();

    @Option(names = "--backend", split = ",", description = "Tufa's backends: any of adaptive, heap, arrow.")
    List<String> backends = List.of("adaptive");

    @Option(
            names = "--tufa",
            split = ",",
            description = "Where Tufa keeps tables: memory, file or both. A file database is reopened after loading.")
    List<Storage> tufaStorages = List.of(Storage.MEMORY);

    @Option(names = "--set", description = "One more setting for Tufa, such as memory_limit=1GB.")
    Map<String, String> settings = Map.of();

    @Option(
            names = "--duckdb",
            split = ",",
            description = "Where DuckDB keeps tables. The faster counts for each query.")
    List<Storage> duckDbStorages = List.of(Storage.values());

    @Option(
            names = "--heap",
            description = "Run each engine in a JVM of its own, with this -Xmx (such as 128m) and no warm-up.")
    @Nullable
    String heap;

    @Option(
            names = "--duckdb-limit",
            description = "DuckDB's memory_limit, under which it may fail. Answers are checked without the limit.")
    @Nullable
    String duckDbLimit;

    @Option(names = "--tufa-only", description = "Leave DuckDB out, as for a profile. Answers are not checked.")
    boolean tufaOnly = false;

    @Option(names = "--runs", description = "Runs of each query after its first.")
    int runs = 5;

    @Option(
            names = "--warm-up",
            description =
                    "Rounds of the deliveries suite before anything is timed. Before parquet, as many more read Parquet files.")
    int warmUpRounds = 5;

    @Option(names = "--connections", description = "Also have this many connections run all the queries at once.")
    int connections = 1;

    @Option(names = "--scaling", description = "Also show Tufa's gain over one thread, and each query's serial share.")
    boolean scaling = false;

    @Option(names = "--explain", description = "Print Tufa's EXPLAIN ANALYZE of each query after the timed runs.")
    boolean explain = false;

    @Option(names = "--data", description = "The folder that caches generated data.")
    Path data = Path.of(System.getProperty("bench.data", "bench/target/data"));

    @Option(
            names = "--driver",
            description = "Instead of a suite, time fetches, lookups, small queries and batches. Only --scale applies.")
    boolean driver = false;

    @Option(names = "--help", usageHelp = true, description = "Print this text.")
    boolean help = false;
}

package dev.tufa.sqllogictest;

import com.google.common.collect.Multiset;
import com.google.common.collect.TreeMultiset;
import java.sql.SQLException;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.stream.IntStream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Runs the generated queries of a range of seeds. */
@Command(name = "fuzz", description = "Compares Tufa with DuckDB and itself on generated queries.", sortOptions = false)
final class FuzzCommand implements Callable<Integer> {
    @Parameters(index = "0", description = "The first seed.")
    int first;

    @Parameters(index = "1", description = "The last seed.")
    int last;

    @Option(names = "--queries", description = "How many queries for each seed (${DEFAULT-VALUE}).")
    int queries = 200;

    @Option(names = "--full-size", description = "Use tables of up to 153,600 rows, in segments of the default size.")
    boolean fullSize;

    @Option(names = "--postgresql", paramLabel = "URL", description = "Let PostgreSQL decide where DuckDB disagrees.")
    Optional<String> postgreSqlUrl = Optional.empty();

    @Option(names = "--set", description = "A property, as name=value, to try in place of the usual configurations.")
    Map<String, String> settings = Map.of();

    @Option(names = "--shrink", description = "How many differences of a kind to cut down (${DEFAULT-VALUE}).")
    int shrunk = 3;

    private final Multiset<String> verdicts = TreeMultiset.create();
    private final Multiset<String> kinds = TreeMultiset.create();

    @Override
    public Integer call() {
        Jobs.runAll(IntStream.rangeClosed(first, last).boxed().toList(), seed -> {
            Trial trial = new Trial(seed, fullSize, postgreSqlUrl.map(Engine::postgreSql));
            if (settings.isEmpty()) {
                trial.run(queries);
            } else {
                trial.run(queries, settings);
            }
            report(seed, trial);
        });
        verdicts.forEachEntry((verdict, count) -> System.out.printf("%,9d %s%n", count, verdict));
        System.out.printf("%,9d queries in all%n", verdicts.size());
        return kinds.isEmpty() ? 0 : 1;
    }

    private synchronized void report(int seed, Trial trial) throws SQLException {
        verdicts.addAll(trial.verdicts());
        for (Difference difference : trial.differences()) {
            if (kinds.add(difference.kind(), 1) < shrunk) {
                difference.shrink();
                System.out.println(difference.reproduction());
            } else {
                System.out.println(difference);
            }
        }
        System.out.printf(
                "-- seed %d: %d of %d queries differ%n",
                seed, trial.differences().size(), queries);
    }
}

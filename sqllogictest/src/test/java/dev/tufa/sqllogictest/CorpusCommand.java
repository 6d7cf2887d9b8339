package dev.tufa.sqllogictest;

import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.regex.Pattern;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Runs SQLite's corpus on all cores. */
@Command(name = "corpus", description = "Runs SQLite's corpus on all cores.", sortOptions = false)
final class CorpusCommand implements Callable<Integer> {
    @Parameters(arity = "0..1", description = "Run only the files whose names contain this regular expression.")
    Pattern files = Pattern.compile("");

    @Option(names = "--every", paramLabel = "N", description = "Run about one query in N.")
    int every = 1;

    @Option(names = "--postgresql", paramLabel = "URL", description = "Check that each exception fails there too.")
    Optional<String> postgreSqlUrl = Optional.empty();

    @Option(names = "--show", description = "How many failures to print for each file (${DEFAULT-VALUE}).")
    int failuresShown = 10;

    @Override
    public Integer call() throws IOException {
        List<String> names = Corpus.names().stream().filter(files.asPredicate()).toList();
        if (names.isEmpty() || every < 1) {
            System.err.println(names.isEmpty() ? "No file matches " + files : "--every must be at least 1");
            return 2;
        }
        Corpus corpus = new Corpus(every, postgreSqlUrl);
        Jobs.runAll(names, name -> print(name, corpus.run(name)));
        System.out.println(corpus.summary());
        return corpus.failures().isEmpty() ? 0 : 1;
    }

    private synchronized void print(String name, List<Failure> failures) {
        failures.stream().limit(failuresShown).forEach(System.out::println);
        System.out.println(failures.isEmpty() ? "ok " + name : "FAILED " + name + ": " + failures.size() + " records");
    }
}

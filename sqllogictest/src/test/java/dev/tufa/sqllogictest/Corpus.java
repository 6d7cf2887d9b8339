package dev.tufa.sqllogictest;

import com.google.common.collect.Multiset;
import com.google.common.collect.TreeMultiset;
import com.google.common.hash.Hashing;
import com.google.common.io.Resources;
import java.io.IOException;
import java.net.JarURLConnection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.StringJoiner;
import java.util.jar.JarEntry;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Runs files of SQLite's corpus on Tufa, and keeps the score. */
final class Corpus {
    private static final String FOLDER = "test/";

    private final int every;
    private final Optional<String> postgreSqlUrl;
    private final Multiset<Departure> exceptions = TreeMultiset.create();
    private final List<Failure> failures = new ArrayList<>();
    private int files;
    private int records;
    private int queries;

    /**
     * Prepares to run all statements, and about one query in {@code every}, always the same ones. With a PostgreSQL
     * URL, a record counts as an exception only if it departs alike there: by an error, or with the same rows as here.
     */
    Corpus(int every, Optional<String> postgreSqlUrl) {
        this.every = every;
        this.postgreSqlUrl = postgreSqlUrl;
    }

    /** The names of all files. */
    static List<String> names() throws IOException {
        JarURLConnection jar = (JarURLConnection)
                Resources.getResource(FOLDER + "select1.test").openConnection();
        return jar.getJarFile().stream()
                .map(JarEntry::getName)
                .filter(name -> name.startsWith(FOLDER) && name.endsWith(".test"))
                .map(name -> name.substring(FOLDER.length()))
                .sorted()
                .toList();
    }

    /** Runs one file, and returns its failures but for the exceptions. Threads may call this at once. */
    List<Failure> run(String name) throws IOException, SQLException {
        Script script = Scripts.ofCorpus(name).withQueriesAt(this::isSampled);
        Outcome outcome = Databases.runOnTufa(script, Configuration.DEFAULT.properties());
        List<Failure> departures = outcome.failures().stream()
                .filter(failure -> Departure.of(failure).isPresent())
                .toList();
        Set<Integer> excusable = lines(departures.stream());
        if (postgreSqlUrl.isPresent() && !excusable.isEmpty()) {
            Outcome rival = Databases.runOnPostgreSql(script.withQueriesAt(excusable::contains), postgreSqlUrl.get());
            Set<Failure> theirs =
                    rival.failures().stream().map(Corpus::withoutMessage).collect(Collectors.toSet());
            excusable.retainAll(
                    lines(departures.stream().map(Corpus::withoutMessage).filter(theirs::contains)));
        }
        return score(outcome, excusable);
    }

    /** Engines word their errors differently. */
    private static Failure withoutMessage(Failure failure) {
        String fault = failure.fault().startsWith("failed with") ? "failed" : failure.fault();
        return new Failure(failure.script(), failure.line(), "", fault);
    }

    private boolean isSampled(int line) {
        return Math.floorMod(Hashing.murmur3_32_fixed().hashInt(line).asInt(), every) == 0;
    }

    private static Set<Integer> lines(Stream<Failure> failures) {
        return failures.map(Failure::line).collect(Collectors.toCollection(HashSet::new));
    }

    private synchronized List<Failure> score(Outcome outcome, Set<Integer> excused) {
        files++;
        records += outcome.records();
        queries += outcome.queries();
        List<Failure> ours = new ArrayList<>();
        for (Failure failure : outcome.failures()) {
            if (excused.contains(failure.line())) {
                exceptions.add(Departure.of(failure).orElseThrow());
            } else {
                ours.add(failure);
            }
        }
        failures.addAll(ours);
        return ours;
    }

    synchronized List<Failure> failures() {
        return List.copyOf(failures);
    }

    synchronized int queries() {
        return queries;
    }

    synchronized int exceptions() {
        return exceptions.size();
    }

    synchronized String summary() {
        StringJoiner lines = new StringJoiner("\n");
        lines.add("%,d files, %,d statements, %,d queries".formatted(files, records - queries, queries));
        lines.add("%,9d records passed".formatted(records - failures.size() - exceptions.size()));
        lines.add("%,9d failed".formatted(failures.size()));
        lines.add("%,9d are exceptions, %s"
                .formatted(
                        exceptions.size(),
                        postgreSqlUrl.isPresent()
                                ? "on which PostgreSQL departs alike"
                                : "judged by their kind alone"));
        exceptions.forEachEntry((kind, count) -> lines.add("%,13d %s".formatted(count, kind.reason())));
        return lines.toString();
    }
}

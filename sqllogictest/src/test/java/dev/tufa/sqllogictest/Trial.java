package dev.tufa.sqllogictest;

import dev.tufa.planner.optimize.Rewrite;
import dev.tufa.sqllogictest.Difference.Reply;
import dev.tufa.sqllogictest.generator.Queries;
import dev.tufa.sqllogictest.generator.Queries.Query;
import dev.tufa.sqllogictest.generator.Sql;
import dev.tufa.sqllogictest.generator.Table;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Runs the queries of one seed on DuckDB and on Tufa in several configurations, and compares the answers. */
final class Trial {
    static final String AGREED = "agree with DuckDB";
    private static final String REWRITES = "internal.disabled_rewrites";

    /** PostgreSQL has no maps, and in the C locale knows the case of ASCII letters only. */
    private static final Pattern BEYOND_POSTGRESQL = Pattern.compile("upper|lower|map|MAP");

    private final long seed;
    private final boolean fullSize;
    private final Optional<Engine> arbiter;
    private final List<Table> tables;
    private final List<String> verdicts = new ArrayList<>();
    private final List<Difference> differences = new ArrayList<>();

    /** Prepares a trial. An {@code arbiter} is asked only where Tufa and DuckDB disagree, and has the last word. */
    Trial(long seed, boolean fullSize, Optional<Engine> arbiter) {
        this.seed = seed;
        this.fullSize = fullSize;
        this.arbiter = arbiter;
        this.tables = Table.generate(seed, fullSize);
    }

    /** How each query came out, in a few words. */
    List<String> verdicts() {
        return verdicts;
    }

    List<Difference> differences() {
        return differences;
    }

    void run(int count) throws SQLException {
        run(count, variants());
    }

    /** Compares the default configuration with one that has some settings. */
    void run(int count, Map<String, String> settings) throws SQLException {
        run(count, List.of(variants().get(0), Engine.tufa(Configuration.DEFAULT, settings)));
    }

    private void run(int count, List<Engine> variants) throws SQLException {
        List<Query> queries = Queries.generate(seed, fullSize).limit(count).toList();
        List<Reply> duckDb = replies(Engine.DUCKDB, queries);
        List<List<Reply>> tufa = new ArrayList<>();
        for (Engine engine : variants) {
            tufa.add(replies(engine, queries));
        }
        for (int i = 0; i < count; i++) {
            int index = i;
            List<Reply> ours = tufa.stream().map(replies -> replies.get(index)).toList();
            verdicts.add(judge("seed " + seed + ", query " + (i + 1), queries.get(i), ours, duckDb.get(i)));
        }
    }

    /** The default first. Backends take turns by seed, as does the one rewrite that is off alone. */
    private List<Engine> variants() {
        Engine standard = Engine.tufa(Configuration.DEFAULT, "threads", "2");
        boolean even = seed % 2 == 0;
        if (fullSize) {
            return List.of(
                    standard,
                    Engine.tufa(even ? Configuration.HEAP : Configuration.ARROW, "internal.force_spill", "true"),
                    Engine.tufa(even ? Configuration.ARROW : Configuration.HEAP, "threads", "3"));
        }
        List<String> rewrites = Stream.of(Rewrite.values()).map(Rewrite::name).toList();
        String one = rewrites.get(Math.floorMod(seed, rewrites.size()));
        return List.of(
                standard,
                Engine.tufa(even ? Configuration.HEAP : Configuration.ARROW, REWRITES, String.join(",", rewrites)),
                Engine.tufa(even ? Configuration.ARROW_TINY : Configuration.HEAP_TINY, REWRITES, one),
                Engine.tufa(even ? Configuration.HEAP_SPILL : Configuration.ARROW_SPILL, "threads", "2"));
    }

    private List<Reply> replies(Engine engine, List<Query> queries) throws SQLException {
        List<Reply> replies = new ArrayList<>();
        while (replies.size() < queries.size()) {
            try (Connection connection = engine.load(tables)) {
                for (Query query : queries.subList(replies.size(), queries.size())) {
                    Answer answer = engine.answer(connection, query.sql(), query.ordered());
                    replies.add(new Reply(engine, answer));
                    if (answer.error().startsWith("INTERNAL Error")) {
                        break; // DuckDB refuses everything after one
                    }
                }
            }
        }
        return replies;
    }

    private String judge(String place, Query query, List<Reply> ours, Reply duckDb) throws SQLException {
        Reply standard = ours.get(0);
        if (standard.answer().failed()) {
            return differ(new Difference(place, tables, query, standard, duckDb));
        }
        for (Reply variant : ours) {
            if (!variant.answer().equals(standard.answer())) {
                return differ(new Difference(place, tables, query, variant, standard));
            }
        }
        if (standard.answer().equals(duckDb.answer())) {
            return AGREED + (standard.answer().rows().isEmpty() ? " on no rows" : "");
        }
        if (arbiter.isPresent() && knownToPostgreSql(query.sql())) {
            Reply ruling = replies(arbiter.get(), List.of(query)).get(0);
            if (ruling.answer().equals(standard.answer())) {
                return "agree with PostgreSQL, where DuckDB "
                        + (duckDb.answer().failed()
                                ? "fails: " + duckDb.answer().kindOfError()
                                : "differs");
            } else if (!ruling.answer().failed()) {
                return differ(new Difference(place, tables, query, standard, ruling));
            }
        }
        return duckDb.answer().failed()
                ? "agree only among themselves, as DuckDB fails: "
                        + duckDb.answer().kindOfError()
                : judgeCore(new Difference(place, tables, query, standard, duckDb));
    }

    /** PostgreSQL may be able to run the part of a query in which the difference lies, though not the whole. */
    private String judgeCore(Difference difference) throws SQLException {
        if (arbiter.isPresent()) {
            difference.shrink();
            if (knownToPostgreSql(difference.sql()) && difference.suspectAgreesWith(arbiter.get())) {
                return "agree with PostgreSQL on the part in which DuckDB differs";
            }
        }
        return differ(difference);
    }

    private static boolean knownToPostgreSql(Sql sql) {
        return !BEYOND_POSTGRESQL.matcher(sql.toString()).find();
    }

    private String differ(Difference difference) {
        differences.add(difference);
        return "DIFFER: " + difference.kind();
    }
}

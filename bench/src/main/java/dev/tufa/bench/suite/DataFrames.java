package dev.tufa.bench.suite;

import static dev.tufa.bench.suite.RandomRows.line;
import static dev.tufa.bench.suite.RandomRows.nullAt;
import static dev.tufa.bench.suite.RandomRows.rows;
import static dev.tufa.bench.suite.RandomRows.scaled;
import static dev.tufa.bench.suite.RandomRows.scatter;
import static dev.tufa.bench.suite.RandomRows.zipf;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;

/**
 * What people do with data frames: grouping, joining, sorting, windows and updates on random rows, with keys of every
 * kind. Scale 1 is ten million rows. Large results are summed up, so that fetching them does not decide the race.
 */
public record DataFrames(BigDecimal scale) implements Suite {
    private static final String FACTS = """
            id INTEGER NOT NULL, few INTEGER NOT NULL, mid INTEGER NOT NULL, many INTEGER NOT NULL,
            sparse BIGINT NOT NULL, scattered BIGINT NOT NULL, hot INTEGER NOT NULL, tag VARCHAR NOT NULL,
            code VARCHAR NOT NULL, n INTEGER, x DOUBLE NOT NULL, y DOUBLE NOT NULL""";
    private static final String KEYS = """
            k INTEGER NOT NULL, sparse BIGINT NOT NULL, scattered BIGINT NOT NULL, code VARCHAR NOT NULL,
            high INTEGER NOT NULL, low INTEGER NOT NULL, parent INTEGER, w INTEGER NOT NULL""";
    private static final int SPARSENESS = 1_009;

    @Override
    public String name() {
        return "frames-sf" + scale.stripTrailingZeros().toPlainString();
    }

    @Override
    public List<Table> tables() {
        return List.of(
                new Table("facts", FACTS, "id", rows(scaled(10_000_000, scale), this::fact)),
                new Table("dims", KEYS, "k", rows(keys(), this::dimension)));
    }

    @Override
    public List<Query> queries(int variant) {
        List<Query> queries = new ArrayList<>(QueryScript.read("frames.sql", variant));
        queries.add(change("update-few", "UPDATE changed SET n = n + 1 WHERE few = " + (7 + variant)));
        queries.add(change("update-all", "UPDATE changed SET x = x * 2"));
        queries.add(change("delete", "DELETE FROM changed WHERE few < " + (30 + variant)));
        queries.add(change("merge", """
                MERGE INTO changed c USING (SELECT k * 3 AS id, w FROM dims) d ON c.id = d.id
                WHEN MATCHED THEN UPDATE SET n = d.w
                WHEN NOT MATCHED THEN INSERT VALUES (d.id, 0, 'new', d.w, 0.5)"""));
        return queries;
    }

    private Query change(String name, String sql) {
        List<String> before = List.of(
                "DROP TABLE IF EXISTS changed",
                "CREATE TABLE changed AS SELECT id, few, code, n, x FROM facts WHERE id < " + 2 * keys());
        String check = "SELECT count(*), sum(id), sum(n), sum(x), min(code) FROM changed";
        return new Query(name, sql, new Query.Effect(before, check, null));
    }

    private int keys() {
        return scaled(1_000_000, scale);
    }

    /** A tenth of the keys that facts refer to have no row. */
    private String fact(int index, SplittableRandom random) {
        int key = random.nextInt(keys() + keys() / 10);
        return line(
                index,
                random.nextInt(100),
                random.nextInt(10_000),
                key,
                (long) key * SPARSENESS,
                scatter(key),
                zipf(keys(), random),
                "tag" + random.nextInt(100),
                code(key),
                nullAt(5, random, random.nextInt(1_000)),
                random.nextInt(100_000_000) / 1e6,
                random.nextInt(1_000_000) / 1e3);
    }

    /** The rows come in no order. Their parents form one tree. */
    private String dimension(int index, SplittableRandom random) {
        int key = (int) (index * 1_000_003L % keys());
        return line(
                key,
                (long) key * SPARSENESS,
                scatter(key),
                code(key),
                key / 100,
                key % 100,
                key == 0 ? "" : random.nextInt(key),
                random.nextInt(1_000));
    }

    private static String code(int key) {
        return "item-" + Long.toHexString(scatter(key));
    }
}

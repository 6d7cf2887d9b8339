package dev.tufa.bench.suite;

import dev.tufa.bench.answer.Reading;
import dev.tufa.bench.engine.DuckDb;
import dev.tufa.bench.engine.Storage;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.sql.SQLException;
import java.util.List;

/**
 * One query for each blocking operator, over 5 million rows of 100 bytes for each unit of scale. Each row has a text of
 * 80 characters that no other has, and each answer depends on all of the operator's output.
 *
 * @param stored whether the rows are loaded into a table, or read from their Parquet file
 */
public record LargerThanMemory(BigDecimal scale, boolean stored) implements Suite {
    private static final long ROWS = 5_000_000;

    @Override
    public String name() {
        return (stored ? "memory-tables-sf" : "memory-sf") + scale.toPlainString();
    }

    @Override
    public List<Table> tables() {
        return List.of();
    }

    @Override
    public List<String> prepare(Path data, boolean keys) throws IOException, SQLException {
        Path file = Files.createDirectories(data.resolve("memory-sf" + scale.toPlainString()))
                .resolve("t.parquet");
        if (!Files.exists(file)) {
            Path partial = file.resolveSibling("partial.parquet");
            try (DuckDb writer =
                    DuckDb.open(Storage.MEMORY, Runtime.getRuntime().availableProcessors())) {
                // With its default row groups, DuckDB spends so much on page buffers that it can group nothing in 100
                // MB.
                writer.execute(
                        """
                        COPY (SELECT i AS id, (i * 7919 %% 1000)::INTEGER AS g, (hash(i) %% 1000000007)::DOUBLE / 8 AS v,
                                     md5('a' || i) || md5('b' || i) || lpad(i::VARCHAR, 16, '0') AS s
                              FROM range(%s) r(i)) TO %s (ROW_GROUP_SIZE 32768)""".formatted(scale.multiply(BigDecimal.valueOf(ROWS)).longValue(), quoted(partial)));
            }
            Files.move(partial, file, StandardCopyOption.ATOMIC_MOVE);
        }
        return List.of("CREATE %s t AS SELECT * FROM %s".formatted(stored ? "TABLE" : "VIEW", quoted(file)));
    }

    private static String quoted(Path file) {
        return "'" + file.toAbsolutePath().toString().replace("'", "''") + "'";
    }

    @Override
    public List<Query> queries(int variant) {
        return List.of(
                new Query("sort", "SELECT id, s FROM t ORDER BY s", null, Reading.ORDERED_DIGEST),
                new Query("self_join", "SELECT count(*), sum(a.id * b.g) FROM t a JOIN t b ON a.s = b.s"),
                new Query(
                        "group_by",
                        "SELECT count(*), sum(n * total * ascii(s))"
                                + " FROM (SELECT s, count(*) AS n, sum(g) AS total FROM t GROUP BY s) groups"),
                window("window_many", "PARTITION BY g ORDER BY s"),
                window("window_one", "ORDER BY s"),
                new Query("count_distinct", "SELECT count(DISTINCT s) FROM t"),
                new Query(
                        "string_agg",
                        "SELECT g, string_agg(s, ',' ORDER BY id) FROM t GROUP BY g",
                        null,
                        Reading.DIGEST),
                new Query("median", "SELECT percentile_disc(0.5) WITHIN GROUP (ORDER BY s), median(v) FROM t"));
    }

    private static Query window(String name, String over) {
        return new Query(
                name,
                "SELECT count(*), sum(place * (id % 1009)) FROM (SELECT id, row_number() OVER (" + over
                        + ") AS place FROM t) ranked");
    }
}

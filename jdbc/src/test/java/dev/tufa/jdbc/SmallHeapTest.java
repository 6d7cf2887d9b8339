package dev.tufa.jdbc;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Iterables;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Runs statements over more rows than the heap holds, in a JVM that dies of any OutOfMemoryError, caught or not, and
 * whose own temporary folder is missing.
 */
final class SmallHeapTest {
    private static final String DONE = "done";

    /** A statement, and its first value, {@link #DONE} or its SQLSTATE. FOLDER stands for a folder's path. */
    private record Step(String sql, String outcome) {}

    private static final List<Step> STEPS = List.of(
            new Step("CREATE TABLE digits AS SELECT d FROM generate_series(0, 9) t(d)", DONE),
            new Step("CREATE TABLE numbers AS SELECT n FROM generate_series(0, 999) t(n)", DONE),
            new Step(
                    "CREATE TABLE texts AS SELECT d::varchar || repeat('x', 20000) AS text FROM digits WHERE d < 8",
                    DONE),
            new Step("CREATE VIEW pages AS SELECT text || n::varchar AS body FROM texts, numbers", DONE),
            new Step(
                    "SELECT count(*) FROM (SELECT n * 7919 % 9000011 FROM generate_series(1::bigint, 9000000) t(n)"
                            + " GROUP BY 1)",
                    "9000000"),
            new Step("SELECT count(DISTINCT body) FROM pages", "8000"),
            new Step("SELECT count(*) FROM pages a JOIN pages b ON a.body = b.body", "8000"),
            new Step("SELECT count(body) FROM (SELECT body FROM pages ORDER BY body OFFSET 1)", "7999"),
            new Step("SELECT length(quantile_disc(body, 0.5)) FROM pages", "20004"),
            new Step("SELECT (10 * median(a.n + b.n))::integer FROM numbers a, numbers b, digits", "9990"),
            new Step(
                    "WITH RECURSIVE r(s) AS (SELECT * FROM pages UNION SELECT * FROM r) SELECT count(*) FROM r",
                    "8000"),
            new Step("SELECT length(string_agg(body, '')) FROM pages", "53200"),
            new Step("CREATE TEMPORARY TABLE kept AS SELECT * FROM pages", DONE),
            new Step("SELECT count(*) FROM kept WHERE body LIKE '%x7'", "8"),
            new Step("DROP TABLE kept", DONE),
            new Step("COPY (SELECT n, repeat(md5(n::varchar), 3200) AS s FROM numbers) TO 'FOLDER/long.parquet'", DONE),
            new Step("SELECT sum(length(s)) FROM 'FOLDER/long.parquet'", "102400000"),
            new Step(
                    "COPY (SELECT repeat('x', 3000000 + n) AS s FROM numbers WHERE n < 30) TO 'FOLDER/huge.parquet'",
                    DONE),
            new Step("SELECT count(*) FROM 'FOLDER/huge.parquet' WHERE s > repeat('x', 3000027)", "2"),
            // The sort brings the few long strings together.
            new Step(
                    "SELECT sum(length(s)) FROM (SELECT repeat('x', CASE WHEN n % 100 = 0 THEN 100000 + n ELSE 1 END)"
                            + " AS s FROM generate_series(1, 60000) t(n) ORDER BY length(s) OFFSET 1)",
                    String.valueOf(600 * 100_000 + 100 * (600 * 601 / 2) + 59_399)),
            new Step("SET temp_limit = '8MB'", DONE),
            new Step(
                    "WITH RECURSIVE r(n) AS (SELECT 1::bigint UNION SELECT 10 * n + d FROM r, digits)"
                            + " SELECT count(*) FROM r",
                    "53100"),
            new Step("SELECT count(*) FROM numbers", "1000"));

    /** The rows are off the heap, and the key's index does not fit on it. */
    private static final List<Step> OFF_HEAP_STEPS = List.of(
            new Step("CREATE TABLE keyed (k BIGINT PRIMARY KEY)", DONE),
            new Step("INSERT INTO keyed SELECT -n FROM generate_series(1, 7000000) t(n)", DONE),
            new Step("INSERT INTO keyed VALUES (-3500000)", "23505"));

    @Test
    void spillsOrRefusesWithoutFillingTheHeap(@TempDir Path folder) throws IOException, InterruptedException {
        Process child = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-Xmx128m",
                        "-XX:+UseG1GC",
                        "-Djava.io.tmpdir=" + folder.resolve("missing"),
                        "-XX:+ExitOnOutOfMemoryError",
                        "-cp",
                        System.getProperty("java.class.path"),
                        SmallHeapTest.class.getName(),
                        folder.toString())
                .redirectError(ProcessBuilder.Redirect.INHERIT)
                .start();
        if (!child.waitFor(2, TimeUnit.MINUTES)) {
            child.toHandle().destroyForcibly();
        }
        assertThat(child.inputReader().lines())
                .containsExactlyElementsOf(Iterables.transform(Iterables.concat(STEPS, OFF_HEAP_STEPS), Step::outcome));
        assertThat(child.waitFor()).isZero();
    }

    public static void main(String[] arguments) throws SQLException {
        Path folder = Path.of(arguments[0]);
        run("jdbc:tufa:" + folder.resolve("db"), STEPS, folder);
        run("jdbc:tufa:;memory_limit=2GB", OFF_HEAP_STEPS, folder);
    }

    private static void run(String url, List<Step> steps, Path folder) throws SQLException {
        try (Connection connection = DriverManager.getConnection(url + ";threads=2;temp_directory=" + folder);
                Statement statement = connection.createStatement()) {
            for (Step step : steps) {
                System.out.println(outcome(statement, step.sql().replace("FOLDER", folder.toString())));
            }
        }
    }

    private static String outcome(Statement statement, String sql) {
        try {
            if (!statement.execute(sql)) {
                return DONE;
            }
            ResultSet rows = statement.getResultSet();
            return rows.next() ? rows.getString(1) : "no rows";
        } catch (SQLException e) {
            return e.getSQLState();
        }
    }
}

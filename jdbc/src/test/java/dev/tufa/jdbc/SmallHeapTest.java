package dev.tufa.jdbc;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Runs queries over more rows than the heap holds, in a JVM that dies of any OutOfMemoryError, caught or not, and whose
 * own temporary folder is missing.
 */
final class SmallHeapTest {
    private static final List<String> QUERIES = List.of(
            "SELECT count(*) FROM (SELECT n * 7919 % 9000011 FROM generate_series(1::bigint, 9000000) t(n) GROUP BY 1)",
            "SELECT count(DISTINCT body) FROM pages",
            "SELECT count(*) FROM pages a JOIN pages b ON a.body = b.body",
            "SELECT count(body) FROM (SELECT body FROM pages ORDER BY body OFFSET 1)",
            "SELECT length(quantile_disc(body, 0.5)) FROM pages",
            "SELECT median(a.n + b.n) FROM numbers a, numbers b, digits",
            "CREATE TABLE kept AS SELECT * FROM pages",
            "WITH RECURSIVE r(n) AS (SELECT 1::bigint UNION SELECT 10 * n + d FROM r, digits) SELECT count(*) FROM r");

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
        assertThat(child.inputReader().lines())
                .containsExactly("9000000", "8000", "8000", "7999", "20004", "999.0", "53200", "53200", "53200");
        assertThat(child.waitFor()).isZero();
    }

    public static void main(String[] arguments) throws SQLException {
        try (Connection connection =
                        DriverManager.getConnection("jdbc:tufa:;threads=2;temp_directory=" + arguments[0]);
                Statement statement = connection.createStatement()) {
            statement.execute("CREATE TABLE digits (d INTEGER)");
            statement.execute("INSERT INTO digits VALUES (0), (1), (2), (3), (4), (5), (6), (7), (8), (9)");
            statement.execute("CREATE TABLE texts AS SELECT d::varchar || '" + "x".repeat(20_000)
                    + "' AS text FROM digits WHERE d < 8");
            statement.execute(
                    "CREATE TABLE numbers AS SELECT a.d + 10 * b.d + 100 * c.d AS n FROM digits a, digits b, digits c");
            statement.execute("CREATE VIEW pages AS SELECT text || n::varchar AS body FROM texts, numbers");
            for (String sql : QUERIES) {
                System.out.println(outcome(statement, sql));
            }
        }
        // The rows are off the heap, but the key's index is not.
        try (Connection connection = DriverManager.getConnection("jdbc:tufa:;memory_limit=2GB");
                Statement statement = connection.createStatement()) {
            statement.execute("CREATE TABLE keyed (k BIGINT PRIMARY KEY)");
            System.out.println(outcome(statement, "INSERT INTO keyed SELECT -n FROM generate_series(1, 7000000) t(n)"));
        }
    }

    private static String outcome(Statement statement, String sql) {
        try {
            if (!statement.execute(sql)) {
                return "stored";
            }
            ResultSet rows = statement.getResultSet();
            return rows.next() ? rows.getString(1) : "no rows";
        } catch (SQLException e) {
            return e.getSQLState();
        }
    }
}

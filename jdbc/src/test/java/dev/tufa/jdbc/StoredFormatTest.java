package dev.tufa.jdbc;

import static dev.tufa.jdbc.JdbcTestBase.assertFails;
import static dev.tufa.jdbc.JdbcTestBase.lines;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tufa.jdbc.api.TufaConnection;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A database with every type, encoding and kind of definition: as format 1 stored it, and as this version does. */
class StoredFormatTest {
    private static final Path FIXTURE = Path.of("src/test/resources/format-1");
    private static final String ATTACH =
            "ATTACH 'jdbc:h2:mem:format1;INIT=CREATE TABLE IF NOT EXISTS far AS SELECT 7 AS seven' AS other";

    record Point(int x) {}

    @Test
    void aDatabaseOfFormat1Opens(@TempDir Path folder) throws IOException, SQLException {
        try (Stream<Path> files = Files.list(FIXTURE.resolve("database"))) {
            for (Path file : files.toList()) {
                Files.copy(file, folder.resolve(file.getFileName()));
            }
        }
        checkBeforeAndAfterACheckpoint(folder);
    }

    @Test
    void theSameStatementsLastToday(@TempDir Path folder) throws IOException, SQLException {
        run(folder, Files.readString(FIXTURE.resolve("make.sql")));
        checkBeforeAndAfterACheckpoint(folder);
    }

    @Test
    void whatBelongsToAConnectionIsNotStored(@TempDir Path folder) throws SQLException {
        try (Connection connection = DriverManager.getConnection("jdbc:tufa:" + folder);
                Statement statement = connection.createStatement()) {
            connection.unwrap(TufaConnection.class).register("points", Point.class, List.of(new Point(1)));
            statement.execute("CREATE TEMP TABLE scratch AS SELECT n FROM range(100000) AS t(n)");
            statement.execute("CREATE VIEW of_scratch AS SELECT * FROM scratch, points; CHECKPOINT");
            assertThat(folder).isDirectoryNotContaining("glob:**/data-*");
        }
        try (Connection connection = DriverManager.getConnection("jdbc:tufa:" + folder)) {
            assertThat(lines(connection.getMetaData().getTables(null, "p%", "%", null)))
                    .isEmpty();
        }
    }

    private static void run(Path folder, String sql) throws SQLException {
        try (Connection connection = DriverManager.getConnection("jdbc:tufa:" + folder);
                Statement statement = connection.createStatement()) {
            statement.execute(sql);
        }
    }

    private static void checkBeforeAndAfterACheckpoint(Path folder) throws SQLException {
        check(folder);
        run(folder, "CHECKPOINT");
        check(folder);
    }

    private static void check(Path folder) throws SQLException {
        try (Connection connection = DriverManager.getConnection("jdbc:tufa:" + folder + ";time_zone=UTC");
                Statement statement = connection.createStatement()) {
            checkRows(statement);
            checkWidths(statement);
            checkTypes(statement);
            checkViews(statement);
            checkConstraints(statement);
        }
    }

    private static void expect(Statement statement, String query, String... rows) throws SQLException {
        assertThat(lines(statement.executeQuery(query))).as(query).containsExactly(rows);
    }

    private static void checkRows(Statement statement) throws SQLException {
        expect(statement, "SELECT sum(amt) FROM sales", "35");
        expect(
                statement,
                "SELECT * FROM sales",
                "1 N 10 2024-01-05",
                "2 N 20 2024-04-05",
                "3 S 5 2024-02-05",
                "4 S null 2024-05-05");
        expect(statement, "SELECT count(*), count(DISTINCT n), max(n) FROM packed WHERE n % 4 < 3", "3000 3000 3998");
        expect(statement, """
                SELECT n, small FROM packed
                WHERE n % 4 = 3 OR small <> n * 7 % 5 OR constant <> 42 OR eighth * 8 <> n
                    OR kind IS DISTINCT FROM CASE WHEN n % 9 > 0 THEN 'kind ' || n % 3 END
                    OR sentence <> 'the parcel number ' || n || ' was delivered to the depot'""", "2000 100");
        expect(statement, "SELECT count(*) FROM later.numbers WHERE n BETWEEN 100 AND 199", "100");
        assertFails("42P01", () -> statement.execute("SELECT * FROM dropped"));
    }

    private static void checkWidths(Statement statement) throws SQLException {
        expect(statement, """
                SELECT count(*), sum(n) FROM short_run
                WHERE two = n * 1000 AND four = n * -100000 AND eight = n * 10000000000""", "20 190");
        expect(statement, """
                SELECT count(*), sum(n) FROM long_run
                WHERE bits12 = n * n % 4001 AND bits32 = bits12 * 1000003 AND bits62 = bits12 * -1000000000000037""", "593 177571");
        expect(statement, "SELECT f FROM specials", "NaN", "Infinity", "-Infinity", "-0");
    }

    private static void checkTypes(Statement statement) throws SQLException {
        String from = " FROM \"Größe\".every_type WHERE b";
        expect(
                statement,
                "SELECT b, t, s, i, l, r, f, n, w" + from,
                "true -128 32767 -2147483647 9223372036854775807 1.5 -0.1 1234567.89"
                        + " -1234567890123456789012345678901234.5678");
        expect(
                statement,
                "SELECT v, y::text, u, a::text, m::text, o.x, o.y[2]" + from,
                "李雷 😀 \\x00ff 123e4567-e89b-12d3-a456-426614174000 {1,NULL} {k=7} 1 b");
        expect(
                statement,
                "SELECT concat_ws(', ', d::text, ts::text, tz::text, tm::text, iv::text, im::text)" + from,
                "0001-01-01, 2024-02-29 23:59:59.123, 2024-03-09 17:00:00.000001+00, 24:00:00, 1 mon 2 days 03:04:05,"
                        + " 1 year 2 mons");
        expect(statement, "SELECT *" + from + " IS NULL", "null ".repeat(21).strip());
    }

    private static void checkViews(Statement statement) throws SQLException {
        expect(statement, "SELECT which, amount FROM northern", "1 10", "2 20");
        expect(statement, "SELECT total FROM later.total", "199990000");
        expect(statement, "SELECT * FROM from_file", "1 south");
        statement.execute(ATTACH);
        expect(statement, "SELECT seven FROM from_attached", "7");
        assertFails("2BP01", () -> statement.execute("DROP TABLE later.numbers"));
    }

    private static void checkConstraints(Statement statement) throws SQLException {
        assertFails("23505", () -> statement.execute("INSERT INTO sales (id) VALUES (2)"));
        assertFails("23505", () -> statement.execute("INSERT INTO sales (id, d) VALUES (5, '2024-01-05')"));
        assertFails("23514", () -> statement.execute("INSERT INTO sales (id, amt) VALUES (5, 0)"));
        assertFails("23502", () -> statement.execute("INSERT INTO sales (id, region) VALUES (5, NULL)"));
        assertFails("22001", () -> statement.execute("INSERT INTO sales (id, region) VALUES (5, 'north-east')"));
        statement.execute("BEGIN; DROP INDEX by_region; DROP INDEX by_day");
        expect(statement, "INSERT INTO sales (id, d) VALUES (5, '2024-01-05') RETURNING region", "W");
        expect(
                statement,
                "INSERT INTO \"Größe\".every_type (ts, im) VALUES ('2024-01-01 00:00:00.1239', '1 month 2 days')"
                        + " RETURNING ts::text, im::text",
                "2024-01-01 00:00:00.124 1 mon");
        assertThat(assertFails("23505", () -> statement.execute("INSERT INTO sales (id, d) VALUES (6, '2024-01-05')"))
                        .getMessage())
                .contains("one_a_day");
        statement.execute("ROLLBACK");
    }
}

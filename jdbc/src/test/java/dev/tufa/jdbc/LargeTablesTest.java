package dev.tufa.jdbc;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tufa.exec.column.Backend;
import dev.tufa.exec.column.MaterializedBatch;
import dev.tufa.jdbc.api.BatchStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Tables and keys that are several times larger than {@code memory_limit}. */
class LargeTablesTest extends JavaApiTestBase {
    private static final long ROWS = 200_000;
    private static final long LIMIT = 4 << 20;
    private static final String LOAD =
            "CREATE TABLE t AS SELECT n, 'kind' || n % 7 AS kind, lpad(n::varchar, 80, 'xy') AS s"
                    + " FROM generate_series(1::bigint, 200000) g (n)";

    @TempDir
    private Path temp;

    private void open(String backend) throws SQLException {
        reconnect("threads=2;memory_limit=" + LIMIT + ";backend=" + backend + ";temp_directory=" + temp);
    }

    private static long number(Statement on, String sql) throws SQLException {
        try (ResultSet rows = on.executeQuery(sql)) {
            assertThat(rows.next()).isTrue();
            return rows.getLong(1);
        }
    }

    private long number(String sql) throws SQLException {
        return number(statement, sql);
    }

    @ParameterizedTest
    @ValueSource(strings = {"heap", "arrow"})
    void rowsMoveToTheTemporaryDirectoryAndGiveItsSpaceBack(String backend) throws SQLException {
        open(backend);
        statement.execute(LOAD);
        assertThat(temp).isNotEmptyDirectory();
        assertThat(tufa().backend().allocatedBytes()).isLessThan(LIMIT);
        assertThat(number("SELECT sum(n) FROM t WHERE s = lpad(n::varchar, 80, 'xy') AND kind = 'kind' || n % 7"))
                .isEqualTo(ROWS * (ROWS + 1) / 2);
        assertThat(number("SELECT n FROM t ORDER BY -n, s LIMIT 1")).isEqualTo(ROWS);

        statement.execute("ALTER TABLE t ADD COLUMN three INT DEFAULT 3");
        assertThat(statement.executeUpdate("DELETE FROM t WHERE n % 4 <> 0")).isEqualTo(150_000);
        assertThat(statement.executeUpdate("UPDATE t SET three = 5 WHERE n % 8 = 0"))
                .isEqualTo(25_000);
        assertThat(number("SELECT sum(three) FROM t WHERE s = lpad(n::varchar, 80, 'xy')"))
                .isEqualTo(25_000 * 8);

        statement.execute("DROP TABLE t");
        assertThat(temp).isEmptyDirectory();
        assertThat(tufa().backend().allocatedBytes()).isZero();
    }

    @Test
    void anOpenResultKeepsItsRowsWhileOthersEvictAndDropThem() throws SQLException {
        open("arrow");
        statement.execute(LOAD);
        try (Statement slow = connection.createStatement();
                ResultSet rows = slow.executeQuery("SELECT n, s FROM t")) {
            for (long n = 1; n <= ROWS; n++) {
                assertThat(rows.next()
                                && rows.getLong(1) == n
                                && rows.getString(2).endsWith(Long.toString(n)))
                        .isTrue();
                if (n == 10) {
                    assertThat(number("SELECT count(DISTINCT s) FROM t")).isEqualTo(ROWS);
                    statement.execute("DROP TABLE t");
                }
            }
        }
        assertThat(temp).isEmptyDirectory();
    }

    @Test
    void scansInSeveralThreadsEvictEachOthersChunks() throws SQLException {
        reconnect("threads=2;memory_limit=8MB;backend=arrow;temp_directory=" + temp);
        statement.execute(LOAD);
        IntStream.range(0, 12).parallel().forEach(task -> {
            try (Statement own = connection.createStatement()) {
                assertThat(number(own, "SELECT count(*) FROM t WHERE right(s, 1) = '" + task % 10 + "'"))
                        .isEqualTo(ROWS / 10);
            } catch (SQLException e) {
                throw new AssertionError(e);
            }
        });
    }

    @Test
    void manyWritersMakeShorterSegmentsRatherThanFail() throws SQLException {
        reconnect(
                "threads=24;internal.batch_rows=50;internal.segment_rows=3000;memory_limit=8MB;temp_directory=" + temp);
        statement.execute(LOAD);
        statement.execute("CREATE TABLE copy AS SELECT * FROM t");
        assertThat(number("SELECT sum(n) FROM copy WHERE s = lpad(n::varchar, 80, 'xy')"))
                .isEqualTo(ROWS * (ROWS + 1) / 2);
    }

    @Test
    void keysAreEnforcedWithoutRoomForTheirIndexes() throws SQLException {
        open("heap");
        statement.execute("CREATE TABLE k (a BIGINT PRIMARY KEY, b VARCHAR UNIQUE)");
        // 300,007 is prime, so the values of a are a permutation of 1 to 300,006.
        statement.execute(
                "INSERT INTO k SELECT n * 7919 % 300007, 'b' || n FROM generate_series(1::bigint, 300006) g (n)");
        assertFails("23505", () -> statement.execute("INSERT INTO k VALUES (299999, 'new')"));
        assertFails("23505", () -> statement.execute("INSERT INTO k VALUES (0, 'b17')"));
        assertFails(
                "23505",
                () -> statement.execute(
                        "INSERT INTO k SELECT -1 - n % 299999, NULL FROM generate_series(1, 300000) g (n)"));
        assertThat(statement.executeUpdate("INSERT INTO k VALUES (0, NULL), (-1, NULL)"))
                .isEqualTo(2);

        // The second row repeats only a row that is left out, so it goes in.
        assertThat(
                        statement.executeUpdate(
                                "INSERT INTO k VALUES (5, 'c'), (-2, 'c'), (-3, 'c'), (-2, 'd'), (-3, 'd') ON CONFLICT DO NOTHING"))
                .isEqualTo(2);
        assertThat(statement.executeUpdate("INSERT INTO k SELECT 300000 + n % 150000, NULL"
                        + " FROM generate_series(1, 300000) g (n) ON CONFLICT DO NOTHING"))
                .isEqualTo(150_000 - 7);

        connection.setAutoCommit(false);
        statement.execute("INSERT INTO k VALUES (-9, 'e')");
        connection.commit();
        assertFails("23505", () -> statement.execute("INSERT INTO k VALUES (-10, 'e')"));
    }

    @Test
    void idleIndexesGiveWayToEachOther() throws SQLException {
        open("heap");
        for (int table = 0; table < 6; table++) {
            statement.execute("CREATE TABLE k" + table + " (a INT PRIMARY KEY)");
            statement.execute("INSERT INTO k" + table + " SELECT -n FROM generate_series(1, 90000) g (n)");
        }
        for (int table = 0; table < 6; table++) {
            String insert = "INSERT INTO k" + table + " VALUES (-77)";
            assertFails("23505", () -> statement.execute(insert));
        }
    }

    @Test
    void aTemporaryDirectoryThatCannotBeWrittenFailsOnlyTheLoad() throws SQLException, IOException {
        temp = Files.createFile(temp.resolve("file"));
        open("heap");
        statement.execute("CREATE TABLE small AS SELECT 42 AS n");
        assertThat(assertFails("58030", () -> statement.execute(LOAD)).getMessage())
                .contains(temp.toString(), "temp_directory");
        assertThat(number("SELECT n FROM small")).isEqualTo(42);
    }

    @Test
    void tablesAndQueriesStopAtTheLimitOfTemporaryFiles() throws SQLException {
        open("heap");
        String sort = "SELECT count(s) FROM (SELECT md5(n::varchar) AS s FROM generate_series(1, 200000) g (n)"
                + " ORDER BY s OFFSET 1)";
        statement.execute("SET temp_limit = '64KB'");
        assertThat(assertFails("53100", () -> number(sort)).getMessage()).contains("temp_limit");
        assertFails("53100", () -> statement.execute(LOAD));
        statement.execute("RESET temp_limit");
        assertThat(number(sort)).isEqualTo(199_999);
    }

    @Test
    void offHeapBatchesThatTheApplicationKeepsCountTowardsTheLimit() throws SQLException {
        open("arrow");
        statement.execute(LOAD);
        Backend backend = tufa().backend();
        List<MaterializedBatch> kept = new ArrayList<>();
        assertFails("53200", () -> {
            try (BatchStream batches = tufa().query("SELECT * FROM t")) {
                for (MaterializedBatch batch = batches.next(); batch != null; batch = batches.next()) {
                    kept.add(batch);
                }
            }
        });
        assertThat(backend.allocatedBytes()).isLessThanOrEqualTo(LIMIT);
        kept.forEach(MaterializedBatch::close);
        assertThat(number("SELECT count(s) FROM t")).isEqualTo(ROWS);
    }
}

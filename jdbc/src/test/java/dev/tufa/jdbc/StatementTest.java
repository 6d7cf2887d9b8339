package dev.tufa.jdbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.tufa.exec.column.Backend;
import dev.tufa.jdbc.api.TufaConnection;
import java.sql.BatchUpdateException;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.SQLTimeoutException;
import java.sql.Statement;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(60)
class StatementTest extends JdbcTestBase {
    private static final String ENDLESS =
            "SELECT count(*) FROM numbers a, numbers b, numbers c WHERE (a.n + b.n + c.n) % 7 = 3";

    @Test
    void aChainOfViewsThatCannotBeSharedIsRefused() throws SQLException {
        int views = 30;
        for (int i = 0; i <= views; i++) {
            statement.execute("CREATE VIEW v%d AS SELECT random() AS n".formatted(i));
        }
        for (int i = views; i > 0; i--) {
            statement.execute("CREATE OR REPLACE VIEW v%d AS SELECT a.n FROM v%d a, v%2$d b".formatted(i, i - 1));
        }
        assertFails("54001", () -> statement.executeQuery("SELECT * FROM v" + views));
    }

    @Test
    void reportsEitherRowsOrACount() throws SQLException {
        assertThat(statement.executeUpdate("CREATE TABLE t (a INTEGER)")).isZero();
        assertThat(statement.execute("INSERT INTO t VALUES (1), (2)")).isFalse();
        assertThat(statement.getUpdateCount()).isEqualTo(2);
        assertThat(statement.getResultSet()).isNull();

        assertThat(statement.execute("SELECT a FROM t;")).isTrue();
        assertThat(statement.getUpdateCount()).isEqualTo(-1);
        ResultSet rows = statement.getResultSet();
        assertThat(statement.getMoreResults()).isFalse();
        assertThat(rows.isClosed()).isTrue();
        assertThat(statement.getResultSet()).isNull();
    }

    @Test
    void wrongKindOfExecuteChangesNothing() throws SQLException {
        statement.execute("CREATE TABLE t (a INTEGER)");
        assertFails("07005", () -> statement.executeQuery("INSERT INTO t VALUES (1)"));
        assertFails("07005", () -> statement.executeQuery("WITH v AS (SELECT 1) SELECT 2; INSERT INTO t VALUES (1)"));
        assertFails("07003", () -> statement.executeUpdate("SELECT 1"));
        String returning = "INSERT INTO t VALUES (1) RETURNING a";
        assertFails("07003", () -> statement.executeUpdate(returning));
        assertFails("07003", () -> statement.executeUpdate("INSERT INTO t VALUES (1); SELECT 1"));
        for (int entries : new int[] {1, 2, 5}) {
            for (int entry = 0; entry < entries; entry++) {
                statement.addBatch(returning);
            }
            assertThat(((BatchUpdateException) assertFails("07003", statement::executeBatch)).getUpdateCounts())
                    .isEmpty();
        }
        assertThat(row("SELECT count(*) FROM t").getInt(1)).isZero();
    }

    @Test
    void survivesItsFailures() throws SQLException {
        assertFails("42601", () -> statement.executeQuery("SELEC 1"));
        assertFails("42703", () -> statement.executeQuery("SELECT missing"));
        assertFails("22012", () -> statement.executeQuery("SELECT 1 / 0"));
        assertThat(row("SELECT 1").getInt(1)).isEqualTo(1);
    }

    @Test
    void failureInMidResultComesFromNextAndIsNotForgotten() throws SQLException {
        statement.execute("SET threads = 1");
        createNumbers();
        statement.execute("CREATE TABLE sorted AS SELECT n FROM numbers ORDER BY n");
        ResultSet rows = row("SELECT 1 / (99999 - n) FROM sorted");
        assertFails("22012", () -> {
            while (rows.next()) {
                assertThat(rows.getInt(1)).isBetween(0, 1);
            }
        });
        assertFails("22012", rows::next);
    }

    @Test
    void maxRowsStopsAResultThatHasNoPracticalEnd() throws SQLException {
        createNumbers();
        statement.setMaxRows(5000);
        assertThat(lines(statement.executeQuery("SELECT a.n FROM numbers a, numbers b")))
                .hasSize(5000);
        assertThat(statement.executeUpdate("INSERT INTO digits SELECT n FROM numbers"))
                .isEqualTo(100_000);
    }

    @Test
    void openResultKeepsItsSnapshotWhileOtherStatementsRun() throws SQLException {
        createNumbers();
        ResultSet rows = row("SELECT n FROM numbers");
        try (Statement other = connection.createStatement()) {
            assertThat(first(other.executeQuery("SELECT max(n) FROM numbers")).getInt(1))
                    .isEqualTo(99_999);
            other.execute("DROP TABLE numbers");
        }
        assertThat(lines(rows)).hasSize(99_999);
    }

    @Test
    void timeoutStopsAQuery() throws SQLException {
        createNumbers();
        statement.setQueryTimeout(1);
        assertThat((Throwable) assertFails("57014", () -> statement.executeQuery(ENDLESS)))
                .isInstanceOf(SQLTimeoutException.class);
        statement.setQueryTimeout(0);
        assertThat(row("SELECT 1").getInt(1)).isEqualTo(1);
    }

    @Test
    void slowReaderDoesNotTimeOut() throws Exception {
        createNumbers();
        statement.setQueryTimeout(2);
        ResultSet rows = row("SELECT d FROM digits");
        Thread.sleep(2100);
        assertThat(lines(rows)).hasSize(9);
    }

    @ParameterizedTest
    @ValueSource(strings = {"cancel", "interrupt", "close"})
    void anotherThreadStopsAQuery(String how) throws Exception {
        createNumbers();
        FutureTask<ResultSet> query = new FutureTask<>(() -> statement.executeQuery(ENDLESS));
        Thread thread = new Thread(query);
        thread.start();
        while (connection.unwrap(TufaConnection.class).reservedBytes() == 0 && !query.isDone()) {
            Thread.sleep(5);
        }
        switch (how) {
            case "cancel" -> statement.cancel();
            case "interrupt" -> thread.interrupt();
            default -> statement.close();
        }
        Throwable failure =
                catchThrowableOfType(ExecutionException.class, query::get).getCause();
        assertThat(((SQLException) failure).getSQLState()).isEqualTo("57014");
        assertThat(lines(connection.createStatement().executeQuery("SELECT count(*) FROM digits")))
                .containsExactly("10");
    }

    @Test
    void cancelStopsAnOpenResultButNotTheNextQuery() throws SQLException {
        createNumbers();
        ResultSet rows = row("SELECT n FROM numbers");
        statement.cancel();
        assertFails("57014", () -> lines(rows));
        assertThat(row("SELECT 1").getInt(1)).isEqualTo(1);
    }

    @Test
    void closingTheConnectionUnderAReaderReturnsAllMemory() throws Exception {
        for (int round = 0; round < 10; round++) {
            connection.close();
            connection = DriverManager.getConnection("jdbc:tufa:;backend=arrow");
            statement = connection.createStatement();
            createNumbers();
            Backend backend = connection.unwrap(TufaConnection.class).backend();
            FutureTask<List<String>> reader =
                    new FutureTask<>(() -> lines(statement.executeQuery("SELECT a.n FROM numbers a, numbers b")));
            new Thread(reader).start();
            Thread.sleep(round * 3L);
            if (round % 2 == 1) {
                statement.cancel();
            }
            connection.close();
            Throwable failure =
                    catchThrowableOfType(ExecutionException.class, reader::get).getCause();
            assertThat(((SQLException) failure).getSQLState()).isIn("57014", "24000", "55000", "08003");
            assertThat(backend.allocatedBytes()).isZero();
        }
    }

    @Test
    void batchStopsAtItsFirstFailure() throws SQLException {
        statement.addBatch("CREATE TABLE t (a INTEGER PRIMARY KEY)");
        statement.addBatch("INSERT INTO t VALUES (1), (2)");
        statement.addBatch("INSERT INTO t VALUES (2)");
        statement.addBatch("INSERT INTO t VALUES (3)");
        BatchUpdateException failure = (BatchUpdateException) assertFails("23505", statement::executeBatch);
        assertThat(failure.getUpdateCounts()).containsExactly(0, 2);
        assertThat(statement.executeBatch()).isEmpty();
        assertThat(row("SELECT count(*) FROM t").getInt(1)).isEqualTo(2);
    }

    @Test
    void closeOnCompletionWaitsForTheUserToCloseAResult() throws SQLException {
        statement.closeOnCompletion();
        ResultSet earlier = row("SELECT 1");
        ResultSet later = row("SELECT 2");
        earlier.close();
        assertThat(statement.isClosed()).isFalse();
        later.close();
        assertFails("55000", () -> statement.executeQuery("SELECT 3"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            SELECT 1 / 0                  | 22012 | java.sql.SQLDataException
            INSERT INTO t VALUES (1), (1) | 23505 | java.sql.SQLIntegrityConstraintViolationException
            SELECT b FROM t               | 42703 | java.sql.SQLSyntaxErrorException
            SELECT 1 INTO u               | 0A000 | java.sql.SQLFeatureNotSupportedException
            RELEASE SAVEPOINT s           | 25P01 | java.sql.SQLException
            """)
    void failureHasTheClassOfItsState(String sql, String state, Class<?> type) throws SQLException {
        statement.execute("CREATE TABLE t (a INTEGER PRIMARY KEY)");
        assertThat((Throwable) assertFails(state, () -> statement.execute(sql))).isExactlyInstanceOf(type);
    }
}

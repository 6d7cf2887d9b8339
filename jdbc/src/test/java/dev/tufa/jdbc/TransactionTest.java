package dev.tufa.jdbc;

import static dev.tufa.jdbc.JdbcTestBase.assertFails;
import static dev.tufa.jdbc.JdbcTestBase.lines;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tufa.exec.column.Backend;
import dev.tufa.jdbc.api.Appender;
import dev.tufa.jdbc.api.TufaConnection;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.SQLTransactionRollbackException;
import java.sql.Savepoint;
import java.sql.Statement;
import java.util.List;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Transactions as JDBC and the Java API drive them. What SQL alone can show is in the scripts. */
class TransactionTest {
    private static final String URL = "jdbc:tufa:mem:transactions;backend=arrow";

    private Connection connection;
    private Connection other;

    record Point(int id) {}

    @BeforeEach
    void connect() throws SQLException {
        connection = DriverManager.getConnection(URL);
        other = DriverManager.getConnection(URL);
        run(other, "CREATE TABLE t (id INTEGER PRIMARY KEY)");
        connection.setAutoCommit(false);
    }

    @AfterEach
    void leavesNothingAllocated() throws SQLException {
        Backend backend = other.unwrap(TufaConnection.class).backend();
        connection.close();
        other.close();
        assertThat(backend.allocatedBytes()).isZero();
    }

    private static void run(Connection on, String sql) throws SQLException {
        try (Statement statement = on.createStatement()) {
            statement.execute(sql);
        }
    }

    private static List<String> query(Connection on, String sql) throws SQLException {
        try (Statement statement = on.createStatement()) {
            return lines(statement.executeQuery(sql));
        }
    }

    private List<String> committed() throws SQLException {
        return query(other, "SELECT id FROM t ORDER BY id");
    }

    @Test
    void eachEndOfATransactionBeginsTheNext() throws SQLException {
        run(connection, "INSERT INTO t VALUES (1)");
        assertThat(committed()).isEmpty();
        connection.commit();
        run(connection, "INSERT INTO t VALUES (2)");
        connection.rollback();
        run(connection, "INSERT INTO t VALUES (3)");
        connection.setAutoCommit(false);
        assertThat(committed()).containsExactly("1");
        connection.setAutoCommit(true);
        assertThat(committed()).containsExactly("1", "3");
    }

    @Test
    void aStatementThatIsSkippedTakesTheSnapshot() throws SQLException {
        run(connection, "CREATE TABLE IF NOT EXISTS t AS SELECT 1 AS id");
        run(other, "DROP TABLE t");
        assertThat(query(connection, "SELECT count(*) FROM t")).containsExactly("0");
    }

    @Test
    void autoCommitHasNoTransactionToEndUntilBegin() throws SQLException {
        assertFails("25P01", other::commit);
        assertFails("25P01", other::rollback);
        assertFails("25P01", other::setSavepoint);
        run(other, "BEGIN; INSERT INTO t VALUES (1)");
        other.rollback();
        assertThat(other.getAutoCommit()).isTrue();
        assertThat(committed()).isEmpty();
    }

    @Test
    void conflictRollsBack() throws SQLException {
        run(connection, "INSERT INTO t VALUES (1), (2)");
        run(other, "INSERT INTO t VALUES (2)");
        assertThat((Throwable) assertFails("40001", connection::commit))
                .isInstanceOf(SQLTransactionRollbackException.class);
        assertThat(query(connection, "SELECT id FROM t")).containsExactly("2");
    }

    @Test
    void savepointsLastUntilTheyAreReleasedOrPassed() throws SQLException {
        Savepoint first = connection.setSavepoint();
        run(connection, "INSERT INTO t VALUES (1)");
        Savepoint second = connection.setSavepoint("second");
        assertThat(second.getSavepointName()).isEqualTo("second");
        assertThat(first.getSavepointId()).isPositive();
        assertFails("3B001", first::getSavepointName);
        assertFails("3B001", () -> other.rollback(first));
        connection.rollback(first);
        assertFails("3B001", () -> connection.rollback(second));
        run(connection, "INSERT INTO t VALUES (2)");
        connection.releaseSavepoint(first);
        assertFails("3B001", () -> connection.rollback(first));
        connection.commit();
        assertThat(committed()).containsExactly("2");
    }

    @Test
    void isolationIsNeverLessThanWasAskedFor() throws SQLException {
        connection.setTransactionIsolation(Connection.TRANSACTION_READ_COMMITTED);
        assertFails("0A000", () -> connection.setTransactionIsolation(Connection.TRANSACTION_SERIALIZABLE));
        assertFails("22023", () -> connection.setTransactionIsolation(Connection.TRANSACTION_NONE));
        assertThat(connection.getTransactionIsolation()).isEqualTo(Connection.TRANSACTION_REPEATABLE_READ);
    }

    @Test
    void preparingTakesNoSnapshot() throws SQLException {
        connection.prepareStatement("SELECT id FROM t").close();
        run(other, "INSERT INTO t VALUES (1)");
        assertThat(query(connection, "SELECT id FROM t")).containsExactly("1");
    }

    @Test
    void resultsOutlastTheirTransaction() throws SQLException {
        for (String end : List.of("ROLLBACK", "COMMIT")) {
            run(connection, "INSERT INTO t SELECT * FROM generate_series(1, 200000)");
            try (Statement statement = connection.createStatement()) {
                ResultSet rows = statement.executeQuery("SELECT id FROM t");
                run(connection, end);
                run(other, "TRUNCATE t");
                assertThat(lines(rows)).hasSize(200_000).endsWith("200000");
            }
        }
    }

    @Test
    void closingRollsBack() throws SQLException {
        run(connection, "INSERT INTO t VALUES (1); SAVEPOINT s; CREATE TEMPORARY TABLE u AS SELECT 1 AS a");
        connection.close();
        assertThat(committed()).isEmpty();
    }

    @Test
    void anotherConnectionsTemporaryViewMayGoMeanwhile() throws SQLException {
        try (Connection third = DriverManager.getConnection(URL)) {
            run(third, "CREATE TEMPORARY VIEW v AS SELECT id FROM t");
            run(connection, "ALTER TABLE t RENAME TO u");
        }
        connection.commit();
        assertThat(query(other, "SELECT id FROM u")).isEmpty();
    }

    @Test
    void appendedRowsArePartOfTheTransaction() throws SQLException {
        try (Appender appender = connection.unwrap(TufaConnection.class).appender("t")) {
            appender.addRow(1);
            appender.commit();
            connection.rollback();
            appender.addRow(2);
            appender.commit();
        }
        assertThat(committed()).isEmpty();
        connection.commit();
        assertThat(committed()).containsExactly("2");
    }

    @Test
    void registeringJoinsATransactionButBeginsNone() throws SQLException {
        TufaConnection tufa = connection.unwrap(TufaConnection.class);
        tufa.register("points", Point.class, List.of(new Point(1)));
        assertThat(query(connection, "SELECT id FROM points")).containsExactly("1");
        tufa.register("points", Point.class, List.of(new Point(2)));
        assertThat(query(connection, "SELECT id FROM points")).containsExactly("2");
        connection.rollback();
        assertThat(query(connection, "SELECT id FROM points")).containsExactly("1");
        tufa.register("points", Point.class, List.of(new Point(3)));
        connection.commit();
        assertThat(query(connection, "SELECT id FROM points")).containsExactly("3");
    }

    @Test
    void transactionMayBeLargerThanMemory(@TempDir Path folder) throws SQLException {
        for (String place : List.of("mem:large", folder.toString())) {
            String url = "jdbc:tufa:" + place + ";memory_limit=16MB;threads=2";
            try (Connection loading = DriverManager.getConnection(url);
                    Connection beside = DriverManager.getConnection(url)) {
                run(loading, "CREATE TABLE wide (n BIGINT PRIMARY KEY, r DOUBLE, s DOUBLE); BEGIN");
                run(loading, "INSERT INTO wide SELECT i, random(), random() FROM generate_series(1, 1500000) AS g(i)");
                run(beside, "INSERT INTO wide VALUES (0, 0, 0); CHECKPOINT");
                run(loading, "DELETE FROM wide WHERE n % 3 = 0; COMMIT");
                assertThat(query(beside, "SELECT count(r + s), sum(n) FROM wide"))
                        .containsExactly("1000001 750000000000");
            }
        }
    }

    @Test
    void concurrentTransfersKeepTheTotalAndAllCount() throws Exception {
        run(other, "CREATE TABLE accounts (id INTEGER PRIMARY KEY, balance INTEGER)");
        run(other, "INSERT INTO accounts SELECT i, 100 FROM generate_series(0, 7) AS g(i)");
        List<Callable<Boolean>> workers = IntStream.range(0, 4)
                .<Callable<Boolean>>mapToObj(worker -> () -> transfer(worker))
                .toList();
        ExecutorService threads = Executors.newCachedThreadPool();
        for (Future<Boolean> worker : threads.invokeAll(workers)) {
            assertThat(worker.get()).isTrue();
        }
        threads.shutdown();
        assertThat(query(other, "SELECT sum(balance), count(*) FROM accounts")).containsExactly("800 8");
        assertThat(query(other, "SELECT count(DISTINCT id), count(*) FROM t")).containsExactly("200 200");
    }

    /** Commits 50 transfers, and returns whether every snapshot showed the right total. */
    private static boolean transfer(int worker) throws SQLException {
        Random random = new Random(worker);
        boolean balanced = true;
        try (Connection own = DriverManager.getConnection(URL)) {
            own.setAutoCommit(false);
            for (int done = 0; done < 50; ) {
                run(own, "UPDATE accounts SET balance = balance - 5 WHERE id = " + random.nextInt(8));
                run(own, "INSERT INTO t VALUES (" + (worker * 50 + done) + ")");
                run(own, "UPDATE accounts SET balance = balance + 5 WHERE id = " + random.nextInt(8));
                balanced &= query(own, "SELECT sum(balance) FROM accounts").equals(List.of("800"));
                try {
                    own.commit();
                    done++;
                } catch (SQLTransactionRollbackException e) {
                    assertThat(e.getMessage()).contains("accounts");
                }
            }
        }
        return balanced;
    }
}

package dev.tufa.spark;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.tufa.jdbc.api.ScalarFunction;
import dev.tufa.jdbc.api.TufaConnection;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.apache.spark.SparkContext;
import org.apache.spark.SparkExecutorInfo;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What SQL alone cannot show of a statement on the cluster. The view {@code n} has the numbers from 1 in a file. */
class JobsIT {
    private static final long ROWS = 200_000;
    private static final long SUM = ROWS * (ROWS + 1) / 2;

    /** It has 40 billion pairs to test. */
    private static final String ENDLESS = "SELECT count(*) FROM n a, n b WHERE (a.i * b.i) % 1000003 = a.i + b.i";

    @TempDir
    Path folder;

    private SparkContext spark;
    private Connection connection;
    private Statement statement;

    @BeforeEach
    void connect() throws Exception {
        spark = LocalCluster.start();
        connection = LocalCluster.connect("", "internal.cluster_task_bytes=128KB;internal.cluster_small_bytes=1KB");
        statement = connection.createStatement();
        statement.execute(
                "COPY (SELECT CAST(i AS BIGINT) AS i, 'row ' || i AS s FROM generate_series(1, %d) AS g(i)) TO '%s/n.parquet' (ROW_GROUP_SIZE 8192)"
                        .formatted(ROWS, folder));
        statement.execute("CREATE VIEW n AS SELECT * FROM '%s/n.parquet'".formatted(folder));
    }

    @AfterEach
    void nothingIsLeftInTheCluster() throws SQLException {
        connection.close();
        LocalCluster.await("jobs to end", () -> spark.statusTracker().getActiveJobIds().length == 0);
        LocalCluster.await("tasks to end", () -> runningTasks() == 0);
        LocalCluster.await("kept rows to go", () -> spark.getPersistentRDDs().isEmpty());
    }

    private int runningTasks() {
        return Arrays.stream(spark.statusTracker().getExecutorInfos())
                .mapToInt(SparkExecutorInfo::numRunningTasks)
                .sum();
    }

    @Test
    void cancelStopsTheTasks() throws Exception {
        Thread canceller = new Thread(() -> {
            LocalCluster.await("the join", this::isJoining);
            cancel();
        });
        canceller.start();
        assertEquals(
                "57014", assertThrows(SQLException.class, () -> number(ENDLESS)).getSQLState());
        canceller.join();
        assertEquals(SUM, number("SELECT sum(i) FROM n"));
    }

    /** The first rows to be kept are the right side, and the second are the counts. */
    private boolean isJoining() {
        return spark.getPersistentRDDs().size() == 2 && runningTasks() == 2;
    }

    private void cancel() {
        try {
            statement.cancel();
        } catch (SQLException e) {
            throw new AssertionError(e);
        }
    }

    @Test
    void resultLargerThanTheDriverFetchesAtOnceKeepsItsOrder() throws SQLException {
        try (ResultSet rows = statement.executeQuery("SELECT i, s FROM n ORDER BY i DESC")) {
            for (long expected = ROWS; expected > 0; expected--) {
                assertTrue(rows.next());
                assertEquals(expected, rows.getLong(1));
                assertEquals("row " + expected, rows.getString(2));
            }
            assertFalse(rows.next());
        }
    }

    @Test
    void limitRunsOnlyTheTasksThatItNeeds() throws Exception {
        assertEquals(1, Tasks.count(() -> number("SELECT i FROM n LIMIT 1")));
    }

    @Test
    void exportThatLosesAnExecutorHasEachRowOnce() throws Exception {
        Path out = folder.resolve("out");
        String copy = "COPY (SELECT i, i %% 50 AS k FROM n) TO '%s' (FORMAT parquet, PARTITION_BY (k), OVERWRITE)"
                .formatted(out);
        Callable<?> export = () -> {
            assertEquals(ROWS, statement.executeUpdate(copy));
            return null;
        };
        // The last tasks are those that write.
        Tasks.losingAnExecutor(Tasks.count(export) - 2, export);

        statement.execute("SET cluster = ''");
        String written = "'%s/*/*.parquet'".formatted(out);
        assertEquals(ROWS, number("SELECT count(*) FROM " + written));
        assertEquals(SUM, number("SELECT sum(DISTINCT i) FROM " + written + " WHERE i % 50 = k"));
        try (Stream<Path> files = Files.list(folder)) {
            assertEquals(
                    List.of(folder.resolve("n.parquet"), out), files.sorted().toList());
        }
    }

    @Test
    void parametersReachTheTasks() throws SQLException {
        try (PreparedStatement prepared =
                connection.prepareStatement("SELECT count(*) FROM n WHERE i > ? AND s <> ?")) {
            prepared.setLong(1, ROWS - 10);
            prepared.setString(2, "row " + ROWS);
            assertEquals(9, first(prepared.executeQuery()));
        }
    }

    @Test
    void functionsOfTheApplicationRunInTheDriver() throws SQLException {
        connection.unwrap(TufaConnection.class).defineFunction("twice", ScalarFunction.ofLongs(value -> 2 * value));
        assertEquals(2 * SUM, number("SELECT sum(twice(i)) FROM n"));
    }

    @Test
    void secondClusterIsRefused() throws SQLException {
        statement.execute("SET cluster = 'local[1]'");
        assertEquals(
                "55006",
                assertThrows(SQLException.class, () -> number("SELECT sum(i) FROM n"))
                        .getSQLState());
    }

    private long number(String sql) throws SQLException {
        return first(statement.executeQuery(sql));
    }

    private static long first(ResultSet result) throws SQLException {
        try (result) {
            assertTrue(result.next());
            return result.getLong(1);
        }
    }
}

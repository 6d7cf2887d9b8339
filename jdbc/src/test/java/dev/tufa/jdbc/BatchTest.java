package dev.tufa.jdbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatNoException;

import dev.tufa.jdbc.api.ScalarFunction;
import dev.tufa.jdbc.api.TufaConnection;
import java.math.BigDecimal;
import java.sql.BatchUpdateException;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Timestamp;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** {@code executeBatch} must do what running its entries one by one does. */
class BatchTest extends JdbcTestBase {
    private int[] runBatch(String sql, List<Object[]> entries) throws SQLException {
        try (PreparedStatement prepared = connection.prepareStatement(sql)) {
            for (Object[] entry : entries) {
                bind(prepared, entry);
                prepared.addBatch();
            }
            return prepared.executeBatch();
        }
    }

    private static void bind(PreparedStatement prepared, Object[] values) throws SQLException {
        for (int i = 0; i < values.length; i++) {
            prepared.setObject(i + 1, values[i]);
        }
    }

    private static List<Object[]> entries(int count, IntFunction<Object[]> entry) {
        return IntStream.range(0, count).mapToObj(entry).toList();
    }

    private List<String> query(String sql) throws SQLException {
        return lines(statement.executeQuery(sql));
    }

    @Test
    void entriesOfAnyTypesAreStoredAsSingleStatementsStoreThem() throws SQLException {
        String columns = " (n INTEGER, d DECIMAL(30, 2), s VARCHAR, at TIMESTAMPTZ, half DOUBLE, tags INTEGER[], "
                + "kind VARCHAR DEFAULT 'plain')";
        statement.execute(
                "SET TIME ZONE 'Asia/Tokyo'; CREATE TABLE bulk" + columns + "; CREATE TABLE single" + columns);
        Object[] numbers = {null, 7, 9L, (short) 3, 2.5, 3.5f, new BigDecimal("2.5"), new BigDecimal("1.005")};
        Object[] texts = {null, "", "ünï", 5, true, LocalDate.of(2024, 2, 29), new BigDecimal("1.50")};
        Object[] times = {
            null, Instant.EPOCH, LocalDateTime.of(2024, 1, 1, 0, 0), new Timestamp(1_000), "2020-01-01 00:00+01"
        };
        Object[] lists = {null, List.of(1, 2), List.of(3L), List.of()};
        Object[] wide = {"12.345", new BigDecimal("1E+25"), 1, null};
        Object[][] choices = {numbers, wide, texts, times, numbers, numbers, lists};
        Random random = new Random(1);
        List<Object[]> entries = entries(
                2100,
                entry -> Arrays.stream(choices)
                        .map(of -> of[random.nextInt(of.length)])
                        .toArray());
        String values = " VALUES (?, ?, ?, ?, coalesce(?, 1) / 2 + coalesce(?, 0), ?, DEFAULT)";

        assertThat(runBatch("INSERT INTO bulk" + values, entries)).hasSize(2100).containsOnly(1);
        try (PreparedStatement single = connection.prepareStatement("INSERT INTO single" + values)) {
            for (Object[] entry : entries) {
                bind(single, entry);
                single.execute();
            }
        }
        assertThat(query("SELECT * FROM bulk")).isEqualTo(query("SELECT * FROM single"));
    }

    @Test
    void volatileDefaultIsComputedForEachEntry() throws SQLException {
        statement.execute("CREATE TABLE t (n INTEGER, r DOUBLE DEFAULT random())");
        runBatch("INSERT INTO t (n) VALUES (?)", entries(100, n -> new Object[] {n}));
        assertThat(query("SELECT count(DISTINCT r), sum(n) FROM t")).containsExactly("100 4950");
    }

    @Test
    void parametersMayBeInAListOrLendOnlyTheirType() throws SQLException {
        statement.execute("CREATE TABLE t (found BOOLEAN, kind VARCHAR)");
        runBatch("INSERT INTO t (found) VALUES (2 IN (?, ?))", entries(6, n -> new Object[] {n, n + 1}));
        assertThat(query("SELECT count(*) FROM t WHERE found")).containsExactly("2");
        runBatch("INSERT INTO t (kind) VALUES (typeof(?))", entries(6, n -> new Object[] {n < 4 ? n : "x"}));
        assertThat(query("SELECT count(kind) FROM t GROUP BY kind ORDER BY 1")).containsExactly("0", "2", "4");
    }

    @Test
    void failureKeepsExactlyTheEntriesBeforeIt() throws SQLException {
        statement.execute("CREATE TABLE t (id INTEGER PRIMARY KEY CHECK (id >= 0))");
        Map<String, Object[]> faults = Map.of(
                "23505", new Object[] {17},
                "23514", new Object[] {-1},
                "23502", new Object[] {null},
                "22003", new Object[] {1L << 40},
                "22P02", new Object[] {"x"});
        for (Map.Entry<String, Object[]> fault : faults.entrySet()) {
            statement.execute("TRUNCATE t");
            List<Object[]> entries = entries(5000, n -> n == 3210 || n == 4000 ? fault.getValue() : new Object[] {n});
            BatchUpdateException failure = (BatchUpdateException)
                    assertFails(fault.getKey(), () -> runBatch("INSERT INTO t VALUES (?)", entries));
            assertThat(failure.getMessage()).startsWith("entry 3211 of the batch");
            assertThat(failure.getUpdateCounts()).hasSize(3210).containsOnly(1);
            assertThat(query("SELECT count(*), max(id) FROM t")).containsExactly("3210 3209");
        }
    }

    @Test
    void onConflictCountsEachEntry() throws SQLException {
        statement.execute("CREATE TABLE t (id INTEGER PRIMARY KEY, v INTEGER); INSERT INTO t VALUES (2, -1)");
        List<Object[]> entries = entries(8, n -> new Object[] {n % 5, n});
        assertThat(runBatch("INSERT INTO t VALUES (?, ?) ON CONFLICT DO NOTHING", entries))
                .containsExactly(1, 1, 0, 1, 1, 0, 0, 0);
        assertThat(query("SELECT v FROM t ORDER BY id")).containsExactly("0", "1", "-1", "3", "4");
        assertThat(runBatch("INSERT INTO t VALUES (?, ?) ON CONFLICT (id) DO UPDATE SET v = t.v + excluded.v", entries))
                .containsOnly(1);
        assertThat(query("SELECT v FROM t ORDER BY id")).containsExactly("5", "8", "8", "6", "8");
    }

    @Test
    void upsertsGiveTheRowsOfSingleOnes() throws SQLException {
        Random random = new Random(2);
        for (String update : List.of(
                "v = t.v * 3 % 1000 + excluded.v",
                "v = excluded.v WHERE excluded.v > t.v",
                "v = (SELECT count(*) FROM t)",
                "id = t.id + 1000 * (excluded.v + 1)")) {
            statement.execute("CREATE OR REPLACE TABLE t (id INTEGER PRIMARY KEY, v INTEGER NOT NULL)");
            statement.execute("INSERT INTO t SELECT i, 50 FROM generate_series(0, 199, 2) AS g(i)");
            List<Object[]> entries =
                    entries(300, n -> new Object[] {random.nextInt(200), n % 2 == 0 ? n : String.valueOf(n)});
            String sql = "INSERT INTO t VALUES (?, ?) ON CONFLICT (id) DO UPDATE SET " + update;
            connection.setAutoCommit(false);
            int[] counts = runBatch(sql, entries);
            List<String> rows = query("SELECT * FROM t ORDER BY id");
            connection.rollback();
            try (PreparedStatement single = connection.prepareStatement(sql)) {
                for (int entry = 0; entry < entries.size(); entry++) {
                    bind(single, entries.get(entry));
                    assertThat(counts[entry]).isEqualTo(single.executeUpdate());
                }
            }
            assertThat(rows).isEqualTo(query("SELECT * FROM t ORDER BY id"));
            connection.setAutoCommit(true);
        }
    }

    @Test
    void batchIsPartOfTheTransaction() throws SQLException {
        statement.execute("CREATE TABLE t (id INTEGER)");
        connection.setAutoCommit(false);
        runBatch("INSERT INTO t VALUES (?)", entries(100, n -> new Object[] {n}));
        assertThat(query("SELECT count(*) FROM t")).containsExactly("100");
        connection.rollback();
        assertThat(query("SELECT count(*) FROM t")).containsExactly("0");
    }

    @Test
    void entriesSeeThoseBeforeThemAndShareOneCommit() throws SQLException {
        statement.execute("CREATE TABLE t (n INTEGER, at TIMESTAMPTZ DEFAULT now())");
        statement.addBatch("INSERT INTO t (n) VALUES (1), (2)");
        statement.addBatch("INSERT INTO t (n) SELECT n + 2 FROM t");
        statement.addBatch("DELETE FROM t WHERE n IN (1, 2, 9) AND n > 1");
        assertThat(statement.executeBatch()).containsExactly(2, 2, 1);
        assertThat(query("SELECT sum(n), count(DISTINCT at) FROM t")).containsExactly("8 1");
    }

    @Test
    void batchThatConflictsRunsAgain() throws SQLException {
        try (Connection first = DriverManager.getConnection("jdbc:tufa:mem:batch");
                Connection second = DriverManager.getConnection("jdbc:tufa:mem:batch")) {
            first.createStatement().execute("CREATE TABLE t AS SELECT 0 AS n");
            AtomicBoolean once = new AtomicBoolean();
            first.unwrap(TufaConnection.class).defineFunction("meddle", ScalarFunction.ofLongs(n -> {
                if (!once.getAndSet(true)) {
                    assertThatNoException()
                            .isThrownBy(() -> second.createStatement().execute("UPDATE t SET n = 10"));
                }
                return n;
            }));
            statement = first.createStatement();
            statement.addBatch("UPDATE t SET n = meddle(n) + 1");
            statement.addBatch("UPDATE t SET n = n * 2");
            assertThat(statement.executeBatch()).containsExactly(1, 1);
            assertThat(query("SELECT n FROM t")).containsExactly("22");
        }
    }
}

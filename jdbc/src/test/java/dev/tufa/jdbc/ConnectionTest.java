package dev.tufa.jdbc;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tufa.exec.backend.HeapBackend;
import dev.tufa.exec.column.Backend;
import dev.tufa.exec.column.MaterializedBatch;
import dev.tufa.jdbc.api.BatchStream;
import dev.tufa.jdbc.api.TufaConnection;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

class ConnectionTest extends JdbcTestBase {
    @Test
    void privateDatabasesShareNothing() throws SQLException {
        statement.execute("CREATE TABLE t (a INTEGER)");
        try (Connection other = DriverManager.getConnection("jdbc:tufa:")) {
            assertFails("42P01", () -> other.createStatement().executeQuery("SELECT * FROM t"));
        }
    }

    @Test
    @Timeout(20)
    void aForgottenConnectionGivesItsMemoryBack() throws SQLException, InterruptedException {
        Backend backend = forgetConnection();
        while (backend.allocatedBytes() > 0) {
            System.gc();
            Thread.sleep(10);
        }
    }

    @Test
    void aForgottenConnectionToASharedDatabaseRollsBack() throws SQLException, InterruptedException {
        Backend backend = forgetTransaction();
        while (backend.allocatedBytes() > 0) {
            System.gc();
            Thread.sleep(10);
        }
    }

    private static Backend forgetTransaction() throws SQLException {
        Connection forgotten = DriverManager.getConnection("jdbc:tufa:mem:forgotten_transaction;backend=arrow");
        forgotten.createStatement().execute("BEGIN; CREATE TABLE t AS VALUES (1), (2), (3)");
        Backend backend = forgotten.unwrap(TufaConnection.class).backend();
        assertThat(backend.allocatedBytes()).isPositive();
        assertThat(forgotten.isClosed()).isFalse();
        return backend;
    }

    private static Backend forgetConnection() throws SQLException {
        Connection forgotten = DriverManager.getConnection("jdbc:tufa:;backend=arrow");
        forgotten.createStatement().execute("CREATE TABLE t AS VALUES (1), (2), (3)");
        ResultSet unread = forgotten.createStatement().executeQuery("SELECT * FROM t");
        Backend backend = forgotten.unwrap(TufaConnection.class).backend();
        assertThat(backend.allocatedBytes()).isPositive();
        assertThat(unread.isClosed()).isFalse();
        return backend;
    }

    @Test
    void longStringsComeInShortBatches() throws SQLException {
        createNumbers();
        statement.execute(
                "CREATE TABLE pages AS SELECT d, d::varchar || '" + "x".repeat(50_000) + "' AS body FROM digits");
        statement.execute("CREATE TABLE copies AS SELECT n, body FROM pages, numbers WHERE n < 20");
        for (String sql : List.of(
                "SELECT body FROM pages, numbers WHERE n < 20",
                "SELECT body FROM copies",
                "SELECT n::varchar || body, count(*) FROM copies GROUP BY 1")) {
            int rows = 0;
            try (BatchStream stream = connection.unwrap(TufaConnection.class).query(sql)) {
                for (MaterializedBatch batch = stream.next(); batch != null; batch = stream.next()) {
                    assertThat(batch.rowCount()).as(sql).isLessThan(30);
                    rows += batch.intoRows().size();
                }
            }
            assertThat(rows).isEqualTo(200);
        }
    }

    @Test
    void namedDatabaseLivesUntilItsLastConnectionCloses() throws SQLException {
        String url = "jdbc:tufa:mem:lifetime";
        try (Connection second = DriverManager.getConnection(url)) {
            Connection first = DriverManager.getConnection(url);
            first.createStatement().execute("CREATE TABLE t AS SELECT 7 AS a");
            first.close();
            first.close();
            assertThat(lines(second.createStatement().executeQuery("SELECT a FROM t")))
                    .containsExactly("7");
        }
        try (Connection third = DriverManager.getConnection(url)) {
            assertFails("42P01", () -> third.createStatement().executeQuery("SELECT a FROM t"));
        }
    }

    @Test
    void laterConnectionCannotChangeTheDatabasesSettings() throws SQLException {
        String url = "jdbc:tufa:mem:settings";
        try (Connection first = DriverManager.getConnection(url + ";backend=heap");
                Connection second = DriverManager.getConnection(url + ";threads=1")) {
            assertThat(second.unwrap(TufaConnection.class).backend())
                    .isSameAs(first.unwrap(TufaConnection.class).backend());
            assertFails("55P02", () -> DriverManager.getConnection(url + ";backend=arrow"));
        }
        // The refused connection must not have kept the database alive.
        DriverManager.getConnection(url + ";backend=arrow").close();
    }

    @Test
    void clusterWithoutItsModuleSaysWhatToAdd() {
        assertThat(assertFails("0A000", () -> DriverManager.getConnection("jdbc:tufa:;cluster=local[2]"))
                        .getMessage())
                .contains("add tufa-spark.jar", "Spark 4");
    }

    @Test
    void badUrlsAreExplained() throws SQLException {
        assertFails("08001", () -> DriverManager.getConnection("jdbc:tufa::memory:"));
        assertFails("08001", () -> DriverManager.getConnection("jdbc:tufa:file:sales"));
        assertFails("08001", () -> DriverManager.getConnection("jdbc:tufa:mem:"));
        assertFails("08001", () -> DriverManager.getConnection("jdbc:tufa:;threads"));
        assertFails("08001", () -> DriverManager.getConnection("jdbc:tufa:file_access=false"));
        assertFails("08001", () -> DriverManager.getConnection("jdbc:tufa:mem:sales?user=me&read_only=true"));
        assertFails("22023", () -> DriverManager.getConnection("jdbc:tufa:;threads=many"));
        assertThat(assertFails("42704", () -> DriverManager.getConnection("jdbc:tufa:;thread=2"))
                        .getMessage())
                .contains("threads", "memory_limit");
        assertThat(new Driver().connect("jdbc:other:", null)).isNull();
    }

    @Test
    void propertiesGiveSettingsAndTheUrlOverridesThem() throws SQLException {
        Properties defaults = new Properties();
        defaults.setProperty("read_only", "true");
        Properties properties = new Properties(defaults);
        properties.put("user", "ignored");
        properties.put("threads", 2);
        try (Connection readOnly = DriverManager.getConnection("jdbc:tufa:", properties);
                Connection writable = DriverManager.getConnection("jdbc:tufa:;read_only=false;", properties)) {
            assertThat(readOnly.isReadOnly()).isTrue();
            assertThat(writable.isReadOnly()).isFalse();
        }
    }

    @Test
    void backendCanBeAnObject() throws SQLException {
        Backend backend = new HeapBackend();
        Properties properties = new Properties();
        properties.put("backend", backend);
        try (Connection custom = DriverManager.getConnection("jdbc:tufa:", properties)) {
            assertThat(custom.unwrap(TufaConnection.class).backend()).isSameAs(backend);
        }
    }

    @Test
    void readOnlyRefusesWrites() throws SQLException {
        connection.setReadOnly(true);
        assertFails("25006", () -> statement.execute("CREATE TABLE t (a INTEGER)"));
        connection.setReadOnly(false);
        assertThat(statement.execute("CREATE TABLE t (a INTEGER)")).isFalse();
    }

    @Test
    void closingReleasesOpenResultsAndTables() throws SQLException {
        connection.close();
        connection = DriverManager.getConnection("jdbc:tufa:;backend=arrow");
        statement = connection.createStatement();
        createNumbers();
        TufaConnection tufa = connection.unwrap(TufaConnection.class);
        Backend backend = tufa.backend();
        ResultSet rows = row("SELECT n FROM numbers ORDER BY n DESC");
        BatchStream batches = tufa.query("SELECT n FROM numbers");
        assertThat(backend.allocatedBytes()).isPositive();

        connection.close();

        assertThat(backend.allocatedBytes()).isZero();
        assertThat(statement.isClosed()).isTrue();
        assertFails("24000", rows::next);
        assertFails("24000", batches::next);
        assertFails("08003", connection::createStatement);
    }

    @Test
    void batchesOutliveTheirStream() throws SQLException {
        createNumbers();
        List<MaterializedBatch> batches = new ArrayList<>();
        try (BatchStream stream =
                connection.unwrap(TufaConnection.class).query("SELECT n FROM numbers WHERE n < ?", 5000)) {
            assertThat(stream.schema().names()).containsExactly("n");
            for (MaterializedBatch batch = stream.next(); batch != null; batch = stream.next()) {
                batches.add(batch);
            }
        }
        long sum = 0;
        for (MaterializedBatch batch : batches) {
            try (batch) {
                for (int row = 0; row < batch.rowCount(); row++) {
                    sum += (Integer) batch.column(0).value(batch.selection().position(row));
                }
            }
        }
        assertThat(sum).isEqualTo(4999 * 5000 / 2);
    }
}

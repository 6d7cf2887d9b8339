package dev.tufa.jdbc;

import static dev.tufa.jdbc.ScriptsTest.only;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.net.URL;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.junit.jupiter.api.Test;

/** What connections to one database see of each other's writes and temporary tables. */
class SharedDatabaseTest {
    private static final String URL = "jdbc:tufa:mem:shared_writes";

    @Test
    void concurrentUpdatesAndUpsertsLoseNothing() throws Exception {
        try (Connection main = DriverManager.getConnection(URL)) {
            run(main, "CREATE TABLE t (id INTEGER PRIMARY KEY, n INTEGER); INSERT INTO t VALUES (-1, 0)");
            Callable<Boolean> writer = () -> {
                try (Connection own = DriverManager.getConnection(URL);
                        PreparedStatement upsert = own.prepareStatement(
                                "INSERT INTO t VALUES (?, 1) ON CONFLICT (id) DO UPDATE SET n = t.n + 1")) {
                    for (int id = 0; id < 100; id++) {
                        run(own, "UPDATE t SET n = n + 1 WHERE id = -1");
                        upsert.setInt(1, id);
                        assertThat(upsert.executeUpdate()).isEqualTo(1);
                    }
                    return true;
                }
            };
            ExecutorService threads = Executors.newFixedThreadPool(4);
            try {
                for (Future<Boolean> done : threads.invokeAll(Collections.nCopies(4, writer))) {
                    assertThat(done.get()).isTrue();
                }
            } finally {
                threads.shutdown();
            }
            assertThat(only(main, "SELECT n FROM t WHERE id = -1")).isEqualTo("400");
            assertThat(only(main, "SELECT count(*) FROM t WHERE n = 4")).isEqualTo("100");
        }
    }

    @Test
    void aTemporaryTableIsPrivateAndGoesWithItsConnection() throws SQLException {
        try (Connection main = DriverManager.getConnection(URL)) {
            run(main, "CREATE TABLE t AS SELECT 'shared' AS s");
            try (Connection other = DriverManager.getConnection(URL)) {
                run(other, "CREATE TEMP VIEW v AS SELECT * FROM t; CREATE TEMP TABLE t AS SELECT 'own' AS s");
                assertThat(only(other, "SELECT s FROM t")).isEqualTo("own");
                assertThat(only(main, "SELECT s FROM t")).isEqualTo("shared");
                assertThat(only(main, "SELECT count(*) FROM information_schema.tables"))
                        .isEqualTo("1");
                assertThatThrownBy(() -> run(main, "DROP TABLE t")).hasMessageContaining("depends on it");
            }
            run(main, "DROP TABLE t");
        }
    }

    @Test
    void metadataShowsSchemasDefaultsAndIndexes() throws SQLException {
        try (Connection main = DriverManager.getConnection(URL)) {
            run(main, "CREATE SCHEMA Shop; CREATE TABLE t (other INTEGER)");
            main.setSchema("shop");
            assertThat(main.getSchema()).isEqualTo("Shop");
            run(
                    main,
                    "CREATE TABLE t (a INTEGER CONSTRAINT k PRIMARY KEY, b INTEGER DEFAULT 7); CREATE INDEX ON t (b)");
            DatabaseMetaData meta = main.getMetaData();
            assertThat(cells(meta.getSchemas(), "TABLE_SCHEM")).containsExactly("information_schema", "public", "Shop");
            assertThat(cells(meta.getTables(null, null, "t", null), "TABLE_SCHEM"))
                    .containsExactly("public", "Shop");
            assertThat(cells(meta.getColumns(null, "shop", "t", null), "COLUMN_DEF"))
                    .containsExactly(null, "7");
            assertThat(cells(meta.getPrimaryKeys(null, "shop", "t"), "PK_NAME")).containsExactly("k");
            assertThat(cells(meta.getIndexInfo(null, "shop", "t", false, true), "INDEX_NAME"))
                    .containsExactly("k", "t_b_idx");
        }
    }

    private static void run(Connection connection, String sql) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            statement.execute(sql);
        }
    }

    private static List<String> cells(ResultSet rows, String column) throws SQLException {
        try (rows) {
            List<String> cells = new ArrayList<>();
            while (rows.next()) {
                cells.add(rows.getString(column));
            }
            return cells;
        }
    }
}

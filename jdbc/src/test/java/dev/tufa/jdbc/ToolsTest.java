package dev.tufa.jdbc;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Strings;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.sql.Timestamp;
import java.sql.Types;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The calls and statements that DBeaver, DataGrip, Tableau, Metabase and Superset are known to make. */
class ToolsTest extends JdbcTestBase {
    @BeforeEach
    void createSales() throws SQLException {
        statement.execute("""
                CREATE TABLE sales (id INT PRIMARY KEY, region VARCHAR(9) DEFAULT 'N', amt INT, d DATE);
                INSERT INTO sales VALUES (1, 'N', 10, '2024-01-05'), (2, 'N', 20, '2024-04-05'),
                    (3, 'S', 5, '2024-02-05'), (4, 'S', NULL, '2024-05-05')""");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            SELECT t.* FROM tufa.public.sales AS t WHERE id = 3                                | 3 S 5 2024-02-05
            SELECT "sales"."id" FROM "public"."sales" "sales" WHERE 1=0                        |
            SELECT TRUE AS "_" FROM sales WHERE 1 <> 1 LIMIT 0                                 |
            SELECT SUM(1) AS "cnt" FROM public.sales HAVING (COUNT(1) > 0)                     | 4
            SELECT SUM(1) FROM sales WHERE id > 9 HAVING (COUNT(1) > 0)                        |
            SELECT region, SUM(amt) FROM sales GROUP BY 1 ORDER BY 2 DESC NULLS LAST           | N 30, S 5
            SELECT id, amt FROM sales WHERE id > 2 ORDER BY 2 DESC NULLS LAST                  | 3 5, 4 null
            SELECT SUM(amt) FROM sales GROUP BY 1.1000000000000001                             | 35
            SELECT SUM(amt) FROM sales WHERE id > 9 GROUP BY 1.1000000000000001                |
            SELECT count(*) FROM sales WHERE d < {fn TIMESTAMPADD(SQL_TSI_DAY, -1, {fn CURRENT_TIMESTAMP(0)})} | 4
            SELECT COUNT(*) FROM sales WHERE d > {d '2024-03-01'}                              | 2
            SELECT {fn CONVERT(amt, SQL_BIGINT)} FROM sales WHERE id = 1                       | 10
            SELECT id FROM sales WHERE d < '2024-01-05 00:00:00.000001'::TIMESTAMP             | 1
            SELECT id FROM sales WHERE d::TIMESTAMP >= '2024-04-05 00:00:00.000001'            | 4
            SELECT 1;                                                                          | 1
            SELECT '李雷'                                                                       | 李雷
            """)
    void queryRuns(String sql, String rows) throws SQLException {
        assertThat(String.join(", ", lines(statement.executeQuery(sql)))).isEqualTo(Strings.nullToEmpty(rows));
    }

    @ParameterizedTest
    @CsvSource({
        "second, 2024-05-17 13:14:15",
        "minute, 2024-05-17 13:14:00",
        "hour, 2024-05-17 13:00:00",
        "day, 2024-05-17 00:00:00",
        "week, 2024-05-13 00:00:00",
        "month, 2024-05-01 00:00:00",
        "quarter, 2024-04-01 00:00:00",
        "year, 2024-01-01 00:00:00"
    })
    void supersetTruncatesTimes(String unit, String start) throws SQLException {
        assertThat(row("SELECT DATE_TRUNC('" + unit + "', TIMESTAMP '2024-05-17 13:14:15.161718')")
                        .getString(1))
                .isEqualTo(start);
    }

    @Test
    void tableausProbesRunOrFailCleanly() throws SQLException {
        statement.execute("CREATE LOCAL TEMPORARY TABLE \"#Tableau_1\" (\"COL\" INTEGER) ON COMMIT PRESERVE ROWS");
        assertThat(statement.executeUpdate("INSERT INTO \"#Tableau_1\" (\"COL\") VALUES (1)"))
                .isOne();
        statement.execute("DROP TABLE \"#Tableau_1\"");
        assertFails(
                "0A000",
                () -> statement.execute("SELECT * INTO TEMPORARY TABLE \"#t\" FROM (SELECT 1 AS COL) AS CHECKTEMP"));
        assertFails(
                "42601", () -> statement.execute("SELECT TOP 1 \"COL\" FROM (SELECT 1 AS \"COL\") AS \"CHECKTOP\""));
        assertFails("42601", () -> statement.execute("{call refresh()}"));
        assertThat(row("SELECT count(*) FROM sales").getInt(1)).isEqualTo(4);
        assertFails("08001", () -> DriverManager.getConnection("jdbc:tufa:;;nonsense"));
    }

    @Test
    void browserListsEverything() throws SQLException {
        DatabaseMetaData meta = connection.getMetaData();
        String catalog = connection.getCatalog();
        connection.setCatalog(catalog);
        connection.setClientInfo("ApplicationName", "browser");
        assertThat(lines(meta.getSchemas(catalog, "%"))).isEqualTo(lines(meta.getSchemas()));
        String[] types = {"TABLE", "PARTITIONED TABLE", "VIEW", "FOREIGN TABLE", "MATERIALIZED VIEW", "EXTERNAL TABLE"};
        assertThat(lines(meta.getTables(catalog, "public", "%", types), "TABLE_NAME"))
                .containsExactly("sales");
        assertThat(lines(
                        meta.getColumns(catalog, "public", "%", "re%"),
                        "TYPE_NAME",
                        "COLUMN_DEF",
                        "IS_NULLABLE",
                        "IS_AUTOINCREMENT",
                        "REMARKS"))
                .containsExactly("VARCHAR 'N' YES NO null");
        assertThat(lines(meta.getPrimaryKeys(catalog, "public", "%"), "TABLE_NAME", "COLUMN_NAME"))
                .containsExactly("sales id");
        assertThat(lines(meta.getImportedKeys(catalog, "public", "%"))).isEmpty();
        assertThat(lines(meta.getProcedures(catalog, "public", "%"))).isEmpty();
        assertThat(connection.isValid(1)).isTrue();
        assertFails("3D000", () -> connection.setCatalog("elsewhere"));
    }

    @Test
    void metabaseRunsAQuestion() throws SQLException {
        connection.setTransactionIsolation(Connection.TRANSACTION_READ_UNCOMMITTED);
        statement.execute("SET TIME ZONE 'America/Chicago'");
        connection.setReadOnly(true);
        connection.setAutoCommit(true);
        connection.setNetworkTimeout(Runnable::run, 1000);
        connection.setHoldability(ResultSet.CLOSE_CURSORS_AT_COMMIT);
        try (PreparedStatement query = connection.prepareStatement(
                "SELECT d::TIMESTAMP FROM sales WHERE d >= ? AND d < ? ORDER BY 1",
                ResultSet.TYPE_FORWARD_ONLY,
                ResultSet.CONCUR_READ_ONLY,
                ResultSet.CLOSE_CURSORS_AT_COMMIT)) {
            query.setFetchDirection(ResultSet.FETCH_FORWARD);
            query.setFetchSize(500);
            query.setMaxRows(1);
            assertThat(query.getParameterMetaData().getParameterCount()).isEqualTo(2);
            query.setObject(1, LocalDate.of(2024, 2, 1), Types.DATE);
            query.setObject(2, OffsetDateTime.parse("2025-01-01T00:00Z"), Types.TIMESTAMP_WITH_TIMEZONE);
            ResultSet rows = first(query.executeQuery());
            assertThat(rows.getFetchSize()).isEqualTo(500);
            assertThat(rows.getObject(1, LocalDateTime.class)).isEqualTo(LocalDateTime.of(2024, 2, 5, 0, 0));
            assertThat(rows.next()).isFalse();
        }
    }

    @Test
    void parametersTakeTheirValuesTypes() throws SQLException {
        assertThat(query("SELECT id FROM sales WHERE amt >= ?", 10.4)).containsExactly("2");
        assertThat(query("SELECT id FROM sales WHERE d = ?", LocalDate.of(2024, 1, 5)))
                .containsExactly("1");
        assertThat(query("SELECT id FROM sales ORDER BY id DESC LIMIT ?", 2)).containsExactly("4", "3");
        assertThat(query("SELECT id FROM sales WHERE id = ANY(?)", new int[] {3, 9}))
                .containsExactly("3");
        assertThat(query(
                        "SELECT id FROM sales WHERE region = ANY(?)",
                        connection.createArrayOf("VARCHAR", new Object[] {"S"})))
                .containsExactly("3", "4");
        assertThat(query("SELECT CAST(? AS TIMESTAMP(6))", Timestamp.valueOf("2024-01-01 00:00:00.123456")))
                .containsExactly("2024-01-01 00:00:00.123456");
        assertThat(row("SELECT SUM(amt) FROM sales").getObject(1, Long.class)).isEqualTo(35L);
    }

    private List<String> query(String sql, Object value) throws SQLException {
        try (PreparedStatement query = connection.prepareStatement(sql)) {
            query.setObject(1, value);
            return lines(query.executeQuery());
        }
    }

    @Test
    void frameworkMayAskForGeneratedKeysOfWhichThereAreNone() throws SQLException {
        try (PreparedStatement insert =
                connection.prepareStatement("INSERT INTO sales (id) VALUES (5)", Statement.RETURN_GENERATED_KEYS)) {
            assertThat(insert.executeUpdate()).isOne();
            assertThat(lines(insert.getGeneratedKeys())).isEmpty();
            assertThat(insert.getUpdateCount()).isOne();
        }
        assertThat(assertFails("0A000", () -> connection.prepareStatement("DELETE FROM sales", new String[] {"id"}))
                        .getMessage())
                .contains("RETURNING");
    }

    @Test
    void dataSourceOpensItsUrl() throws SQLException {
        TufaDataSource source = new TufaDataSource();
        assertFails("08001", source::getConnection);
        source.setUrl("jdbc:tufa:mem:source");
        try (Connection one = source.getConnection();
                Connection other = source.getConnection("ignored", "ignored")) {
            one.createStatement().execute("CREATE TABLE t AS SELECT 7");
            assertThat(lines(other.createStatement().executeQuery("SELECT * FROM t")))
                    .containsExactly("7");
        }
    }
}

package dev.tufa.jdbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Strings of several statements. */
class ScriptsTest {
    @Test
    void allStatementsRunAtOnceAndTheirResultsComeInTurn() throws SQLException {
        try (Connection own = DriverManager.getConnection("jdbc:tufa:");
                Statement script = own.createStatement()) {
            assertThat(script.execute("""
                    CREATE TABLE t (s VARCHAR); -- a comment; not a statement
                    \tINSERT INTO t VALUES ('a;b'), ('😀');;\r
                    SELECT min(s) AS ";" FROM t; /* ; /* ; */ ; */ DELETE FROM t WHERE s < 'b';
                    SELECT min(s) FROM t;""")).isFalse();
            assertThat(only(own, "SELECT count(*) FROM t")).isEqualTo("1");
            assertThat(script.getUpdateCount()).isZero();
            assertThat(script.getMoreResults()).isFalse();
            assertThat(script.getUpdateCount()).isEqualTo(2);
            assertThat(script.getMoreResults()).isTrue();
            assertThat(only(script.getResultSet())).isEqualTo("a;b");
            assertThat(script.getMoreResults()).isFalse();
            assertThat(script.getUpdateCount()).isEqualTo(1);
            assertThat(script.getMoreResults()).isTrue();
            assertThat(only(script.getResultSet())).isEqualTo("😀");
            assertThat(script.getMoreResults()).isFalse();
            assertThat(script.getUpdateCount()).isEqualTo(-1);
        }
    }

    @Test
    void aSyntaxErrorStopsEverythingAndAnyOtherWhatFollows() throws SQLException {
        try (Connection own = DriverManager.getConnection("jdbc:tufa:");
                Statement script = own.createStatement()) {
            script.execute("CREATE TABLE t (a INTEGER)");
            assertThatThrownBy(() -> script.execute("INSERT INTO t VALUES (0); SELEC 1"))
                    .hasMessageContaining("statement 2: line 1, column 1: syntax error");
            assertThatThrownBy(() -> script.execute("INSERT INTO t VALUES (0); SELECT 1 / a FROM t; DELETE FROM t"))
                    .hasMessageContaining("statement 2: line 1, column 10: division by zero");
            assertThat(only(own, "SELECT count(*) FROM t")).isEqualTo("1");
        }
    }

    @Test
    void parametersAreTakenInTurnAndAQueryMustComeLast() throws SQLException {
        try (Connection own = DriverManager.getConnection("jdbc:tufa:");
                PreparedStatement script = own.prepareStatement(
                        "CREATE TABLE t AS SELECT ? AS a; UPDATE t SET a = a * ?; SELECT a + ? FROM t")) {
            script.setInt(1, 2);
            script.setInt(2, 30);
            script.setInt(3, 400);
            assertThat(only(script.executeQuery())).isEqualTo("460");
            for (String write : List.of("SELECT 1; DROP TABLE t", "WITH x AS (SELECT 1) DELETE FROM t")) {
                assertThatThrownBy(() -> only(own, write)).hasMessageContaining("returns no rows");
            }
            assertThat(only(own, "SELECT a FROM t")).isEqualTo("60");
        }
    }

    static String only(Connection connection, String sql) throws SQLException {
        try (Statement query = connection.createStatement()) {
            return only(query.executeQuery(sql));
        }
    }

    private static String only(ResultSet rows) throws SQLException {
        assertThat(rows.next()).isTrue();
        return rows.getString(1);
    }
}

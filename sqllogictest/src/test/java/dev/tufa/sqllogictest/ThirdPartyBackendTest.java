package dev.tufa.sqllogictest;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tufa.exec.backend.contract.ListBackend;
import dev.tufa.jdbc.api.TufaConnection;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Under {@code internal.check_backend} the engine refuses any column that the backend did not build. These tests show
 * from the other side, by the backend's own counts, that it was asked to build them.
 */
class ThirdPartyBackendTest {
    private static final int ROWS = 1000;

    /** Each query makes {@link #ROWS} rows at the place that it is about, and only one row anywhere else. */
    @ParameterizedTest
    @ValueSource(
            strings = {
                "CREATE TABLE u AS SELECT n + 1 AS m FROM t",
                "SELECT n + 1 FROM t",
                "SELECT max(c) FROM (SELECT count(*) AS c FROM t GROUP BY n * 7 % 1000) AS g",
                "SELECT max(n) FROM (SELECT n FROM t ORDER BY -n OFFSET 1) AS s",
                "SELECT max(r) FROM (SELECT rank() OVER (ORDER BY n) AS r FROM t) AS w",
                "SELECT max(a.n + b.n) FROM t a JOIN t b ON a.n + 1 = b.n + 1"
            })
    void buildsTablesResultsAndOperatorOutput(String sql) throws SQLException {
        assertThat(valuesBuiltBy(sql, Configuration.THIRD_PARTY)).isGreaterThanOrEqualTo(ROWS);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "SELECT max(c) FROM (SELECT count(*) AS c FROM t GROUP BY n * 1000003) AS g",
                "SELECT max(n) FROM (SELECT n FROM t ORDER BY -n OFFSET 1) AS s",
                "SELECT max(a.n + b.n) FROM t a JOIN t b ON a.n + 1 = b.n + 1"
            })
    void buildsWhatIsReadBackFromSpillFiles(String sql) throws SQLException {
        assertThat(valuesBuiltBy(sql, Configuration.THIRD_PARTY_SPILL))
                .isGreaterThanOrEqualTo(valuesBuiltBy(sql, Configuration.THIRD_PARTY) + ROWS);
    }

    private static long valuesBuiltBy(String sql, Configuration configuration) throws SQLException {
        try (Connection connection = DriverManager.getConnection("jdbc:tufa:", configuration.properties());
                Statement statement = connection.createStatement()) {
            statement.execute("""
                    CREATE TABLE t AS
                    WITH digits(d) AS (VALUES (0), (1), (2), (3), (4), (5), (6), (7), (8), (9))
                    SELECT a.d * 100 + b.d * 10 + c.d AS n FROM digits a, digits b, digits c""");
            ListBackend backend =
                    (ListBackend) connection.unwrap(TufaConnection.class).backend();
            long before = backend.builtValues();
            if (statement.execute(sql)) {
                try (ResultSet result = statement.getResultSet()) {
                    while (result.next()) {
                        assertThat(result.getLong(1)).isPositive();
                    }
                }
            }
            return backend.builtValues() - before;
        }
    }
}

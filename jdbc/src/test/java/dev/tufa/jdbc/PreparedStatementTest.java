package dev.tufa.jdbc;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tufa.exec.type.Interval;
import java.io.ByteArrayInputStream;
import java.io.StringReader;
import java.math.BigDecimal;
import java.sql.BatchUpdateException;
import java.sql.Date;
import java.sql.JDBCType;
import java.sql.ParameterMetaData;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Timestamp;
import java.sql.Types;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.Period;
import java.time.ZonedDateTime;
import java.util.GregorianCalendar;
import java.util.List;
import java.util.StringJoiner;
import java.util.TimeZone;
import java.util.stream.Stream;
import javax.sql.rowset.serial.SerialBlob;
import javax.sql.rowset.serial.SerialClob;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class PreparedStatementTest extends JdbcTestBase {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            d = ?                        | 1.00000000000000                       | true
            d = ?                        | 1.00000000001                          | false
            d < ?                        | 100000000001e-11                       | true
            d > ?                        | 0.9999999999999999999999999999999      | true
            d < ?                        | 99999999999999999999999999999999999999 | true
            d IN (?, 2)                  | 1.00000000001                          | false
            d = ANY(?)                   | {2, 1.00000000001}                     | false
            ? = ANY(ARRAY[d])            | 1.00000000001                          | false
            d = CAST(? AS NUMERIC)       | 1.00000000001                          | false
            d + ? = 2.00000000001        | 1.00000000001                          | true
            lag(d, 1, ?) OVER () > 1     | 1.00000000001                          | true
            (SELECT ? UNION SELECT 'x' ORDER BY 1 LIMIT 1) = '1.00000000001' | 1.00000000001 | true
            """)
    void aStringKeepsItsPlacesBesideADecimal(String condition, String value, String expected) throws SQLException {
        PreparedStatement query = connection.prepareStatement("SELECT " + condition + " FROM (VALUES (1.00)) AS t(d)");
        query.setString(1, condition.contains("ANY(?)") ? "{1}" : "1");
        query.executeQuery().close();
        query.setString(1, value);
        assertThat(lines(query.executeQuery())).containsExactly(expected);
    }

    @Test
    void aBatchOfStringsKeepsThePlacesOfEach() throws SQLException {
        statement.execute("CREATE TABLE sums (d DECIMAL(20, 12))");
        PreparedStatement insert = connection.prepareStatement("INSERT INTO sums VALUES (0.5 + ?)");
        for (String value : List.of("1", "0.000000000001", "2", "0.000000000002")) {
            insert.setString(1, value);
            insert.addBatch();
        }
        insert.executeBatch();
        assertThat(lines(statement.executeQuery("SELECT sum(d) FROM sums"))).containsExactly("5.000000000003");
    }

    static Stream<Object> values() {
        return Stream.of(
                true,
                Integer.MIN_VALUE,
                Long.MAX_VALUE,
                1.5f,
                Double.NaN,
                new BigDecimal("-1234567890123456789012345678.0123456789"),
                "it's ? 日本語 😀",
                LocalDate.of(1500, 2, 28),
                LocalDateTime.of(1969, 12, 31, 23, 59, 59, 999_999_000),
                Date.valueOf("1500-02-28"),
                Timestamp.valueOf("2024-01-01 00:00:00.123456"),
                Instant.parse("2024-01-01T00:00:00.123456Z"),
                Period.of(1, 2, 3),
                new Interval(1, -2, 3),
                Duration.ofSeconds(90, 1000));
    }

    @ParameterizedTest
    @MethodSource("values")
    void valueComesBackUnchanged(Object value) throws SQLException {
        try (PreparedStatement query = connection.prepareStatement("SELECT ?")) {
            query.setObject(1, value);
            assertThat(first(query.executeQuery()).getObject(1, value.getClass()))
                    .isEqualTo(value);
        }
    }

    @Test
    void parameterKeepsItsOwnTypeFromRunToRun() throws SQLException {
        statement.execute("CREATE TABLE t AS SELECT * FROM (VALUES (10), (20)) AS v(amount)");
        try (PreparedStatement query = connection.prepareStatement("SELECT amount FROM t WHERE amount >= ?")) {
            query.setInt(1, 10);
            assertThat(lines(query.executeQuery())).containsExactly("10", "20");
            query.setDouble(1, 10.4);
            assertThat(lines(query.executeQuery())).containsExactly("20");
            query.setBigDecimal(1, new BigDecimal("2E+1"));
            assertThat(lines(query.executeQuery())).containsExactly("20");
            query.setNull(1, Types.INTEGER);
            assertThat(lines(query.executeQuery())).isEmpty();
        }
    }

    @Test
    void targetTypeAndCalendarApply() throws SQLException {
        try (PreparedStatement query = connection.prepareStatement("SELECT ?, ? + 1, ?, ?, ?")) {
            query.setObject(1, LocalDate.of(2024, 1, 5), Types.DATE);
            query.setObject(2, "41", JDBCType.INTEGER);
            query.setObject(3, 2.345, Types.DECIMAL, 2);
            query.setTimestamp(4, new Timestamp(0), new GregorianCalendar(TimeZone.getTimeZone("Asia/Tokyo")));
            query.setCharacterStream(5, new StringReader("abcdef"), 3);
            assertThat(lines(query.executeQuery())).containsExactly("2024-01-05 42 2.35 1970-01-01 09:00:00 abc");
        }
    }

    @Test
    void badParametersAreExplained() throws SQLException {
        try (PreparedStatement query = connection.prepareStatement("SELECT ?, ?")) {
            query.setInt(1, 1);
            assertThat(assertFails("07001", query::executeQuery).getMessage()).contains("parameter 2");
            assertFails("22023", () -> query.setInt(3, 1));
            assertFails("22003", () -> query.setObject(1, 300, Types.TINYINT));
            query.setObject(2, new Object());
            assertFails("0A000", query::executeQuery);
            query.setObject(2, LocalDate.MAX);
            assertFails("22008", query::executeQuery);
        }
    }

    @Test
    void describesItselfBeforeItRuns() throws SQLException {
        statement.execute("CREATE TABLE t (id INTEGER, price DECIMAL(9,2))");
        try (PreparedStatement query = connection.prepareStatement("SELECT price AS p FROM t WHERE id = ?");
                PreparedStatement insert = connection.prepareStatement("INSERT INTO t VALUES (?, ?)")) {
            ResultSetMetaData columns = query.getMetaData();
            assertThat(columns.getColumnLabel(1)).isEqualTo("p");
            assertThat(columns.getColumnType(1)).isEqualTo(Types.DECIMAL);
            assertThat(columns.getScale(1)).isEqualTo(2);
            assertThat(query.getParameterMetaData().getParameterCount()).isEqualTo(1);
            assertThat(insert.getMetaData()).isNull();
        }
        assertFails("42601", () -> connection.prepareStatement("SELECT FROM WHERE"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            INSERT INTO t VALUES (?, ?, ?)                       | BIGINT 19 0, DECIMAL 9 2, VARCHAR 5 0
            UPDATE t SET price = ? WHERE id = ?                  | DECIMAL 9 2, BIGINT 19 0
            SELECT 1 FROM t WHERE now() > ? AND id IN (?, 1) LIMIT ? | TIMESTAMP WITH TIME ZONE 35 6, BIGINT 19 0, BIGINT 19 0
            SELECT ?::DATE, sqrt(?)                              | DATE 10 0, DOUBLE 17 0
            SELECT 1 FROM t WHERE id = ANY(?) AND ? = ANY([1])   | BIGINT ARRAY 2147483647 0, INTEGER 10 0
            SELECT ?; SELECT ?                                   | ANY 0 0, ANY 0 0
            """)
    void parametersAreDescribedByWhatTheyMeet(String sql, String expected) throws SQLException {
        statement.execute("CREATE TABLE t (id BIGINT, price DECIMAL(9,2), name VARCHAR(5))");
        ParameterMetaData parameters = connection.prepareStatement(sql).getParameterMetaData();
        StringJoiner described = new StringJoiner(", ");
        for (int i = 1; i <= parameters.getParameterCount(); i++) {
            described.add(parameters.getParameterTypeName(i) + " " + parameters.getPrecision(i) + " "
                    + parameters.getScale(i));
        }

        assertThat(described).hasToString(expected);
    }

    @Test
    void resultIsDescribedForTheBoundValues() throws SQLException {
        try (PreparedStatement query = connection.prepareStatement("SELECT ?")) {
            assertThat(query.getMetaData().getColumnType(1)).isEqualTo(Types.VARCHAR);
            query.setLong(1, 1);
            assertThat(query.getMetaData().getColumnType(1)).isEqualTo(Types.BIGINT);
        }
    }

    @Test
    void structsAndStreamsAreBound() throws SQLException {
        statement.execute("CREATE TABLE t (point ROW(x BIGINT, day DATE), bytes VARBINARY)");
        try (PreparedStatement insert = connection.prepareStatement("INSERT INTO t VALUES (?, ?)");
                PreparedStatement field = connection.prepareStatement("SELECT (?).x")) {
            insert.setObject(
                    1,
                    connection.createStruct("ROW(x INTEGER, day DATE)", new Object[] {7, Date.valueOf("2024-01-05")}));
            insert.setBinaryStream(2, new ByteArrayInputStream(new byte[] {1, 2, 3}), 2);
            insert.executeUpdate();
            insert.setObject(
                    1, connection.createStruct("ROW(x INTEGER, day DATE)", new Object[] {null, null}), Types.STRUCT);
            insert.executeUpdate();
            assertThat(lines(statement.executeQuery("SELECT * FROM t")))
                    .containsExactly("(7,2024-01-05) \\x0102", "(,) \\x0102");

            field.setObject(1, row("SELECT point FROM t").getObject(1));
            assertThat(lines(field.executeQuery())).containsExactly("7");
        }
        assertFails("22023", () -> connection.createStruct("ROW(x INTEGER)", new Object[] {1, 2}));
    }

    @Test
    void largeObjectsCalendarsAndAsciiAreBound() throws SQLException {
        try (PreparedStatement query = connection.prepareStatement("SELECT ?, ?, ?, ?")) {
            query.setBlob(1, new SerialBlob(new byte[] {1, -1}));
            query.setObject(2, new SerialClob("é".toCharArray()), Types.CLOB);
            query.setObject(3, GregorianCalendar.from(ZonedDateTime.parse("2024-01-05T01:02:03+09:00")));
            query.setAsciiStream(4, new ByteArrayInputStream(new byte[] {'a', 'b', 'c'}), 2);
            assertThat(lines(query.executeQuery())).containsExactly("\\x01ff é 2024-01-05 01:02:03 ab");
            ResultSet row = first(query.executeQuery());
            assertThat(row.getAsciiStream(4)).hasContent("ab");
            assertFails("22021", () -> row.getAsciiStream(2));
            assertFails("22021", () -> query.setAsciiStream(4, new ByteArrayInputStream(new byte[] {-1})));
        }
    }

    @Test
    void commitClosesOnlyTheResultsThatAskForIt() throws SQLException {
        connection.setAutoCommit(false);
        ResultSet held = row("SELECT 1");
        connection.setHoldability(ResultSet.CLOSE_CURSORS_AT_COMMIT);
        ResultSet passing = connection.prepareStatement("SELECT 2").executeQuery();

        connection.commit();

        assertThat(List.of(held.isClosed(), passing.isClosed())).containsExactly(false, true);
    }

    @Test
    void followsATableThatWasReplaced() throws SQLException {
        statement.execute("CREATE TABLE t AS SELECT 1 AS a");
        try (PreparedStatement query = connection.prepareStatement("SELECT * FROM t")) {
            assertThat(lines(query.executeQuery())).containsExactly("1");
            statement.execute("DROP TABLE t");
            statement.execute("CREATE TABLE t AS SELECT 'x' AS a, 'y' AS b");
            assertThat(lines(query.executeQuery())).containsExactly("x y");
        }
    }

    @Test
    void batchInsertsEveryRow() throws SQLException {
        statement.execute("CREATE TABLE t (id INTEGER PRIMARY KEY, name VARCHAR)");
        try (PreparedStatement insert = connection.prepareStatement("INSERT INTO t VALUES (?, ?)")) {
            for (int id = 1; id <= 5000; id++) {
                insert.setInt(1, id);
                insert.setString(2, id % 2 == 0 ? null : "n" + id);
                insert.addBatch();
            }
            assertThat(insert.executeBatch()).hasSize(5000).containsOnly(1);
            assertThat(insert.executeBatch()).isEmpty();
        }
        assertThat(lines(statement.executeQuery("SELECT sum(id), count(name) FROM t")))
                .containsExactly("12502500 2500");
    }

    @Test
    void failedBatchReportsExactlyTheRowsThatItKept() throws SQLException {
        statement.execute("CREATE TABLE t (id INTEGER PRIMARY KEY)");
        try (PreparedStatement insert = connection.prepareStatement("INSERT INTO t VALUES (?)")) {
            for (int id : new int[] {1, 2, 2, 3}) {
                insert.setInt(1, id);
                insert.addBatch();
            }
            BatchUpdateException failure = (BatchUpdateException) assertFails("23505", insert::executeBatch);
            assertThat(failure.getUpdateCounts())
                    .hasSize(row("SELECT count(*) FROM t").getInt(1));
        }
    }
}

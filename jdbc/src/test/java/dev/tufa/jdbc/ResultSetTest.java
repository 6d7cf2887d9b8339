package dev.tufa.jdbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tufa.exec.type.Interval;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.sql.Date;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Timestamp;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.Period;
import java.util.Calendar;
import java.util.GregorianCalendar;
import java.util.List;
import java.util.TimeZone;
import org.junit.jupiter.api.Test;

class ResultSetTest extends JdbcTestBase {
    @Test
    void objectsHaveTheClassesThatMetadataNames() throws SQLException {
        ResultSet row = row("""
                SELECT true, 1::TINYINT, 2::SMALLINT, 3, 4::BIGINT, 1.5::REAL, 2.5::DOUBLE, 1.50, 'é',
                    DATE '2024-01-05', TIMESTAMP '2024-01-05 01:02:03.000004', INTERVAL '14' MONTH, INTERVAL '2' HOUR""");
        List<Object> expected = List.of(
                true,
                1,
                2,
                3,
                4L,
                1.5f,
                2.5,
                new BigDecimal("1.50"),
                "é",
                Date.valueOf("2024-01-05"),
                Timestamp.valueOf("2024-01-05 01:02:03.000004"),
                new Interval(14, 0, 0),
                new Interval(0, 0, 7_200_000_000L));
        for (int column = 1; column <= expected.size(); column++) {
            Object value = expected.get(column - 1);
            assertThat(row.getObject(column)).isEqualTo(value);
            assertThat(row.getMetaData().getColumnClassName(column))
                    .isEqualTo(value.getClass().getName());
        }
    }

    @Test
    void anIntervalIsADurationOrAPeriodWhereThatLosesNothing() throws SQLException {
        ResultSet row = row("SELECT INTERVAL '2 days 3 hours', INTERVAL '14 months 3 days'");
        assertThat(row.getObject(1, Duration.class)).isEqualTo(Duration.ofHours(51));
        assertThat(row.getObject(2, Period.class)).isEqualTo(Period.of(1, 2, 3));
        assertThatThrownBy(() -> row.getObject(1, Period.class)).hasMessageContaining("no time");
        assertThatThrownBy(() -> row.getObject(2, Duration.class)).hasMessageContaining("no months");
    }

    @Test
    void nullReadsAsZeroOrNull() throws SQLException {
        ResultSet row = row("SELECT NULL::INTEGER, NULL::DOUBLE, NULL::DATE, 0");
        assertThat(row.getInt(1)).isZero();
        assertThat(row.wasNull()).isTrue();
        assertThat(row.getInt(4)).isZero();
        assertThat(row.wasNull()).isFalse();
        assertThat(row.getDouble(2)).isZero();
        assertThat(row.wasNull()).isTrue();
        assertThat(row.getBoolean(1)).isFalse();
        assertThat(row.getString(3)).isNull();
        assertThat(row.getObject(3, LocalDate.class)).isNull();
    }

    @Test
    void valueBeyondAGettersRangeIsAnError() throws SQLException {
        ResultSet row = row("SELECT 5000000000 AS big, 128, 9223372036854775808, 1e300, 'NaN'::DOUBLE, '1e999999999'");
        assertThat(assertFails("22003", () -> row.getInt("big")).getMessage()).contains("big", "5000000000");
        assertFails("22003", () -> row.getObject(1, Integer.class));
        assertFails("22003", () -> row.getByte(2));
        assertFails("22003", () -> row.getLong(3));
        assertFails("22003", () -> row.getFloat(4));
        assertFails("22003", () -> row.getLong(4));
        assertFails("22003", () -> row.getInt(5));
        assertFails("22003", () -> row.getBigDecimal(5));
        assertFails("22003", () -> row.getLong(6));
    }

    @Test
    void dayThatJavaSqlLacksIsAnError() throws SQLException {
        ResultSet row =
                row("SELECT DATE '1582-10-05', [TIMESTAMP '1582-10-14 23:59'], DATE '1582-10-04', DATE '1582-10-15'");
        assertFails("22003", () -> row.getObject(1));
        assertFails("22003", () -> row.getDate(1, new GregorianCalendar()));
        assertFails("22003", () -> row.getTimestamp(1));
        assertFails("22003", () -> row.getArray(2));
        assertThat(row.getObject(1, LocalDate.class)).isEqualTo(LocalDate.of(1582, 10, 5));
        assertThat(row.getDate(3) + " " + row.getDate(4)).isEqualTo("1582-10-04 1582-10-15");
    }

    @Test
    void gettersConvert() throws SQLException {
        ResultSet row =
                row("SELECT 35::DECIMAL(38,0), -2.7, ' 12 ', 'no', '2024-01-05', DATE '2024-01-05', 0::DECIMAL(20,10)");
        assertThat(row.getObject(1, Long.class)).isEqualTo(35L);
        assertFails("22003", () -> row.getInt(2));
        assertFails("22003", () -> row.getObject(2, BigInteger.class));
        assertThat(row.getDouble(2)).isEqualTo(-2.7);
        assertThat(row.getShort(3)).isEqualTo((short) 12);
        assertThat(row.getBoolean(4)).isFalse();
        assertThat(row.getDate(5)).isEqualTo(Date.valueOf("2024-01-05"));
        assertThat(row.getTimestamp(6)).isEqualTo(Timestamp.valueOf("2024-01-05 00:00:00"));
        assertThat(row.getString(7)).isEqualTo("0.0000000000");
        assertFails("22P02", () -> row.getInt(4));
        assertFails("42846", () -> row.getInt(6));
        assertThat(row("SELECT 1099511627776::REAL").getLong(1)).isEqualTo(1L << 40);
        assertThat(row("SELECT 12.00").getInt(1)).isEqualTo(12);
        assertFails("22003", () -> row("SELECT 0.5::DOUBLE").getLong(1));
    }

    @Test
    void anArrayIsReadAsAJavaArray() throws SQLException {
        ResultSet row = row("SELECT [1, 2], [['a', NULL]], [1, NULL]");

        assertThat(row.getObject(1, long[].class)).containsExactly(1, 2);
        assertThat(row.getObject(2, String[][].class)[0]).containsExactly("a", null);
        assertFails("22004", () -> row.getObject(3, int[].class));
    }

    @Test
    void calendarSaysWhichDayAndTimeAnInstantIs() throws SQLException {
        statement.execute("SET time_zone = 'UTC'");
        ResultSet row = row("SELECT TIMESTAMPTZ '1970-01-01 20:00Z'");
        Calendar tokyo = new GregorianCalendar(TimeZone.getTimeZone("Asia/Tokyo"));

        assertThat(row.getDate(1, tokyo)).hasTime(Duration.ofHours(24 - 9).toMillis());
        assertThat(row.getTime(1, tokyo)).hasTime(Duration.ofHours(5 - 9).toMillis());
    }

    @Test
    void calendarAndTimeZoneSayWhichInstantATimestampIs() throws SQLException {
        statement.execute("SET time_zone = 'Asia/Tokyo'");
        ResultSet row = row("SELECT TIMESTAMP '1970-01-01 00:00:00.000001'");
        Calendar newYork = new GregorianCalendar(TimeZone.getTimeZone("America/New_York"));
        assertThat(row.getTimestamp(1, newYork).toInstant()).isEqualTo(Instant.parse("1970-01-01T05:00:00.000001Z"));
        assertThat(row.getObject(1, Instant.class)).isEqualTo(Instant.parse("1969-12-31T15:00:00.000001Z"));
    }

    @Test
    void cursorKnowsWhereItIs() throws SQLException {
        ResultSet rows = statement.executeQuery("SELECT 1 AS Total");
        assertThat(rows.isBeforeFirst()).isTrue();
        assertFails("24000", () -> rows.getInt(1));
        assertThat(first(rows).getInt("TOTAL")).isEqualTo(1);
        assertThat(rows.getRow()).isEqualTo(1);
        assertThat(assertFails("42703", () -> rows.getInt("totl")).getMessage()).contains("Total");
        assertFails("22023", () -> rows.getInt(2));
        assertThat(rows.next()).isFalse();
        assertThat(rows.next()).isFalse();
        assertFails("24000", () -> rows.getInt(1));
        assertThat(statement.executeQuery("SELECT 1 WHERE false").isBeforeFirst())
                .isFalse();
    }

    @Test
    void textStaysRightAcrossBatchesAndDictionaries() throws SQLException {
        createNumbers();
        statement.execute("CREATE TABLE t AS SELECT n, 'é' || (n / 5000)::VARCHAR AS s FROM numbers");
        statement.execute(
                "CREATE TABLE u AS SELECT n + 100000 AS n, 'é' || (n / 5000 + 20)::VARCHAR AS s FROM numbers");
        int count = 0;
        for (ResultSet rows = statement.executeQuery("SELECT * FROM t UNION ALL SELECT * FROM u");
                rows.next();
                count++) {
            assertThat(rows.getString(2)).isEqualTo("é" + rows.getInt(1) / 5000);
        }
        assertThat(count).isEqualTo(200_000);
    }
}

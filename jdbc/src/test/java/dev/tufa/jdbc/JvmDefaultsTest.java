package dev.tufa.jdbc;

import static dev.tufa.jdbc.JdbcTestBase.first;
import static dev.tufa.jdbc.JdbcTestBase.lines;
import static org.assertj.core.api.Assertions.assertThat;

import java.sql.Connection;
import java.sql.Date;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Time;
import java.sql.Timestamp;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.Calendar;
import java.util.Locale;
import java.util.TimeZone;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Runs in zones that skip hours and days, and in locales with their own digits, years and capital letters. */
class JvmDefaultsTest {
    private final TimeZone usualZone = TimeZone.getDefault();
    private final Locale usualLocale = Locale.getDefault();

    @AfterEach
    void restore() {
        TimeZone.setDefault(usualZone);
        Locale.setDefault(usualLocale);
    }

    @ParameterizedTest
    @CsvSource({
        "America/New_York, tr-TR",
        "Pacific/Apia, th-TH-u-ca-buddhist-nu-thai",
        "Asia/Kathmandu, ar-EG",
        "America/Sao_Paulo, ja-JP-u-ca-japanese",
        "Europe/Amsterdam, de-DE"
    })
    void valuesAreTheSameEverywhere(String zone, String locale) throws SQLException {
        TimeZone.setDefault(TimeZone.getTimeZone(zone));
        Locale.setDefault(Locale.forLanguageTag(locale));
        try (Connection connection = DriverManager.getConnection("jdbc:tufa:;TIME_ZONE=UTC")) {
            checkText(connection);
            try (PreparedStatement echo = connection.prepareStatement("SELECT ?")) {
                checkJavaTime(echo);
                checkJavaSql(echo);
                checkCalendars(echo);
            }
        }
    }

    private static void checkText(Connection connection) throws SQLException {
        connection
                .createStatement()
                .execute("CREATE TABLE ITEMS (ID INT PRIMARY KEY); INSERT INTO items VALUES (1234)");
        assertThat(lines(connection.createStatement().executeQuery("""
                SELECT MIN(id) * 1.5, 0.25::DOUBLE, upper('i'), lower('I'), INTERVAL '90 MINUTES',
                    TIMESTAMPTZ '2024-03-10 02:30Z', {fn MONTHNAME({d '2024-04-05'})} FROM Items""")))
                .containsExactly("1851.0 0.25 I i 01:30:00 2024-03-10 02:30:00+00 April");
        assertThat(lines(
                        connection.getMetaData().getColumns(null, "PUBLIC", "items", "id"),
                        "ordinal_position",
                        "IS_NULLABLE",
                        "TYPE_NAME"))
                .containsExactly("1 NO INTEGER");
    }

    /** Each of these is missing from one of the zones. */
    private static void checkJavaTime(PreparedStatement echo) throws SQLException {
        for (String text : new String[] {"2024-03-10 02:30:00.000001", "2011-12-30 12:00:00", "2018-11-04 00:00:00"}) {
            LocalDateTime time = LocalDateTime.parse(text.replace(' ', 'T'));
            ResultSet row = echo(echo, time);
            assertThat(row.getString(1)).isEqualTo(text);
            assertThat(row.getObject(1, LocalDateTime.class)).isEqualTo(time);
            assertThat(row.getObject(1, Instant.class)).isEqualTo(Instant.parse(text.replace(' ', 'T') + "Z"));
            assertThat(echo(echo, time.toLocalDate()).getObject(1, LocalDate.class))
                    .isEqualTo(time.toLocalDate());
        }
    }

    /** JDBC has these show their fields in the JVM's zone. */
    private static void checkJavaSql(PreparedStatement echo) throws SQLException {
        for (Object value : new Object[] {
            Date.valueOf("2018-11-04"),
            Date.valueOf("1500-02-28"),
            Time.valueOf("23:59:58"),
            Timestamp.valueOf("1890-01-01 00:00:00.123456"),
            Timestamp.valueOf("2024-11-03 01:30:00.000001")
        }) {
            ResultSet row = echo(echo, value);
            assertThat(row.getString(1)).isEqualTo(value.toString());
            assertThat(row.getObject(1)).isEqualTo(value);
        }
    }

    /** Only a calendar's zone counts, though the locale may give it years of another era. */
    private static void checkCalendars(PreparedStatement echo) throws SQLException {
        Calendar lima = Calendar.getInstance(TimeZone.getTimeZone("America/Lima"));
        Instant instant = Instant.parse("2024-03-10T07:30:00.000001Z");
        echo.setTimestamp(1, Timestamp.from(instant), lima);
        ResultSet row = first(echo.executeQuery());
        assertThat(row.getString(1)).isEqualTo("2024-03-10 02:30:00.000001");
        assertThat(row.getTimestamp(1, lima).toInstant()).isEqualTo(instant);

        Date midnight = row.getDate(1, lima);
        Time time = row.getTime(1, lima);
        assertThat(midnight).hasTime(Instant.parse("2024-03-10T05:00:00Z").toEpochMilli());
        assertThat(time).hasTime(Instant.parse("1970-01-01T07:30:00Z").toEpochMilli());
        echo.setDate(1, midnight, lima);
        assertThat(lines(echo.executeQuery())).containsExactly("2024-03-10");
        echo.setTime(1, time, lima);
        assertThat(lines(echo.executeQuery())).containsExactly("02:30:00");
    }

    private static ResultSet echo(PreparedStatement echo, Object value) throws SQLException {
        echo.setObject(1, value);
        return first(echo.executeQuery());
    }
}

package dev.tufa.jdbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.sql.Array;
import java.sql.Connection;
import java.sql.Date;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Struct;
import java.sql.Time;
import java.sql.Timestamp;
import java.sql.Types;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.util.Calendar;
import java.util.List;
import java.util.Map;
import java.util.TimeZone;
import java.util.UUID;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** Binds and reads zoned times, times of day, bytes, UUIDs and nested values. */
final class TypesTest {
    private static final Instant NOON = Instant.parse("2024-07-01T12:00:00.123456Z");

    private final Connection connection = DriverManager.getConnection("jdbc:tufa:;time_zone=Asia/Kolkata");

    TypesTest() throws SQLException {}

    @AfterEach
    void close() throws SQLException {
        connection.close();
    }

    private ResultSet row(String sql, Object... values) throws SQLException {
        PreparedStatement statement = connection.prepareStatement(sql);
        for (int i = 0; i < values.length; i++) {
            statement.setObject(i + 1, values[i]);
        }
        ResultSet rows = statement.executeQuery();
        assertThat(rows.next()).isTrue();
        return rows;
    }

    @Test
    void anInstantIsShownInTheConnectionsZone() throws SQLException {
        ResultSet row = row("SELECT ?", NOON.atOffset(ZoneOffset.ofHours(-7)));
        assertThat(row.getMetaData().getColumnType(1)).isEqualTo(Types.TIMESTAMP_WITH_TIMEZONE);
        assertThat(row.getString(1)).isEqualTo("2024-07-01 17:30:00.123456+05:30");
        assertThat(row.getObject(1)).hasToString("2024-07-01T17:30:00.123456+05:30");
        assertThat(row.getObject(1, Instant.class)).isEqualTo(NOON);
        assertThat(row.getTimestamp(1).toInstant()).isEqualTo(NOON);
    }

    @Test
    void aBoundTimestampKeepsItsMicrosecondsAndItsInstant() throws SQLException {
        try (PreparedStatement statement =
                connection.prepareStatement("SELECT CAST(? AS TIMESTAMP(6)), ?::TIMESTAMPTZ")) {
            statement.setTimestamp(1, Timestamp.valueOf("2024-01-01 00:00:00.123456"));
            statement.setTimestamp(2, Timestamp.from(NOON), Calendar.getInstance(TimeZone.getTimeZone("GMT-03:00")));
            ResultSet row = statement.executeQuery();
            assertThat(row.next()).isTrue();
            assertThat(row.getString(1)).isEqualTo("2024-01-01 00:00:00.123456");
            assertThat(row.getObject(2, Instant.class)).isEqualTo(NOON);
        }
        ResultSet local = row("SELECT ?::TIMESTAMPTZ", LocalDateTime.parse("2024-07-01T17:30:00.123456"));
        assertThat(local.getObject(1, Instant.class)).isEqualTo(NOON);
    }

    @Test
    void aBoundLocalDateFindsItsDay() throws SQLException {
        LocalDate day = LocalDate.of(2024, 1, 5);
        ResultSet row = row("SELECT d FROM (VALUES (DATE '2024-04-05'), (DATE '2024-01-05')) t(d) WHERE d = ?", day);
        assertThat(row.getObject(1, LocalDate.class)).isEqualTo(day);
    }

    @Test
    void aBatchIsRoundedToItsColumn() throws SQLException {
        try (PreparedStatement create = connection.prepareStatement("CREATE TABLE rounded (seen TIMESTAMP(3))")) {
            create.execute();
        }
        try (PreparedStatement insert = connection.prepareStatement("INSERT INTO rounded VALUES (?)")) {
            for (String fraction : List.of("0016", "0024")) {
                insert.setTimestamp(1, Timestamp.valueOf("2024-01-01 00:00:00." + fraction));
                insert.addBatch();
            }
            insert.executeBatch();
        }
        assertThat(row("SELECT count(*) FROM rounded WHERE seen = '2024-01-01 00:00:00.002'")
                        .getInt(1))
                .isEqualTo(2);
    }

    @Test
    void timesOfDay() throws SQLException {
        LocalTime time = LocalTime.parse("23:59:58.000001");
        ResultSet row = row("SELECT ?, ?, {t '24:00:00'}", time, Time.valueOf("01:02:03"));
        assertThat(row.getMetaData().getColumnType(1)).isEqualTo(Types.TIME);
        assertThat(row.getObject(1, LocalTime.class)).isEqualTo(time);
        assertThat(row.getObject(2)).isEqualTo(Time.valueOf("01:02:03"));
        assertThat(row.getObject(3, LocalTime.class)).isEqualTo(LocalTime.MAX);
    }

    @Test
    void bytesAndUuids() throws SQLException {
        byte[] bytes = {0, -1, 10};
        UUID id = new UUID(-2, 3);
        ResultSet row = row("SELECT ?, ?", bytes, id);
        assertThat(row.getMetaData().getColumnType(1)).isEqualTo(Types.VARBINARY);
        assertThat(row.getObject(1)).isEqualTo(bytes);
        assertThat(row.getBytes(1)).isEqualTo(bytes);
        assertThat(row.getBinaryStream(1)).hasBinaryContent(bytes);
        assertThat(row.getString(1)).isEqualTo("\\x00ff0a");
        assertThat(row.getObject(2)).isEqualTo(id);
        assertThat(row.getString(2)).isEqualTo("ffffffff-ffff-fffe-0000-000000000003");
    }

    @Test
    void arrays() throws SQLException {
        Array bound = connection.createArrayOf("integer", new Integer[] {1, null, 3});
        ResultSet row = row("SELECT ?, 2 = ANY(?), ?", bound, new long[] {1, 2}, List.of(List.of("a"), List.of()));
        assertThat(row.getMetaData().getColumnType(1)).isEqualTo(Types.ARRAY);
        assertThat(row.getArray(1).getBaseType()).isEqualTo(Types.INTEGER);
        assertThat((Integer[]) row.getArray(1).getArray()).containsExactly(1, null, 3);
        assertThat((Integer[]) row.getArray(1).getArray(3, 5)).containsExactly(3);
        assertThat(row.getBoolean(2)).isTrue();
        assertThat(row.getString(3)).isEqualTo("{{a},{}}");
        assertThat((Object) row.getObject(3, List.class)).isEqualTo(List.of(List.of("a"), List.of()));
        assertThatThrownBy(() -> row("SELECT ?", List.of(1, true))).hasMessageContaining("mixes types");
    }

    @Test
    void mapsAndRows() throws SQLException {
        ResultSet row = row("SELECT ?, {'x': 1, 'at': DATE '2024-01-02'}", Map.of("a", 1));
        assertThat(row.getObject(1)).isEqualTo(Map.of("a", 1));
        assertThat(row.getMetaData().getColumnType(2)).isEqualTo(Types.STRUCT);
        assertThat(((Struct) row.getObject(2)).getAttributes()).containsExactly(1, Date.valueOf("2024-01-02"));
        assertThat((Object) row.getObject(2, Map.class)).isEqualTo(Map.of("x", 1, "at", LocalDate.of(2024, 1, 2)));
    }
}

package dev.tufa.jdbc;

import static com.google.common.base.Preconditions.checkArgument;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tufa.jdbc.api.BatchStream;
import dev.tufa.jdbc.api.TufaConnection;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.Period;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

/** Records as tables and as results. */
class RecordsTest extends JavaApiTestBase {
    private enum Color {
        RED,
        GREEN
    }

    private record Point(int x, @Nullable Double y) {}

    private record Primitives(boolean flag, byte b, short s, int i, long l, float f, double d, char c) {}

    private record Objects(
            @Nullable String text,
            @Nullable Color color,
            @Nullable BigDecimal price,
            @Nullable BigInteger huge,
            @Nullable UUID id,
            @Nullable LocalDate day,
            @Nullable LocalTime time,
            @Nullable LocalDateTime stamp,
            @Nullable Instant instant,
            @Nullable Duration span,
            @Nullable Period period,
            @Nullable List<Point> points,
            @Nullable Map<String, Set<Long>> index) {}

    private record Item(int id, @Nullable String name) {}

    private static List<Item> items(int count) {
        return IntStream.range(0, count)
                .mapToObj(id -> new Item(id, id % 3 == 0 ? null : "n" + id % 5))
                .toList();
    }

    @Test
    void primitivesKeepTheirTypesAndValues() throws SQLException {
        List<Primitives> rows = List.of(
                new Primitives(
                        true, Byte.MIN_VALUE, Short.MIN_VALUE, Integer.MIN_VALUE, Long.MIN_VALUE, 0.5f, -0.0, 'é'),
                new Primitives(
                        false, (byte) 1, (short) 2, 3, Long.MAX_VALUE, Float.NaN, Double.POSITIVE_INFINITY, 'a'));
        tufa().register("t", Primitives.class, rows);
        assertThat(tufa().queryRecords(Primitives.class, "SELECT * FROM t")).isEqualTo(rows);
        assertThat(query("SELECT b, s, i, f, c FROM t WHERE flag")).containsExactly("-128 -32768 -2147483648 0.5 é");
        assertThat(lines(connection.getMetaData().getColumns(null, null, "t", "_"), "TYPE_NAME", "IS_NULLABLE"))
                .containsExactly(
                        "TINYINT NO", "SMALLINT NO", "INTEGER NO", "BIGINT NO", "REAL NO", "DOUBLE NO", "VARCHAR NO");
    }

    @Test
    void objectsAndNullsSurviveBeingStored() throws SQLException {
        List<Objects> rows = List.of(
                new Objects(
                        "😀",
                        Color.GREEN,
                        new BigDecimal("-12345678901234567890.123456789012"),
                        BigInteger.TEN.pow(30),
                        new UUID(-1, 2),
                        LocalDate.of(1500, 3, 1),
                        LocalTime.NOON,
                        LocalDateTime.parse("1969-12-31T23:59:59.999999"),
                        Instant.parse("2024-02-29T10:00:00.000001Z"),
                        Duration.ofHours(49),
                        Period.of(1, 2, 3),
                        Arrays.asList(new Point(1, null), null, new Point(2, 0.5)),
                        Map.of("a", Set.of(7L))),
                new Objects(null, null, null, null, null, null, null, null, null, null, null, null, null));
        tufa().register("t", Objects.class, rows);
        statement.execute("CREATE TABLE kept AS SELECT * FROM t");
        assertThat(tufa().queryRecords(Objects.class, "SELECT * FROM kept")).isEqualTo(rows);
        assertThat(query("SELECT color, day, stamp, points[3].y, index['a'][1] FROM t WHERE text = '😀'"))
                .containsExactly("GREEN 1500-03-01 1969-12-31 23:59:59.999999 0.5 7");
    }

    @Test
    void arraysAndOtherTimesAreConverted() throws SQLException {
        @SuppressWarnings("ArrayRecordComponent") // Compared by hand.
        record Row(int[] numbers, byte[] bytes, OffsetDateTime moment, java.sql.Date day, LocalDateTime fine) {}
        statement.execute("SET time_zone = '+02:00'");
        OffsetDateTime moment = OffsetDateTime.parse("2024-01-01T10:00Z");
        LocalDateTime fine = LocalDateTime.parse("2024-01-01T23:59:59.9999995");
        java.sql.Date day = java.sql.Date.valueOf("2020-05-06");
        tufa().register("t", Row.class, List.of(new Row(new int[] {1, 2}, new byte[] {-1}, moment, day, fine)));
        Row row = tufa().queryRecords(Row.class, "SELECT * FROM t").get(0);
        assertThat(row.numbers()).containsExactly(1, 2);
        assertThat(row.bytes()).containsExactly(-1);
        assertThat(row.moment()).hasToString("2024-01-01T12:00+02:00");
        assertThat(row.day()).isEqualTo(day);
        assertThat(row.fine()).hasToString("2024-01-02T00:00");
    }

    @Test
    void manyRecordsAreScannedInOrderAndJoined() throws SQLException {
        for (String settings : List.of(TINY, "backend=arrow")) {
            reconnect(settings);
            tufa().register("items", Item.class, items(1000));
            assertThat(tufa().queryRecords(Item.class, "SELECT name, 1 AS other, id FROM items"))
                    .isEqualTo(items(1000));
            assertThat(query("SELECT count(*), count(a.name), sum(b.id) FROM items a JOIN items b ON a.id = b.id + 1"))
                    .containsExactly("999 666 498501");
            assertThat(query("SELECT count(*) FROM items")).containsExactly("1000");
            assertThat(query("SELECT id FROM items ORDER BY name DESC NULLS LAST, id DESC LIMIT 2"))
                    .containsExactly("994", "989");
        }
    }

    @Test
    void registeringAgainReplacesTheRowsAndTheColumns() throws SQLException {
        List<Item> changing = new ArrayList<>(items(2));
        tufa().register("t", Item.class, changing);
        changing.clear();
        try (PreparedStatement all = connection.prepareStatement("SELECT * FROM t")) {
            ResultSet early = statement.executeQuery("SELECT * FROM t");
            tufa().register("t", Item.class, List.of(new Item(5, "five")));
            assertThat(lines(early)).containsExactly("0 null", "1 n1");
            assertThat(lines(all.executeQuery())).containsExactly("5 five");
            tufa().register("T", Point.class, List.of(new Point(1, 2.5)));
            assertThat(lines(all.executeQuery())).containsExactly("1 2.5");
            assertThat(tufa().unregister("t")).isTrue();
            assertFails("42P01", all::executeQuery);
        }
        assertThat(tufa().unregister("t")).isFalse();
    }

    @Test
    void aCachedPlanDoesNotKeepTheRecords() throws SQLException {
        java.lang.ref.WeakReference<Item> watched = registerAndQuery();
        tufa().unregister("t");
        System.gc();
        assertThat(watched.get()).isNull();
    }

    private java.lang.ref.WeakReference<Item> registerAndQuery() throws SQLException {
        Item item = new Item(1, "one");
        tufa().register("t", Item.class, List.of(item));
        assertThat(tufa().queryRecords(Item.class, "SELECT * FROM t")).containsExactly(item);
        return new java.lang.ref.WeakReference<>(item);
    }

    @Test
    void aRegisteredTableIsTemporaryAndReadOnly() throws SQLException {
        try (Connection first = DriverManager.getConnection("jdbc:tufa:mem:records;read_only=true");
                Connection second = DriverManager.getConnection("jdbc:tufa:mem:records")) {
            second.createStatement().execute("CREATE TABLE t AS SELECT 9 AS id");
            first.unwrap(TufaConnection.class).register("t", Item.class, items(1));
            assertThat(lines(first.createStatement().executeQuery("SELECT id FROM t")))
                    .containsExactly("0");
            assertThat(lines(second.createStatement().executeQuery("SELECT id FROM t")))
                    .containsExactly("9");
            assertThat(lines(first.getMetaData().getTables(null, null, "t", null), "TABLE_SCHEM"))
                    .containsExactlyInAnyOrder("pg_temp", "public");
        }
        tufa().register("r", Item.class, items(2));
        assertThat(query("SHOW TABLES")).containsExactly("r");
        assertThat(query("SELECT column_name FROM information_schema.columns")).containsExactly("id", "name");
        for (String write : List.of(
                "INSERT INTO r VALUES (1, 'a')",
                "DELETE FROM r",
                "TRUNCATE r",
                "ALTER TABLE r RENAME TO s",
                "CREATE INDEX ON r (id)")) {
            assertFails("42809", () -> statement.execute(write));
        }
        statement.execute("DROP TABLE r; CREATE TEMP TABLE r (id INTEGER)");
        assertFails("42P07", () -> tufa().register("r", Item.class, items(2)));
        assertThat(tufa().unregister("r")).isFalse();
    }

    @Test
    void aViewFollowsTheRowsAndPinsTheColumns() throws SQLException {
        tufa().register("t", Item.class, items(2));
        statement.execute("CREATE VIEW v AS SELECT count(*) AS n FROM t");
        tufa().register("t", Item.class, items(500));
        assertThat(query("SELECT n FROM v")).containsExactly("500");
        assertFails("2BP01", () -> tufa().register("t", Point.class, List.of()));
        tufa().unregister("t");
        assertFails("42P01", () -> query("SELECT n FROM v"));
    }

    @Test
    void whatCannotBeATableIsRefused() throws SQLException {
        record Odd(Thread thread) {}
        record Chain(@Nullable Chain next) {}
        record Twice(int a, int A) {}
        assertThat(assertFails("0A000", () -> tufa().register("t", Odd.class, List.of()))
                        .getMessage())
                .contains("Odd.thread", "java.lang.Thread");
        assertFails("0A000", () -> tufa().register("t", Chain.class, List.of()));
        assertFails("42701", () -> tufa().register("t", Twice.class, List.of()));
        assertFails("22023", () -> tufa().register("t", Item.class, Arrays.asList(new Item(1, "a"), null)));
        record Dated(LocalDate day) {}
        tufa().register("t", Dated.class, List.of(new Dated(LocalDate.of(1_000_000, 1, 1))));
        assertFails("22008", () -> query("SELECT day FROM t"));
        assertFails("22023", () -> tufa().register("", Item.class, List.of()));
        tufa().register("t", Item.class, List.of(new Item(1, "\uD800")));
        assertThat(assertFails("22021", () -> query("SELECT name FROM t")).getMessage())
                .contains("Item.name");
    }

    @Test
    void numbersAreReadAsAnyTypeThatHoldsThemExactly() throws SQLException {
        record Numbers(int itemCount, double d, float f, BigDecimal exact, Long boxed) {}
        assertThat(
                        tufa().queryRecords(
                                        Numbers.class,
                                        "SELECT 7::BIGINT AS ITEM_COUNT, 19.99 AS d, 0.5::DOUBLE AS f, 3 AS exact, 4.00 AS boxed"))
                .containsExactly(new Numbers(7, 19.99, 0.5f, new BigDecimal("3"), 4L));
    }

    @Test
    void aResultThatDoesNotFitIsAnError() {
        record Real(float f) {}
        record Paint(Color color) {}
        record Span(Duration span) {}
        record Months(Period span) {}
        assertThat(failure("42703", "SELECT 1 AS x, 2 AS z WHERE false")).contains("\"y\"", "x, z");
        failure("42702", "SELECT 1 AS x, 2 AS X, 3 AS y");
        assertThat(failure("42804", "SELECT 'a' AS x, 1 AS y WHERE false")).contains("VARCHAR", "Point.x", "int");
        assertThat(failure("22004", "SELECT NULL::INTEGER AS x, 1 AS y")).contains("\"x\"", "Integer");
        assertThat(failure("22003", "SELECT 1.5 AS x, 1 AS y")).contains("1.5");
        failure("22003", "SELECT 2147483648 AS x, 1 AS y");
        failure("22003", "SELECT 1 AS x, 9007199254740993 AS y");
        assertFails("22003", () -> tufa().queryRecords(Real.class, "SELECT 0.1::DOUBLE AS f"));
        assertFails("22P02", () -> tufa().queryRecords(Paint.class, "SELECT 'red' AS color"));
        assertThatThrownBy(() -> tufa().queryRecords(Span.class, "SELECT INTERVAL '1 month' AS span"))
                .isInstanceOf(SQLException.class);
        assertThatThrownBy(() -> tufa().queryRecords(Months.class, "SELECT INTERVAL '1 hour' AS span"))
                .isInstanceOf(SQLException.class);
    }

    private String failure(String state, String sql) {
        return String.valueOf(
                assertFails(state, () -> tufa().queryRecords(Point.class, sql)).getMessage());
    }

    @Test
    void aRecordsOwnExceptionIsTheCauseAndEndsTheStream() throws SQLException {
        record Positive(int n) {
            Positive {
                checkArgument(n > 0, "not positive");
            }
        }
        assertThat(tufa().queryRecords(Positive.class, "SELECT 1 AS n")).containsExactly(new Positive(1));
        try (BatchStream stream = tufa().query("SELECT 0 AS n")) {
            assertThat(assertFails("38000", () -> stream.nextRecords(Positive.class))
                            .getCause())
                    .hasMessage("not positive");
            assertFails("38000", () -> stream.nextRecords(Positive.class));
        }
    }
}

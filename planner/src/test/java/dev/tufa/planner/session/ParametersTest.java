package dev.tufa.planner.session;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tufa.exec.error.SqlState;
import dev.tufa.exec.expression.LocalInstant;
import dev.tufa.exec.type.Interval;
import dev.tufa.exec.type.Type;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

final class ParametersTest {
    private final TestSession sql = new TestSession();

    @BeforeEach
    void createSales() {
        sql.run("CREATE TABLE sales(id INT PRIMARY KEY, region VARCHAR(3), amt INT, d DATE)");
        sql.run(
                "INSERT INTO sales VALUES (1, 'N', 10, '2024-01-05'), (2, 'N', 20, '2024-04-05'), (3, 'S', NULL, NULL)");
    }

    @AfterEach
    void close() {
        sql.close();
    }

    @Test
    void everyKindOfValueComesBackAsItWent() {
        List<Object> values = Arrays.asList(
                true,
                (byte) 1,
                (short) 2,
                3,
                4L,
                0.1f,
                0.1,
                new BigDecimal("12345678901234567890.120"),
                "李雷 \uD83D\uDE00",
                LocalDate.of(1, 1, 1),
                LocalDateTime.parse("2024-01-01T00:00:00.123456"),
                new Interval(5, -4, 3),
                null);
        for (Object value : values) {
            assertThat(sql.value("SELECT ?", value)).isEqualTo(value);
        }
    }

    @Test
    void aNumberOfTooManyDigitsBecomesTheNearerOfDecimalAndDouble() {
        String cast = "SELECT ?::DECIMAL(38, 2)";
        BigDecimal exact = new BigDecimal("12345678901234567890.12");
        assertThat(sql.value(cast, exact.setScale(30))).isEqualTo(exact);
        assertThat(sql.value(cast, exact.add(new BigDecimal("1E-40")))).isEqualTo(exact);
        assertThat(sql.value("SELECT ?", new BigDecimal("9." + "9".repeat(40)))).isEqualTo(BigDecimal.TEN);
        assertThat(sql.value("SELECT ?", new BigDecimal("0E-50"))).isEqualTo(BigDecimal.ZERO);
        assertThat(sql.value("SELECT ?", new BigDecimal(Math.PI))).isEqualTo(Math.PI);
        assertThat(sql.value("SELECT ?", new BigDecimal("1E-50"))).isEqualTo(1e-50);
        assertThat(sql.value("SELECT ?", new BigDecimal("1E+50"))).isEqualTo(1e50);
        sql.fails(SqlState.NUMERIC_OUT_OF_RANGE, "SELECT ?", new BigDecimal("1E+400"));
        sql.fails(SqlState.NUMERIC_OUT_OF_RANGE, "SELECT ?", new BigDecimal("1E-400"));
    }

    @Test
    void aYearBeyondTheTypesIsRefused() {
        for (LocalDate day : List.of(LocalDate.of(0, 12, 30), LocalDate.of(100_000, 1, 2))) {
            Instant instant = day.atStartOfDay().toInstant(ZoneOffset.UTC);
            for (Object value : List.of(day, day.atStartOfDay(), instant, List.of(day))) {
                sql.fails(SqlState.DATETIME_OVERFLOW, "SELECT ?", value);
            }
            LocalInstant both = new LocalInstant(LocalDateTime.of(1, 1, 1, 0, 0), instant);
            assertThat(sql.value("SELECT ?", both)).isEqualTo(both.local());
            sql.fails(SqlState.DATETIME_OVERFLOW, "SELECT ?::TIMESTAMPTZ", both);
        }
    }

    @Test
    void aStringIsNotRoundedToTheOtherRowsOfItsColumn() {
        for (String rows : List.of("VALUES (1.5), (?)", "SELECT 1.5 UNION SELECT ?", "SELECT ? EXCEPT SELECT 1.5")) {
            String query = "SELECT max(x) FROM (" + rows + ") t(x)";
            assertThat(sql.value(query, "2.50")).isEqualTo(new BigDecimal("2.5"));
            sql.fails(SqlState.DATATYPE_MISMATCH, query, "2.55");
            sql.fails(SqlState.DATATYPE_MISMATCH, query, "2.500000000000001");
        }
        String lists = "SELECT max(x[1]) FROM (VALUES ([1.5]), (?)) t(x)";
        assertThat(sql.value(lists, "{2.50}")).isEqualTo(new BigDecimal("2.5"));
        sql.fails(SqlState.DATATYPE_MISMATCH, lists, "{2.55}");
        String wide = "9".repeat(36) + ".25";
        assertThat(sql.value("SELECT max(x) FROM (VALUES (1::DECIMAL(38, 2)), (?)) t(x)", wide))
                .isEqualTo(new BigDecimal(wide));
    }

    @Test
    void aValueIsNotRoundedToTheColumnThatItIsComparedWith() {
        String query = "SELECT count(*) FROM sales WHERE amt >= ?";
        assertThat(sql.value(query, 10)).isEqualTo(2L);
        assertThat(sql.value(query, 10.4)).isEqualTo(1L);
        assertThat(sql.value(query, new BigDecimal("10.4"))).isEqualTo(1L);
        assertThat(sql.value(query, 5_000_000_000L)).isEqualTo(0L);
        assertThat(sql.value(query, (Object) null)).isEqualTo(0L);
    }

    @Test
    void textTakesTheTypeOfWhatItMeets() {
        assertThat(sql.value("SELECT id FROM sales WHERE d = ?", "2024-04-05")).isEqualTo(2);
        assertThat(sql.value("SELECT amt + ? FROM sales WHERE id = ?", "5", "1"))
                .isEqualTo(15);
        assertThat(sql.value("SELECT id FROM sales WHERE id = ANY(?)", "{2, 9, NULL}"))
                .isEqualTo(2);
        assertThat(sql.run(
                        "SELECT 'a'::VARCHAR(1) = ANY(?), 1.50 = ANY(?), ? = ANY([1.50]), ? = ANY([7]), ? = ANY(?)",
                        "{ab}",
                        "{1.501}",
                        "1.501",
                        "07",
                        "b",
                        "{a,b}"))
                .containsExactly(List.of(false, false, false, true, true));
        assertThat(sql.value("SELECT 0.123456789012345678 = ?", "0.123456789012345678"))
                .isEqualTo(true);
        sql.fails(SqlState.INVALID_TEXT_REPRESENTATION, "SELECT id FROM sales WHERE id = ?", "1 OR true");
    }

    @Test
    void parametersWorkInListsLimitsSubqueriesAndFrames() {
        assertThat(sql.value("SELECT sum(id) FROM sales WHERE id IN (?, ?, ?)", 1, 3L, null))
                .isEqualTo(4L);
        assertThat(sql.value("SELECT id FROM sales ORDER BY id LIMIT ? OFFSET ?", 1, 2L))
                .isEqualTo(3);
        assertThat(sql.value("SELECT (SELECT max(id) + ? FROM sales WHERE id < ?)", 10, 3))
                .isEqualTo(12);
        assertThat(sql.run("SELECT sum(id) OVER (ORDER BY id ROWS ? PRECEDING) FROM sales ORDER BY id", 1))
                .containsExactly(List.of(1L), List.of(3L), List.of(5L));
    }

    @Test
    void aPreparedInsertConvertsAndChecksEachRow() {
        String insert = "INSERT INTO sales VALUES (?, ?, ?, ?)";
        sql.run(insert, 4, "E", 1.6, "2024-06-01");
        sql.run(insert, 5L, 7, null, LocalDate.of(2024, 6, 2));
        sql.fails(SqlState.STRING_TOO_LONG, insert, 6, "West", 1.6, "2024-06-01");
        sql.fails(SqlState.UNIQUE_VIOLATION, insert, 4, "W", 1.6, "2024-06-01");
        assertThat(sql.run("SELECT * FROM sales WHERE id > 3"))
                .containsExactly(
                        List.of(4, "E", 2, LocalDate.of(2024, 6, 1)),
                        Arrays.asList(5, "7", null, LocalDate.of(2024, 6, 2)));
    }

    @Test
    void theNumberAndClassOfValuesAreChecked() {
        sql.fails(SqlState.UNDEFINED_PARAMETER, "SELECT ?, ?", 1);
        sql.fails(SqlState.UNDEFINED_PARAMETER, "SELECT 1", 1);
        sql.fails(SqlState.FEATURE_NOT_SUPPORTED, "SELECT ?", new Object());
    }

    @Test
    void describingNeedsNoValuesAndRunsNothing() {
        Description query = sql.session.describe("SELECT amt * ? AS scaled, id, id + 1 FROM sales WHERE d > ?");
        assertThat(query.parameterCount()).isEqualTo(2);
        assertThat(query.schema().names()).containsExactly("scaled", "id", "id + 1");
        assertThat(query.schema().types()).containsOnly(Type.INTEGER);
        assertThat(sql.session.describe("SELECT ? + ?")).isEqualTo(new Description(2, true, null));
        assertThat(sql.session.describe("DROP TABLE sales")).isEqualTo(new Description(0, false, null));
        assertThat(sql.value("SELECT count(*) FROM sales")).isEqualTo(3L);
    }
}

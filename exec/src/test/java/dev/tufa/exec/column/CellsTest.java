package dev.tufa.exec.column;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tufa.exec.error.SqlState;
import dev.tufa.exec.error.TufaException;
import dev.tufa.exec.type.Field;
import dev.tufa.exec.type.Interval;
import dev.tufa.exec.type.Type;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Duration;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.Period;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class CellsTest {
    @Test
    void givesEachTypeItsPhysicalForm() {
        assertThat(Cells.toPhysical(Type.decimal(5, 2), new BigDecimal("-1.5"))).isEqualTo(-150L);
        assertThat(Cells.toPhysical(Type.decimal(19, 1), 2)).isEqualTo(BigInteger.valueOf(20));
        assertThat(Cells.toPhysical(Type.DATE, LocalDate.of(1969, 12, 31))).isEqualTo(-1L);
        assertThat(Cells.toPhysical(Type.TIMESTAMP, LocalDateTime.parse("1969-12-31T23:59:59.999999")))
                .isEqualTo(-1L);
        assertThat(Cells.toPhysical(Type.INTERVAL, Period.of(1, 2, 3))).isEqualTo(new Interval(14, 3, 0));
        assertThat(Cells.toPhysical(Type.INTERVAL, Duration.ofMillis(-1))).isEqualTo(new Interval(0, 0, -1000));
        assertThat(Cells.toPhysical(Type.map(Type.VARCHAR, Type.REAL), Map.of("a", 0.5f)))
                .isEqualTo(List.of(List.of("a", 0.5)));
    }

    @Test
    void theExtremeWordsSurviveARoundTrip() {
        for (Type type : List.of(Type.BIGINT, Type.TIMESTAMP)) {
            for (long word : new long[] {Long.MIN_VALUE, Long.MAX_VALUE}) {
                assertThat(Cells.toPhysical(type, Cells.toLogical(type, word))).isEqualTo(word);
            }
        }
    }

    @Test
    void convertsNumbersWhereThatLosesNothing() {
        assertThat(Cells.toPhysical(Type.TINYINT, -128.0)).isEqualTo(-128L);
        assertThat(Cells.toPhysical(Type.BIGINT, new BigDecimal("1.00E3"))).isEqualTo(1000L);
        assertThat(Cells.toPhysical(Type.decimal(2, 2), 0.1)).isEqualTo(10L);
        assertThat(Cells.toPhysical(Type.decimal(2, 2), 0)).isEqualTo(0L);
        assertThat(Cells.toPhysical(Type.DOUBLE, new BigDecimal("0.1"))).isEqualTo(0.1);
        assertThat(Cells.toPhysical(Type.DOUBLE, 1L << 60)).isEqualTo(0x1p60);
        assertThat(Cells.toPhysical(Type.varchar(1), "😀")).isEqualTo("😀");
    }

    @Test
    void refusesNumbersThatDoNotFit() {
        SqlState state = SqlState.NUMERIC_OUT_OF_RANGE;
        assertRefused(state, Type.TINYINT, 128);
        assertRefused(state, Type.INTEGER, 1.5);
        assertRefused(state, Type.BIGINT, 0x1p63);
        assertRefused(state, Type.BIGINT, Double.NaN);
        assertRefused(state, Type.REAL, 0.1);
        assertRefused(state, Type.DOUBLE, (1L << 53) + 1);
        assertRefused(state, Type.decimal(3, 1), 100);
        assertRefused(state, Type.decimal(3, 1), new BigDecimal("0.01"));
        assertRefused(state, Type.decimal(38, 0), new BigDecimal("1E+999999999"));
    }

    @Test
    void refusesOtherValuesThatDoNotFit() {
        assertRefused(SqlState.STRING_TOO_LONG, Type.varchar(1), "ab");
        assertRefused(SqlState.INVALID_ENCODING, Type.VARCHAR, "\ud83d");
        assertRefused(SqlState.DATETIME_OVERFLOW, Type.DATE, LocalDate.MAX);
        assertRefused(SqlState.DATETIME_OVERFLOW, Type.TIMESTAMP, LocalDate.MAX.atStartOfDay());
        assertRefused(SqlState.DATETIME_OVERFLOW, Type.INTERVAL, Duration.ofNanos(1));
        assertRefused(SqlState.DATETIME_OVERFLOW, Type.INTERVAL, Period.ofYears(300_000));
        assertRefused(SqlState.DATATYPE_MISMATCH, Type.INTEGER, "1");
        assertRefused(SqlState.DATATYPE_MISMATCH, Type.struct(List.of(new Field("x", Type.REAL))), Map.of("y", 1));
        assertRefused(SqlState.NOT_NULL_VIOLATION, Type.map(Type.DATE, Type.REAL), Collections.singletonMap(null, 1));
    }

    private static void assertRefused(SqlState state, Type type, Object value) {
        assertThatThrownBy(() -> Cells.toPhysical(type, value))
                .isInstanceOfSatisfying(
                        TufaException.class, e -> assertThat(e.state()).isEqualTo(state));
    }
}

package dev.tufa.exec.value;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tufa.exec.column.Cells;
import dev.tufa.exec.column.Vector;
import dev.tufa.exec.error.SqlState;
import dev.tufa.exec.error.TufaException;
import dev.tufa.exec.type.Interval;
import dev.tufa.exec.type.Type;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.nio.charset.StandardCharsets;
import java.time.LocalDate;
import java.util.List;
import java.util.Random;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

/** Compares parsing and printing with the JDK's. */
class ValueTextTest {
    private final Random random = new Random(1);

    private static @Nullable Object parse(Type type, String text) {
        byte[] bytes = ("9" + text + "9").getBytes(StandardCharsets.UTF_8); // the neighbours must not be read
        Vector out = new Vector(type);
        new ValueParser(type).append(bytes, 1, bytes.length - 1, out);
        return out.value(0);
    }

    private static String print(Type type, Object value) {
        Vector values = new Vector(type);
        values.appendPhysical(Cells.toPhysical(type, value));
        return ValueFormatter.toText(type, values, 0);
    }

    private static void assertFails(Type type, String text, SqlState state) {
        assertThatThrownBy(() -> parse(type, text), "%s as %s", text, type)
                .isInstanceOfSatisfying(
                        TufaException.class, e -> assertThat(e.state()).isEqualTo(state));
    }

    private BigInteger integer(int mostBits) {
        BigInteger magnitude = new BigInteger(random.nextInt(mostBits), random);
        return random.nextBoolean() ? magnitude : magnitude.negate();
    }

    @Test
    void decimalsRoundHalfAwayFromZero() {
        for (int i = 0; i < 20_000; i++) {
            int precision = 1 + random.nextInt(Type.MAX_PRECISION);
            Type type = Type.decimal(precision, random.nextInt(precision + 1));
            BigDecimal value = new BigDecimal(integer(150), random.nextInt(50) - 5);
            String text = random.nextBoolean() ? value.toPlainString() : value.toString();
            BigDecimal rounded = value.setScale(type.scale(), RoundingMode.HALF_UP);
            if (rounded.precision() > precision) {
                assertFails(type, text, SqlState.NUMERIC_OUT_OF_RANGE);
            } else {
                assertThat(parse(type, text)).as("%s as %s", text, type).isEqualTo(rounded);
                assertThat(print(type, rounded)).isEqualTo(rounded.toPlainString());
            }
        }
    }

    @Test
    void integersReachBothEndsOfTheirRange() {
        for (int i = 0; i < 5000; i++) {
            BigInteger value = i < 4 ? BigInteger.ONE.shiftLeft(63).subtract(BigInteger.valueOf(i / 2)) : integer(70);
            value = i % 2 == 0 ? value : value.not();
            if (value.bitLength() >= Long.SIZE) {
                assertFails(Type.BIGINT, value.toString(), SqlState.NUMERIC_OUT_OF_RANGE);
            } else {
                assertThat(parse(Type.BIGINT, value.toString())).isEqualTo(value.longValueExact());
                assertThat(print(Type.BIGINT, value.longValueExact())).isEqualTo(value.toString());
            }
        }
    }

    @Test
    void floatsReadBackAsPrinted() {
        for (int i = 0; i < 5000; i++) {
            double wide = Double.longBitsToDouble(random.nextLong());
            float narrow = Float.intBitsToFloat(random.nextInt());
            assertThat(parse(Type.DOUBLE, print(Type.DOUBLE, wide))).isEqualTo(wide);
            assertThat(parse(Type.REAL, print(Type.REAL, narrow))).isEqualTo(narrow);
        }
    }

    @Test
    void datesFollowTheGregorianCalendar() {
        for (LocalDate date = LocalDate.of(1, 1, 1); date.getYear() < 10_000; date = date.plusDays(97)) {
            assertThat(parse(Type.DATE, date.toString())).isEqualTo(date);
            assertThat(print(Type.DATE, date)).isEqualTo(date.toString());
        }
    }

    @Test
    void intervalsReadBackAsPrinted() {
        for (int i = 0; i < 5000; i++) {
            Interval span = new Interval(
                    integer(19).intValueExact(),
                    integer(24).intValueExact(),
                    integer(62).longValueExact());
            assertThat(parse(Type.INTERVAL, print(Type.INTERVAL, span))).isEqualTo(span);
            Interval shorter = new Interval(span.months(), span.days(), span.micros() >> 10);
            assertThat(parse(Type.INTERVAL, shorter.toString())).isEqualTo(shorter);
        }
    }

    @Test
    void malformedNumbersAreRefused() {
        for (Type type : List.of(Type.INTEGER, Type.decimal(10, 2), Type.DOUBLE, Type.BOOLEAN)) {
            for (String text :
                    List.of("", " ", "-", ".", "1 2", "1..2", "1e", "--1", "+-1", "1f", "0x10", "1,5", "é")) {
                assertFails(type, text, SqlState.INVALID_TEXT_REPRESENTATION);
            }
        }
    }

    @Test
    void anyTextGivesAValueOrAnSqlError() {
        String symbols = "0011299--::. +eTd";
        List<Type> types =
                List.of(Type.TINYINT, Type.REAL, Type.decimal(38, 3), Type.DATE, Type.TIMESTAMP, Type.INTERVAL);
        for (int i = 0; i < 20_000; i++) {
            StringBuilder text = new StringBuilder(random.nextInt(3) == 0 ? "2024-02-29" : "");
            random.ints(random.nextInt(12), 0, symbols.length()).forEach(at -> text.append(symbols.charAt(at)));
            try {
                assertThat(parse(types.get(i % types.size()), text.toString())).isNotNull();
            } catch (TufaException e) {
                assertThat(e.getMessage()).contains(text.toString().trim());
            }
        }
    }
}

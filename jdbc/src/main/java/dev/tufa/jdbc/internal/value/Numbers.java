package dev.tufa.jdbc.internal.value;

import dev.tufa.exec.error.SqlState;
import dev.tufa.exec.type.Type;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.sql.SQLException;
import java.util.Map;

/**
 * Conversions to Java's numbers. An exact class takes only a value that it holds exactly; a float or double takes the
 * nearest, unless that is zero or infinite and the value is not.
 */
public final class Numbers {
    static final Map<Class<?>, Converter.Conversion> CONVERSIONS = Map.of(
            Boolean.class, Numbers::toBoolean,
            Byte.class, (at, value) -> (byte) narrow(at, toLong(at, value), Byte.SIZE, "a byte"),
            Short.class, (at, value) -> (short) narrow(at, toLong(at, value), Short.SIZE, "a short"),
            Integer.class, (at, value) -> (int) narrow(at, toLong(at, value), Integer.SIZE, "an int"),
            Long.class, Numbers::toLong,
            Float.class, (at, value) -> toFloat(at, toDouble(at, value)),
            Double.class, Numbers::toDouble,
            BigDecimal.class, Numbers::toDecimal,
            BigInteger.class, Numbers::toWhole);

    /** More digits than any SQL type holds; it stops text such as 1e999999999 from being written out. */
    private static final int MAX_DIGITS = 400;

    private Numbers() {}

    /** Returns {@code value} if it fits that many bits. */
    public static long narrow(Converter at, long value, int bits, String target) throws SQLException {
        int spare = Long.SIZE - bits;
        if (((value << spare) >> spare) != value) {
            throw outOfRange(at, value, target);
        }
        return value;
    }

    public static float toFloat(Converter at, double value) throws SQLException {
        float narrowed = (float) value;
        if ((Float.isInfinite(narrowed) && Double.isFinite(value)) || (narrowed == 0 && value != 0)) {
            throw outOfRange(at, value, "a float");
        }
        return narrowed;
    }

    private static Object toBoolean(Converter at, Object value) throws SQLException {
        return value instanceof String ? at.fromText(value, Type.BOOLEAN) : toDouble(at, value) != 0;
    }

    private static long toLong(Converter at, Object value) throws SQLException {
        if (value instanceof Long || value instanceof Integer) {
            return ((Number) value).longValue();
        }
        BigInteger whole = toWhole(at, value);
        if (whole.bitLength() >= Long.SIZE) {
            throw outOfRange(at, value, "a long");
        }
        return whole.longValue();
    }

    private static BigInteger toWhole(Converter at, Object value) throws SQLException {
        // The shortest text of a large float or double is not its exact value.
        boolean isBinary = (value instanceof Double || value instanceof Float) && Double.isFinite(toDouble(at, value));
        BigDecimal number = isBinary ? new BigDecimal(toDouble(at, value)) : toDecimal(at, value);
        try {
            return number.toBigIntegerExact();
        } catch (ArithmeticException e) {
            throw at.failure(
                    SqlState.NUMERIC_OUT_OF_RANGE,
                    value + " has a fraction, which an integer would lose; round it, or use a double or BigDecimal");
        }
    }

    private static double toDouble(Converter at, Object value) throws SQLException {
        if (value instanceof Number number) {
            return number.doubleValue();
        }
        return value instanceof String
                ? (Double) at.fromText(value, Type.DOUBLE)
                : toDecimal(at, value).doubleValue();
    }

    private static BigDecimal toDecimal(Converter at, Object value) throws SQLException {
        if (value instanceof BigDecimal decimal) {
            return decimal;
        } else if (value instanceof Boolean flag) {
            return flag ? BigDecimal.ONE : BigDecimal.ZERO;
        } else if (value instanceof String text) {
            return parseDecimal(at, text);
        } else if (!(value instanceof Number number)) {
            throw at.mismatch(value, "a number");
        } else if (!Double.isFinite(number.doubleValue())) {
            throw outOfRange(at, value, "an exact number");
        }
        return new BigDecimal(value.toString());
    }

    private static BigDecimal parseDecimal(Converter at, String text) throws SQLException {
        try {
            BigDecimal number = new BigDecimal(text.strip());
            if (Math.abs((long) number.scale()) > MAX_DIGITS) {
                throw outOfRange(at, text, "an exact number");
            }
            return number;
        } catch (NumberFormatException e) {
            throw at.failure(SqlState.INVALID_TEXT_REPRESENTATION, "'" + text + "' is not a number");
        }
    }

    private static SQLException outOfRange(Converter at, Object value, String target) {
        return at.failure(SqlState.NUMERIC_OUT_OF_RANGE, value + " does not fit " + target + "; use a wider type");
    }
}

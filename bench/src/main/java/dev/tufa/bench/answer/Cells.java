package dev.tufa.bench.answer;

import java.math.BigDecimal;
import java.sql.Timestamp;
import org.jspecify.annotations.Nullable;

/** Compares values from two drivers, which may box one SQL type in different classes. */
final class Cells {
    /** Engines add doubles in different orders, which moves the last few of their 16 digits. */
    private static final double RELATIVE_TOLERANCE = 1e-10;

    private Cells() {}

    /** Whether the values are the same: exactly so, unless the expected one is a floating-point number. */
    static boolean agree(@Nullable Object expected, @Nullable Object actual) {
        if (isFloating(expected) && expected instanceof Number wanted && actual instanceof Number given) {
            double error = Math.abs(wanted.doubleValue() - given.doubleValue());
            if (Double.isFinite(error) && error <= RELATIVE_TOLERANCE * Math.abs(wanted.doubleValue())) {
                return true;
            }
        }
        return compare(expected, actual) == 0;
    }

    static boolean isFloating(@Nullable Object value) {
        return value instanceof Double || value instanceof Float;
    }

    /** Some total order of a column's values that does not depend on the driver. */
    static int compare(@Nullable Object left, @Nullable Object right) {
        if (left == null || right == null) {
            return Boolean.compare(left == null, right == null);
        }
        if (left instanceof Number a && right instanceof Number b) {
            return Double.isFinite(a.doubleValue()) && Double.isFinite(b.doubleValue())
                    ? new BigDecimal(a.toString()).compareTo(new BigDecimal(b.toString()))
                    : Double.compare(a.doubleValue(), b.doubleValue());
        }
        return text(left).compareTo(text(right));
    }

    private static String text(Object value) {
        return (value instanceof Timestamp timestamp ? timestamp.toLocalDateTime() : value).toString();
    }
}

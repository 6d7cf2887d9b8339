package dev.tufa.exec.function;

import dev.tufa.exec.error.SqlState;
import dev.tufa.exec.error.TufaException;
import dev.tufa.exec.type.Kind;
import dev.tufa.exec.type.Type;
import dev.tufa.exec.value.Dates;

/** Calendar functions of single values. ArithmeticException means that the result is out of range. */
public final class Times {
    private static final long MICROS_PER_YEAR = Dates.MICROS_PER_DAY * 1461 / 4;
    /** Products such as 10 * 0.3 miss a whole number by less than this. */
    private static final double MONTH_TOLERANCE = 1e-9;

    private Times() {}

    /** Moves a timestamp by months, to the last day of a month that is too short. */
    public static long addMonths(long epochMicros, long months) {
        int civil = Dates.civil(Dates.dayOf(epochMicros));
        long target = monthNumber(civil) + months;
        if (target < 12 || target / 12 > Dates.MAX_YEAR) {
            throw new ArithmeticException();
        }
        int year = (int) (target / 12);
        int month = (int) (target % 12) + 1;
        int dayOfMonth = Math.min(Dates.dayOfMonth(civil), Dates.lengthOfMonth(year, month));
        return Dates.day(year, month, dayOfMonth) * Dates.MICROS_PER_DAY + Dates.timeOf(epochMicros);
    }

    /** Truncates to a period of so many months. Centuries and millennia start in a year that ends in 1. */
    public static long startOfMonths(long epochMicros, long months) {
        long number = monthNumber(Dates.civil(Dates.dayOf(epochMicros)));
        long start = number - (number - (months >= 1200 ? 12 : 0)) % months;
        return Dates.day((int) (start / 12), (int) (start % 12) + 1, 1) * Dates.MICROS_PER_DAY;
    }

    /** Returns the months since the start of year 0. */
    public static long monthNumber(int civil) {
        return Dates.year(civil) * 12L + Dates.month(civil) - 1;
    }

    public static long dayOfYear(long day) {
        return day - Dates.day(Dates.year(Dates.civil(day)), 1, 1) + 1;
    }

    /** Returns the Thursday of a day's week, which decides the ISO year that the week belongs to. */
    public static long thursday(long day) {
        return day - Dates.daysSinceMonday(day) + 3;
    }

    /** Counts a year as 365.25 days and a month as 30. */
    static long microsOfMonths(long months) {
        return Math.addExact(Math.multiplyExact(months / 12, MICROS_PER_YEAR), months % 12 * 30 * Dates.MICROS_PER_DAY);
    }

    /** Returns the word of an interval that was multiplied or divided. */
    static long scaled(long interval, double factor, double result, Type type) {
        if (Math.abs(factor) == 1) {
            return Math.multiplyExact(interval, (long) factor); // a double would drop a long interval's last digits
        }
        long rounded = FloatMath.toInteger(result);
        if (type.kind() == Kind.INTERVAL_MONTH && Math.abs(result - (double) rounded) > MONTH_TOLERANCE) {
            throw new TufaException(
                    SqlState.FEATURE_NOT_SUPPORTED,
                    "an interval of " + result + " months is not supported; use whole months, or days");
        }
        return rounded;
    }
}

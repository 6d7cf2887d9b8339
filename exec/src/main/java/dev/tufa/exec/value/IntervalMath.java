package dev.tufa.exec.value;

import dev.tufa.exec.column.Vector;
import dev.tufa.exec.type.Interval;

/** Arithmetic on single intervals, as PostgreSQL does it. ArithmeticException means that the result is out of range. */
public final class IntervalMath {
    private static final double SECONDS_PER_DAY = 86_400;

    private IntervalMath() {}

    /**
     * Appends an interval whose fields were multiplied or divided. The fraction of a month goes to the days, and that
     * of a day to the time.
     */
    public static void appendScaled(double months, double days, double micros, Vector out) {
        double extraDays = toSixPlaces((months - whole(months)) * Interval.DAYS_PER_MONTH);
        double seconds = toSixPlaces((days - whole(days) + extraDays - whole(extraDays)) * SECONDS_PER_DAY);
        int carriedDays = whole(seconds / SECONDS_PER_DAY);
        double time = Math.rint(micros + (seconds - carriedDays * SECONDS_PER_DAY) * Dates.MICROS_PER_SECOND);
        if (!(Math.abs(time) < 0x1p63)) {
            throw new ArithmeticException();
        }
        out.appendInterval(whole(months), (long) whole(days) + whole(extraDays) + carriedDays, (long) time);
    }

    /** Cuts towards zero. A number too large for the result is too large for an interval, which is checked later. */
    private static int whole(double number) {
        return (int) number;
    }

    private static double toSixPlaces(double number) {
        return Math.rint(number * 1e6) / 1e6;
    }

    /** Appends the sum of two intervals, field by field, or with a sign of -1 their difference. */
    public static void appendSum(Vector left, long sign, Vector right, int row, Vector out) {
        long a = left.words()[row];
        long aHigh = left.high(row);
        long b = right.words()[row];
        long bHigh = right.high(row);
        out.appendInterval(
                Interval.months(aHigh, a) + sign * Interval.months(bHigh, b),
                Interval.days(aHigh, a) + sign * Interval.days(bHigh, b),
                Math.addExact(Interval.micros(aHigh, a), Math.multiplyExact(sign, Interval.micros(bHigh, b))));
    }

    /** Appends an interval times {@code factor}, over {@code divisor}. */
    public static void appendProduct(Vector values, int row, double factor, double divisor, Vector out) {
        long word = values.words()[row];
        long high = values.high(row);
        long months = Interval.months(high, word);
        long days = Interval.days(high, word);
        long micros = Interval.micros(high, word);
        long whole = (long) factor;
        if (divisor == 1 && (double) whole == factor) {
            // A double would drop a long interval's last digits.
            out.appendInterval(
                    Math.multiplyExact(months, whole),
                    Math.multiplyExact(days, whole),
                    Math.multiplyExact(micros, whole));
        } else {
            appendScaled(
                    (double) months * factor / divisor,
                    (double) days * factor / divisor,
                    (double) micros * factor / divisor,
                    out);
        }
    }
}

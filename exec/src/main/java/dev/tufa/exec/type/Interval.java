package dev.tufa.exec.type;

import java.io.Serializable;
import java.time.Duration;
import java.time.Period;
import java.time.temporal.ChronoUnit;

/**
 * A value of type INTERVAL. Months and days are kept apart from the time, since their lengths depend on where in the
 * calendar they are added. {@code equals} compares the fields; SQL compares {@link #length}s.
 *
 * <p>In a vector, the word is the length and the high word tells how it divides into fields. The high word is just the
 * word's sign, and so can be left out, if there are no months and every whole day counts as a day: the difference of
 * two timestamps is such an interval.
 */
public record Interval(int months, int days, long micros) implements Serializable {
    public static final int DAYS_PER_MONTH = 30;
    private static final long MICROS_PER_DAY = 86_400_000_000L;
    private static final long MICROS_PER_MONTH = DAYS_PER_MONTH * MICROS_PER_DAY;

    /**
     * Converts a {@link Period} or a {@link Duration}, dropping any fraction of a microsecond. All of a duration is
     * time, however long it is.
     *
     * @throws ArithmeticException if a field overflows
     */
    @SuppressWarnings("JavaPeriodGetDays") // The months are taken too.
    public static Interval from(java.time.temporal.TemporalAmount amount) {
        if (amount instanceof Period period) {
            return new Interval(Math.toIntExact(period.toTotalMonths()), period.getDays(), 0);
        }
        return new Interval(0, 0, Duration.from(amount).dividedBy(ChronoUnit.MICROS.getDuration()));
    }

    /** Returns the interval that a vector holds as these two words. */
    public static Interval ofWords(long high, long word) {
        return new Interval(months(high, word), days(high, word), micros(high, word));
    }

    /** Returns the months and days, without the time. */
    public Period period() {
        return Period.of(months / 12, months % 12, days);
    }

    /** Returns the time, without the months and days. */
    public Duration duration() {
        return Duration.of(micros, ChronoUnit.MICROS);
    }

    /** Returns {@link #length(long, long, long)} of the fields. */
    public long length() {
        return length(months, days, micros);
    }

    /**
     * Returns the microseconds in an interval, if a month has 30 days and a day 24 hours.
     *
     * @throws ArithmeticException if the interval, or one of its fields, is longer than a word can count
     */
    public static long length(long months, long days, long micros) {
        long calendar =
                Math.addExact(Math.multiplyExact(months, MICROS_PER_MONTH), Math.multiplyExact(days, MICROS_PER_DAY));
        return Math.addExact(calendar, micros);
    }

    /** Returns the high word of an interval of these fields, whose length is {@code word}. */
    public static long high(long months, long days, long word) {
        return (months << Integer.SIZE | ((days - word / MICROS_PER_DAY) & 0xFFFF_FFFFL)) ^ (word >> 63);
    }

    public static int months(long high, long word) {
        return (int) ((high ^ (word >> 63)) >> Integer.SIZE);
    }

    public static int days(long high, long word) {
        return (int) ((high ^ (word >> 63)) + word / MICROS_PER_DAY);
    }

    public static long micros(long high, long word) {
        return withoutMonths(high, word) - days(high, word) * MICROS_PER_DAY;
    }

    /** Returns the length of the days and the time. It wraps around if that overflows. */
    public static long withoutMonths(long high, long word) {
        return word - months(high, word) * MICROS_PER_MONTH;
    }

    /** Returns the interval in ISO 8601, such as {@code P1M2DT3H}, which a cast reads too. */
    @Override
    public String toString() {
        if (micros == 0) {
            return period().toString();
        }
        return (period().isZero() ? "P" : period().toString())
                + duration().toString().substring(1);
    }
}

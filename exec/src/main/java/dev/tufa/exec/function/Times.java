package dev.tufa.exec.function;

import dev.tufa.exec.type.Interval;
import dev.tufa.exec.type.Kind;
import dev.tufa.exec.type.Type;
import dev.tufa.exec.value.Dates;
import dev.tufa.exec.value.Ranges;
import dev.tufa.exec.value.Zone;
import org.jspecify.annotations.Nullable;

/** Calendar functions of single values. ArithmeticException means that the result is out of range. */
public final class Times {
    /** The start of the year 2000, from which PostgreSQL counts. */
    private static final long ROUNDING_ORIGIN = 10_957 * Dates.MICROS_PER_DAY;

    private Times() {}

    /** Rounds to a multiple of a unit. As in PostgreSQL, a timestamp that lies halfway goes away from the year 2000. */
    static long round(long micros, long unit, Type type) {
        boolean halfGoesUp = type.kind() == Kind.TIME || micros >= ROUNDING_ORIGIN;
        long raised = Math.addExact(micros, halfGoesUp ? unit / 2 : (unit - 1) / 2);
        return raised - Math.floorMod(raised, unit);
    }

    /** Adds an interval, given as its two words, to a timestamp; with a sign of -1, subtracts it. */
    public static long add(long epochMicros, long sign, long high, long length) {
        int months = Interval.months(high, length);
        long moved = months == 0 ? epochMicros : addMonths(epochMicros, sign * months);
        return Math.addExact(moved, Math.multiplyExact(sign, Interval.withoutMonths(high, length)));
    }

    /** As {@link #add}, for an instant. Months and then days move the local date; the rest is elapsed time. */
    public static long addInZone(long instant, long sign, long high, long length, Zone zone) {
        int months = Interval.months(high, length);
        int days = Interval.days(high, length);
        long moved = instant;
        if (months != 0) {
            moved = zone.toInstant(addMonths(zone.toLocal(moved), sign * months));
        }
        if (days != 0) {
            long local = Math.addExact(zone.toLocal(moved), sign * days * Dates.MICROS_PER_DAY);
            moved = zone.toInstant(checked(local, Type.TIMESTAMP_TZ));
        }
        return Math.addExact(moved, Math.multiplyExact(sign, Interval.micros(high, length)));
    }

    /** As {@link #addInZone}, or {@link #add} without a zone, with a word's extremes for results out of range. */
    public static long addSaturated(long time, long sign, long high, long length, @Nullable Zone zone) {
        try {
            return zone == null ? add(time, sign, high, length) : addInZone(time, sign, high, length, zone);
        } catch (ArithmeticException _overflow) {
            return (sign < 0) == (length < 0) ? Long.MAX_VALUE : Long.MIN_VALUE;
        }
    }

    static long checked(long word, Type type) {
        if (!Ranges.holds(type, word)) {
            throw new ArithmeticException();
        }
        return word;
    }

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
}

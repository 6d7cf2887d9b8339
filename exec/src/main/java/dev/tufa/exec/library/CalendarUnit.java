package dev.tufa.exec.library;

import static dev.tufa.exec.value.Dates.MICROS_PER_DAY;
import static dev.tufa.exec.value.Dates.MICROS_PER_HOUR;
import static dev.tufa.exec.value.Dates.MICROS_PER_MINUTE;
import static dev.tufa.exec.value.Dates.MICROS_PER_SECOND;

import com.google.common.base.Ascii;
import dev.tufa.exec.error.SqlState;
import dev.tufa.exec.error.TufaException;
import dev.tufa.exec.function.Times;
import dev.tufa.exec.value.Dates;

/** A unit in which times are counted: so many months, or so many microseconds. */
record CalendarUnit(long months, long micros) {
    static CalendarUnit named(String name) {
        return switch (Ascii.toLowerCase(name)) {
            case "millennium", "millennia" -> new CalendarUnit(12_000, 0);
            case "century", "centuries" -> new CalendarUnit(1200, 0);
            case "decade", "decades" -> new CalendarUnit(120, 0);
            case "year", "years", "yr", "y" -> new CalendarUnit(12, 0);
            case "quarter", "quarters" -> new CalendarUnit(3, 0);
            case "month", "months", "mon" -> new CalendarUnit(1, 0);
            case "week", "weeks", "w" -> new CalendarUnit(0, 7 * MICROS_PER_DAY);
            case "day", "days", "d" -> new CalendarUnit(0, MICROS_PER_DAY);
            case "hour", "hours", "hr", "h" -> new CalendarUnit(0, MICROS_PER_HOUR);
            case "minute", "minutes", "min", "m" -> new CalendarUnit(0, MICROS_PER_MINUTE);
            case "second", "seconds", "sec", "s" -> new CalendarUnit(0, MICROS_PER_SECOND);
            case "millisecond", "milliseconds", "ms" -> new CalendarUnit(0, 1000);
            case "microsecond", "microseconds", "us" -> new CalendarUnit(0, 1);
            default ->
                throw new TufaException(
                        SqlState.INVALID_PARAMETER_VALUE,
                        "unit \"" + name + "\" is not recognized; use one such as year, month, day or hour");
        };
    }

    /** Counts the starts of this unit that lie after one timestamp, up to another. Weeks count seven whole days. */
    long crossed(long from, long to) {
        if (months > 0) {
            return monthNumber(to) / months - monthNumber(from) / months;
        }
        return micros > MICROS_PER_DAY
                ? (Dates.dayOf(to) - Dates.dayOf(from)) / 7
                : Math.floorDiv(to, micros) - Math.floorDiv(from, micros);
    }

    /** Counts the whole units from one timestamp to another. The last day of a month completes any later day. */
    long complete(long from, long to) {
        if (months == 0) {
            return (to - from) / micros;
        } else if (from > to) {
            return -complete(to, from);
        }
        long apart = monthNumber(to) - monthNumber(from);
        return (Times.addMonths(from, apart) > to ? apart - 1 : apart) / months;
    }

    /** Returns the months since the start of year 0. */
    static long monthNumber(long epochMicros) {
        return Times.monthNumber(Dates.civil(Dates.dayOf(epochMicros)));
    }
}

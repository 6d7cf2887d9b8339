package dev.tufa.exec.format;

import static dev.tufa.exec.value.Dates.MICROS_PER_HOUR;
import static dev.tufa.exec.value.Dates.MICROS_PER_MINUTE;
import static dev.tufa.exec.value.Dates.MICROS_PER_SECOND;

import dev.tufa.exec.function.Times;
import dev.tufa.exec.value.Dates;
import dev.tufa.exec.value.Decimals;

/** A part of a timestamp that a format can name. */
public enum TimeField {
    YEAR,
    /** The last digits of the year, as many as the format's width. */
    SHORT_YEAR,
    ISO_YEAR,
    SHORT_ISO_YEAR,
    CENTURY,
    QUARTER,
    MONTH,
    DAY,
    DAY_OF_YEAR,
    DAY_OF_ISO_YEAR,
    JULIAN_DAY,
    /** Monday is 1. */
    ISO_WEEKDAY,
    WEEKDAY_FROM_SUNDAY_0,
    WEEKDAY_FROM_SUNDAY_1,
    ISO_WEEK,
    /** Weeks that begin with the year's first day. */
    WEEK_OF_YEAR,
    WEEK_OF_MONTH,
    /** Week 1 begins with the year's first Sunday. */
    SUNDAY_WEEK,
    MONDAY_WEEK,
    HOUR,
    CLOCK_HOUR,
    /** 1 before noon, and 2 from then on. */
    HALF_OF_DAY,
    MINUTE,
    SECOND,
    SECOND_OF_DAY,
    /** The first digits of the second's fraction, as many as the format's width. */
    FRACTION;

    /** The Julian day of 1970-01-01. */
    static final long JULIAN_EPOCH = 2_440_588;

    /** Returns this part of a timestamp. The width matters only to the fields that mention it. */
    public long of(long epochMicros, int width) {
        long day = Dates.dayOf(epochMicros);
        long time = Dates.timeOf(epochMicros);
        int civil = Dates.civil(day);
        int weekday = Dates.daysSinceMonday(day);
        return switch (this) {
            case YEAR -> Dates.year(civil);
            case SHORT_YEAR -> Dates.year(civil) % Decimals.powerOfTen(width);
            case ISO_YEAR -> Dates.year(Dates.civil(Times.thursday(day)));
            case SHORT_ISO_YEAR -> ISO_YEAR.of(epochMicros, 0) % Decimals.powerOfTen(width);
            case CENTURY -> (Dates.year(civil) + 99) / 100;
            case QUARTER -> (Dates.month(civil) + 2) / 3;
            case MONTH -> Dates.month(civil);
            case DAY -> Dates.dayOfMonth(civil);
            case DAY_OF_YEAR -> Times.dayOfYear(day);
            case DAY_OF_ISO_YEAR -> (ISO_WEEK.of(epochMicros, 0) - 1) * 7 + weekday + 1;
            case JULIAN_DAY -> day + JULIAN_EPOCH;
            case ISO_WEEKDAY -> weekday + 1;
            case WEEKDAY_FROM_SUNDAY_0 -> (weekday + 1) % 7;
            case WEEKDAY_FROM_SUNDAY_1 -> (weekday + 1) % 7 + 1;
            case ISO_WEEK -> (Times.dayOfYear(Times.thursday(day)) + 6) / 7;
            case WEEK_OF_YEAR -> (Times.dayOfYear(day) + 6) / 7;
            case WEEK_OF_MONTH -> (Dates.dayOfMonth(civil) + 6) / 7;
            case SUNDAY_WEEK -> (Times.dayOfYear(day) + 6 - (weekday + 1) % 7) / 7;
            case MONDAY_WEEK -> (Times.dayOfYear(day) + 6 - weekday) / 7;
            case HOUR -> time / MICROS_PER_HOUR;
            case CLOCK_HOUR -> (time / MICROS_PER_HOUR + 11) % 12 + 1;
            case HALF_OF_DAY -> time / (12 * MICROS_PER_HOUR) + 1;
            case MINUTE -> time / MICROS_PER_MINUTE % 60;
            case SECOND -> time / MICROS_PER_SECOND % 60;
            case SECOND_OF_DAY -> time / MICROS_PER_SECOND;
            case FRACTION -> time % MICROS_PER_SECOND * 1000 / Decimals.powerOfTen(9 - width);
        };
    }
}

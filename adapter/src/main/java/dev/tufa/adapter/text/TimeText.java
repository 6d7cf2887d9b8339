package dev.tufa.adapter.text;

import com.google.common.collect.ImmutableList;
import dev.tufa.exec.error.SqlState;
import dev.tufa.exec.error.TufaException;
import dev.tufa.exec.format.TimeFormat;
import dev.tufa.exec.type.Kind;
import dev.tufa.exec.value.Dates;
import dev.tufa.exec.value.Decimals;
import java.util.Locale;
import java.util.stream.Stream;

/** Takes the text of a date, a time of day or both apart. Reused from value to value. */
final class TimeText {
    static final long NO_DAY = Long.MIN_VALUE;

    private static final ImmutableList<String> MONTHS = Stream.of(java.time.Month.values())
            .map(month -> month.name().toLowerCase(Locale.ROOT))
            .collect(ImmutableList.toImmutableList());
    private static final int FRACTION_DIGITS = 6;

    private final boolean local;
    private int year;
    /** The month and the day, or, unless {@link #ordered}, perhaps the other way round. */
    private int first;

    private int second;
    private boolean ordered;

    /** DATE, TIME, TIMESTAMP or TIMESTAMP_TZ. */
    Kind kind = Kind.DATE;

    long microsOfDay;
    long offsetMicros;

    TimeText(boolean local) {
        this.local = local;
    }

    /** Returns whether the text has the shape of a date or time. Whether there is such a day is up to {@link #day}. */
    boolean read(TextScan text) {
        text.at = text.start;
        microsOfDay = 0;
        offsetMicros = 0;
        ordered = true;
        boolean shortHour = text.takeNumber(1, 2) >= 0 && text.at - text.start == 1;
        boolean onlyTime = text.take(':');
        text.at = text.start;
        if (onlyTime) {
            kind = Kind.TIME;
            // 1:30 alone is as likely a score or a span.
            return !(shortHour && text.end - text.start == "1:30".length()) && readTime(text) && text.atEnd();
        }
        kind = Kind.DATE;
        return (text.atLetter() ? local && readMonthFirst(text) : readDate(text)) && (text.atEnd() || readRest(text));
    }

    private boolean readDate(TextScan text) {
        int number = text.takeNumber(1, 4);
        int digits = text.at - text.start;
        int separator = text.peek();
        if (!text.take('-') && !(local && (text.take('/') || text.take('.') || text.take(' ')))) {
            return false;
        } else if (digits == 4) {
            int least = local ? 1 : 2;
            year = number;
            first = text.takeNumber(least, 2);
            second = separator != ' ' && text.take(separator) ? text.takeNumber(least, 2) : -1;
            return second >= 0;
        } else if (!local || digits > 2) {
            return false;
        }
        boolean spaced = text.skipPadding();
        if (text.atLetter()) {
            first = takeMonth(text);
            second = number;
            return takeYearAfterName(text);
        }
        first = number;
        second = text.takeNumber(1, 2);
        ordered = first == second;
        boolean separated = separator != ' ' && text.take(separator) && text.skipPadding() == spaced;
        year = separated ? text.takeNumber(4, 4) : -1;
        return year >= 0;
    }

    /** Reads {@code Jan 31, 2024}. */
    private boolean readMonthFirst(TextScan text) {
        first = takeMonth(text);
        text.take('.');
        second = text.take('-') || text.skipPadding() ? text.takeNumber(1, 2) : -1;
        return takeYearAfterName(text);
    }

    private boolean takeYearAfterName(TextScan text) {
        int from = text.at;
        if (!text.take('-') && !text.take('/')) {
            text.take('.');
            text.take(',');
            text.skipPadding();
        }
        year = text.at > from ? text.takeNumber(4, 4) : -1;
        return year >= 0 && first >= 0;
    }

    private static int takeMonth(TextScan text) {
        for (int month = 0; month < MONTHS.size(); month++) {
            if (text.takeStartOf(MONTHS.get(month), 3)) {
                return month + 1;
            }
        }
        return -1;
    }

    private boolean readRest(TextScan text) {
        kind = Kind.TIMESTAMP;
        if (local) {
            text.take(',');
        }
        if (!(text.take('T') || text.take('t') || text.skipPadding()) || !readTime(text)) {
            return false;
        } else if (text.atEnd()) {
            return true;
        }
        kind = Kind.TIMESTAMP_TZ;
        return readOffset(text) && text.atEnd();
    }

    private boolean readTime(TextScan text) {
        int hours = text.takeNumber(local ? 1 : 2, 2);
        int minutes = text.take(':') ? text.takeNumber(2, 2) : -1;
        int seconds = 0;
        long fraction = 0;
        if (text.take(':')) {
            seconds = text.takeNumber(2, 2);
            fraction = text.take('.') || (local && text.take(',')) ? takeFraction(text) : 0;
        }
        if (!text.skipPadding()) {
            text.takeFixedSpace();
        }
        boolean afternoon = local && text.takeWord("pm");
        if (afternoon || (local && text.takeWord("am"))) {
            hours = hours < 1 || hours > 12 ? -1 : hours % 12 + (afternoon ? 12 : 0);
            text.skipPadding();
        }
        microsOfDay = ((hours * 60L + minutes) * 60 + seconds) * Dates.MICROS_PER_SECOND + fraction;
        return (hours | minutes | seconds) >= 0 && fraction >= 0 && hours < 24 && minutes < 60 && seconds < 60;
    }

    /** Returns microseconds, or -1. Finer digits are taken only if they are zeros. */
    private static long takeFraction(TextScan text) {
        int from = text.at;
        long digits = text.takeNumber(1, FRACTION_DIGITS);
        long micros = digits * Decimals.powerOfTen(FRACTION_DIGITS - (text.at - from));
        while (text.peek() == '0') {
            text.at++;
        }
        return micros;
    }

    private boolean readOffset(TextScan text) {
        if (text.takeWord("z") || ((text.takeWord("utc") || text.takeWord("gmt")) && text.atEnd())) {
            return true;
        }
        boolean east = text.take('+');
        int hours = east || text.take('-') ? text.takeNumber(2, 2) : -1;
        int minutes = text.take(':') || text.atDigit() ? text.takeNumber(2, 2) : 0;
        offsetMicros = (hours * 60L + minutes) * Dates.MICROS_PER_MINUTE * (east ? 1 : -1);
        return (hours | minutes) >= 0 && hours < 16 && minutes < 60;
    }

    /** Whether the text does not say which number is the day. */
    boolean needsOrder() {
        return !ordered;
    }

    /** Returns the day in the given order, 0 for a time alone, or {@link #NO_DAY} if the calendar has none. */
    long day(Spelling order) {
        if (kind == Kind.TIME) {
            return 0;
        } else if (!ordered && order != Spelling.DAY_FIRST && order != Spelling.MONTH_FIRST) {
            return NO_DAY;
        }
        boolean swap = !ordered && order == Spelling.DAY_FIRST;
        int month = swap ? second : first;
        int day = swap ? first : second;
        boolean valid = year >= 1 && month >= 1 && month <= 12 && day >= 1 && day <= Dates.lengthOfMonth(year, month);
        return valid ? Dates.day(year, month, day) : NO_DAY;
    }

    /** Returns the timestamp that text spells in a format, or {@link #NO_DAY} if that gives no value of the kind. */
    static long readFormatted(TextScan text, TimeFormat format, Kind kind) {
        try {
            long micros = format.read(text.text());
            return kind == Kind.DATE && Dates.timeOf(micros) != 0 ? NO_DAY : micros;
        } catch (TufaException e) {
            if (e.state() == SqlState.FEATURE_NOT_SUPPORTED) {
                throw e;
            }
            return NO_DAY;
        }
    }
}

package dev.tufa.exec.value;

import dev.tufa.exec.error.SqlState;
import dev.tufa.exec.error.TufaException;

/** Reads ISO 8601 dates and timestamps. As in PostgreSQL, a date ignores a time, and both ignore a zone offset. */
final class TimeSyntax {
    private TimeSyntax() {}

    static long date(Cursor text) {
        long day = day(text);
        timeOfDay(text);
        return day;
    }

    static long timestamp(Cursor text) {
        return day(text) * Dates.MICROS_PER_DAY + timeOfDay(text);
    }

    private static long day(Cursor text) {
        if (text.atLetter()) {
            text.require(text.takeWord("epoch"));
            return 0;
        }
        long first = text.takeNumber();
        int digits = text.at - text.start;
        if (digits == 8) {
            return checkedDay(text, first / 10_000, first / 100 % 100, first % 100);
        }
        // A shorter year could be a month or a day.
        text.require(digits >= 4 && (text.take('-') || text.take('/')));
        char separator = (char) text.bytes[text.at - 1];
        long month = text.takeNumber();
        text.require(text.take(separator));
        return checkedDay(text, first, month, text.takeNumber());
    }

    private static long checkedDay(Cursor text, long year, long month, long dayOfMonth) {
        if (year < 1 || year > Dates.MAX_YEAR) {
            throw text.outOfRange();
        }
        checkField(text, month >= 1 && month <= 12);
        checkField(text, dayOfMonth >= 1 && dayOfMonth <= Dates.lengthOfMonth((int) year, (int) month));
        return Dates.day((int) year, (int) month, (int) dayOfMonth);
    }

    private static long timeOfDay(Cursor text) {
        if (text.atEnd()) {
            return 0;
        }
        if (!text.take('T') && !text.take('t')) {
            text.skipSpaces();
        }
        long hours = text.takeNumber();
        text.require(text.take(':'));
        checkField(text, hours <= 24);
        long micros = hours * Dates.MICROS_PER_HOUR + minutesAndSeconds(text);
        checkField(text, micros <= Dates.MICROS_PER_DAY);
        skipZone(text);
        return micros;
    }

    /** Reads {@code MM[:SS[.fraction]]} as microseconds. */
    static long minutesAndSeconds(Cursor text) {
        long minutes = text.takeNumber();
        long seconds = 0;
        double fraction = 0;
        if (text.take(':')) {
            seconds = text.takeNumber();
            fraction = text.takeFraction();
        }
        checkField(text, minutes < 60 && seconds <= 60);
        return (minutes * 60 + seconds) * Dates.MICROS_PER_SECOND
                + (long) Math.rint(fraction * Dates.MICROS_PER_SECOND);
    }

    private static void skipZone(Cursor text) {
        text.skipSpaces();
        if (text.take('+') || text.take('-')) {
            do {
                text.takeNumber();
            } while (text.take(':'));
        } else if (!text.atEnd()) {
            text.require(text.takeWord("z") || text.takeWord("utc") || text.takeWord("gmt"));
        }
        text.require(text.atEnd());
    }

    static void checkField(Cursor text, boolean valid) {
        if (!valid) {
            throw new TufaException(
                    SqlState.DATETIME_OVERFLOW,
                    "date/time field value out of range: " + text.quoted() + "; check each field against the calendar");
        }
    }
}

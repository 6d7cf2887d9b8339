package dev.tufa.exec.value;

import dev.tufa.exec.error.SqlState;
import dev.tufa.exec.error.TufaException;
import java.util.List;

/** Reads ISO 8601 dates and times. As in PostgreSQL, a type ignores the date, time or zone that it does not hold. */
final class TimeSyntax {
    private static final List<String> RELATIVE_WORDS = List.of("now", "today", "tomorrow", "yesterday");

    private TimeSyntax() {}

    static long date(Cursor text) {
        long day = day(text);
        timeOfDay(text);
        skipZone(text);
        return day;
    }

    static long timestamp(Cursor text) {
        long local = day(text) * Dates.MICROS_PER_DAY + timeOfDay(text);
        skipZone(text);
        return local;
    }

    /** Reads an instant, in {@code zone} unless the text names another. */
    static long instant(Cursor text, Zone zone) {
        boolean isEpoch = text.atLetter();
        long local = day(text) * Dates.MICROS_PER_DAY + timeOfDay(text);
        return isEpoch && text.atEnd() ? local : toInstant(text, local, zone);
    }

    static long time(Cursor text) {
        text.takeNumber();
        boolean hasDate = !text.take(':');
        text.at = text.start;
        if (hasDate) {
            day(text);
            text.require(!text.atEnd());
        }
        long micros = timeOfDay(text);
        skipZone(text);
        return micros;
    }

    private static long day(Cursor text) {
        if (!text.atDigit()) {
            if (!text.takeWord("epoch")) {
                throw unreadWord(text);
            }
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

    private static TufaException unreadWord(Cursor text) {
        boolean isRelative = RELATIVE_WORDS.stream().anyMatch(text::takeWord);
        text.takeSign();
        if (!isRelative && !(text.takeWord("infinity") && text.atEnd())) {
            return text.malformed();
        }
        return new TufaException(
                SqlState.FEATURE_NOT_SUPPORTED,
                "the %s %s is not supported; use %s"
                        .formatted(
                                text.type.sqlName(),
                                text.quoted(),
                                isRelative ? "now() or current_date" : "NULL, or a far date such as 9999-12-31"));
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
            if (!text.atDigit()) {
                return 0;
            }
        }
        long hours = text.takeNumber();
        text.require(text.take(':'));
        checkField(text, hours <= 24);
        long micros = hours * Dates.MICROS_PER_HOUR + minutesAndSeconds(text);
        checkField(text, micros <= Dates.MICROS_PER_DAY);
        text.skipSpaces();
        boolean afternoon = text.takeWord("pm");
        if (afternoon || text.takeWord("am")) {
            checkField(text, hours <= 12);
            micros += ((afternoon ? 12 : 0) - (hours == 12 ? 12 : 0)) * Dates.MICROS_PER_HOUR;
        }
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
        if (!text.atEnd()) {
            toInstant(text, 0, Zone.utc());
        }
    }

    /** Reads the rest of the text as an offset or a zone's name, and returns the instant of a local time there. */
    private static long toInstant(Cursor text, long local, Zone otherwise) {
        text.skipSpaces();
        if (text.atEnd()) {
            return otherwise.toInstant(local);
        } else if (text.abbreviates("z", 1) || text.abbreviates("utc", 3)) {
            return local;
        } else if (text.atLetter()) {
            String name = Utf8.decode(text.bytes, text.at, text.end);
            try {
                return new Zone(ZoneNames.find(name)).toInstant(local);
            } catch (TufaException e) {
                throw name.contains("/") ? e : text.malformed();
            }
        }
        boolean east = text.take('+');
        text.require(east || text.take('-'));
        return east ? local - offset(text) : local + offset(text);
    }

    /** Reads {@code HH}, {@code HHMM} or {@code HH:MM[:SS]} as microseconds. */
    private static long offset(Cursor text) {
        int from = text.at;
        long number = text.takeNumber();
        boolean joined = text.at - from > 2;
        long hours = joined ? number / 100 : number;
        checkField(text, hours < 16 && number % 100 < 60);
        long rest = joined ? number % 100 * Dates.MICROS_PER_MINUTE : text.take(':') ? minutesAndSeconds(text) : 0;
        text.require(text.atEnd());
        return hours * Dates.MICROS_PER_HOUR + rest;
    }

    static void checkField(Cursor text, boolean valid) {
        if (!valid) {
            throw new TufaException(
                    SqlState.DATETIME_OVERFLOW,
                    "date/time field value out of range: " + text.quoted() + "; check each field against the calendar");
        }
    }
}

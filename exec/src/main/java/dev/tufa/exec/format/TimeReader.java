package dev.tufa.exec.format;

import static dev.tufa.exec.value.Dates.MICROS_PER_DAY;
import static dev.tufa.exec.value.Dates.MICROS_PER_HOUR;
import static dev.tufa.exec.value.Dates.MICROS_PER_MINUTE;
import static dev.tufa.exec.value.Dates.MICROS_PER_SECOND;

import com.google.common.base.Ascii;
import dev.tufa.exec.error.SqlState;
import dev.tufa.exec.error.TufaException;
import dev.tufa.exec.value.Dates;
import dev.tufa.exec.value.Decimals;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Reads one timestamp in a format. */
final class TimeReader {
    private static final Set<TimeField> UNSUPPORTED = EnumSet.of(
            TimeField.ISO_YEAR,
            TimeField.SHORT_ISO_YEAR,
            TimeField.CENTURY,
            TimeField.DAY_OF_ISO_YEAR,
            TimeField.JULIAN_DAY,
            TimeField.ISO_WEEK,
            TimeField.WEEK_OF_YEAR,
            TimeField.WEEK_OF_MONTH,
            TimeField.SUNDAY_WEEK,
            TimeField.MONDAY_WEEK,
            TimeField.SECOND_OF_DAY);

    private static final int MOST_DIGITS = 9;
    private static final int DEFAULT_YEAR = 1900;

    private final String text;
    private final String format;
    private final boolean loose;
    private final Map<TimeField, Integer> values = new EnumMap<>(TimeField.class);
    private int at;

    /** Makes a reader. If {@code loose}, any separator matches any other, and the text may end early or go on. */
    TimeReader(String text, String format, boolean loose) {
        this.text = text;
        this.format = format;
        this.loose = loose;
    }

    long read(List<Piece> pieces) {
        skipSpaces();
        for (int i = 0; i < pieces.size() && !(loose && at == text.length()); i++) {
            Piece piece = pieces.get(i);
            if (piece instanceof Piece.Plain plain) {
                readPlain(plain.codePoint());
            } else if (piece instanceof Piece.Name name) {
                readName(name);
            } else {
                readDigits((Piece.Digits) piece, i + 1 < pieces.size() && runsOn(pieces.get(i + 1)));
            }
        }
        skipSpaces();
        if (!loose && at < text.length()) {
            throw invalid("it goes on after the format ends");
        }
        return day() * MICROS_PER_DAY + time();
    }

    private static boolean runsOn(Piece next) {
        return next instanceof Piece.Digits || (next instanceof Piece.Plain plain && isDigit(plain.codePoint()));
    }

    private void readPlain(int expected) {
        int found = at < text.length() ? text.codePointAt(at) : -1;
        if (loose) {
            at += isSeparator(expected) && !isSeparator(found) ? 0 : Character.charCount(found);
        } else if (Character.isWhitespace(expected) && at > 0 && Character.isWhitespace(text.charAt(at - 1))) {
            skipSpaces();
        } else if (found == expected || (Character.isWhitespace(expected) && Character.isWhitespace(found))) {
            at += Character.charCount(found);
        } else {
            throw invalid("'" + Character.toString(expected) + "' is missing");
        }
    }

    private void readName(Piece.Name name) {
        skipSpaces();
        String longest = "";
        for (String candidate : name.names()) {
            if (candidate.length() > longest.length()
                    && text.regionMatches(true, at, candidate, 0, candidate.length())) {
                longest = candidate;
            }
        }
        if (longest.isEmpty()) {
            throw invalid("a name such as " + name.names().get(0) + " is missing");
        }
        at += longest.length();
        if (name.names().indexOf(longest) == name.names().lastIndexOf(longest)) {
            set(name.field(), name.names().indexOf(longest) + 1);
        }
    }

    private void readDigits(Piece.Digits digits, boolean runsOn) {
        TimeField field = digits.field();
        if (UNSUPPORTED.contains(field)) {
            throw TufaException.unsupported(
                    "reading weeks, centuries or counts of days or seconds, as in '" + format + "',");
        }
        skipSpaces();
        boolean fixed = runsOn && digits.padded() && digits.ordinals().isEmpty();
        int most = !loose || fixed ? digits.width() : MOST_DIGITS;
        int start = at;
        while (at < text.length() && at - start < most && isDigit(text.charAt(at))) {
            at++;
        }
        if (at == start || (loose && fixed && at - start < most)) {
            throw invalid("a digit is missing");
        }
        set(field, Integer.parseInt(text, start, at, 10), at - start, digits.width());
        at = Math.min(text.length(), at + (digits.ordinals().isEmpty() ? 0 : 2));
    }

    private void set(TimeField field, int value, int length, int width) {
        if (field == TimeField.FRACTION) {
            long nanos = value * Decimals.powerOfTen(MOST_DIGITS - length);
            check(length <= Math.max(width, 3), "the fraction of a second");
            set(field, (int) ((nanos + 500) / 1000));
        } else if (field == TimeField.SHORT_YEAR) {
            set(TimeField.YEAR, length >= 4 ? value : nearestYear(value));
        } else {
            set(field, value);
        }
    }

    private int nearestYear(int digits) {
        if (digits < 100) {
            return digits + (digits < (loose ? 70 : 69) ? 2000 : 1900);
        }
        return digits + (digits < 520 ? 2000 : 1000);
    }

    private void set(TimeField field, int value) {
        Integer earlier = values.put(field, value);
        if (loose && earlier != null && earlier != value) {
            throw invalid("it gives one field two values");
        }
        if (loose) {
            skipSpaces();
        }
    }

    private long day() {
        int year = field(TimeField.YEAR, 1, Dates.MAX_YEAR, loose ? 0 : DEFAULT_YEAR);
        Integer dayOfYear = values.get(TimeField.DAY_OF_YEAR);
        if (dayOfYear != null && !values.containsKey(TimeField.MONTH)) {
            long day = Dates.day(year, 1, 1) + dayOfYear - 1;
            check(dayOfYear >= 1 && day <= Dates.day(year, 12, 31), "the day of the year");
            return day;
        }
        int month = field(TimeField.MONTH, 1, 12, 1);
        return Dates.day(year, month, field(TimeField.DAY, 1, Dates.lengthOfMonth(year, month), 1));
    }

    private long time() {
        Integer half = values.get(TimeField.HALF_OF_DAY);
        int hour = values.getOrDefault(TimeField.CLOCK_HOUR, field(TimeField.HOUR, 0, 23, half == null ? 0 : 12));
        if (half != null || values.containsKey(TimeField.CLOCK_HOUR)) {
            if (hour < 1 || hour > 12) {
                throw invalid("the hour does not fit a 12-hour clock");
            }
            hour = half == null && !loose ? hour : hour % 12 + (half == null ? 0 : 12 * (half - 1));
        }
        return hour * MICROS_PER_HOUR
                + field(TimeField.MINUTE, 0, 59, 0) * MICROS_PER_MINUTE
                + field(TimeField.SECOND, 0, 59, 0) * MICROS_PER_SECOND
                + values.getOrDefault(TimeField.FRACTION, 0);
    }

    private int field(TimeField field, int lowest, int highest, int absent) {
        int value = values.getOrDefault(field, absent);
        check(value >= lowest && value <= highest, "the " + Ascii.toLowerCase(field.name()));
        return value;
    }

    private void check(boolean inRange, String what) {
        if (!inRange) {
            throw error(SqlState.DATETIME_OVERFLOW, what + " is missing or out of range");
        }
    }

    private void skipSpaces() {
        while (at < text.length() && Character.isWhitespace(text.charAt(at))) {
            at++;
        }
    }

    private static boolean isDigit(int c) {
        return c >= '0' && c <= '9';
    }

    private static boolean isSeparator(int c) {
        return c < 0x80 && !Character.isLetterOrDigit(c);
    }

    private TufaException invalid(String problem) {
        return error(SqlState.INVALID_DATETIME_FORMAT, problem);
    }

    private TufaException error(SqlState state, String problem) {
        return new TufaException(
                state, "cannot read '%s' as '%s': %s".formatted(Ascii.truncate(text, 100, "..."), format, problem));
    }
}

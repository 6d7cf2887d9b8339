package dev.tufa.exec.value;

import com.google.common.collect.ImmutableList;
import dev.tufa.exec.type.Interval;
import dev.tufa.exec.type.IntervalField;
import java.util.List;
import java.util.Set;

/**
 * Reads intervals such as {@code 1 year 2 mons}, {@code 1-2}, {@code 3 days 04:05:06}, {@code 1.5 hours ago} and
 * {@code P1Y2M3DT4H}.
 */
final class IntervalSyntax {
    private enum Unit {
        MILLENNIUM(12_000, 0, 0, "millennium millennia millenniums mil mils"),
        CENTURY(1200, 0, 0, "century centuries cent c"),
        DECADE(120, 0, 0, "decade decades dec decs"),
        YEAR(12, 0, 0, "year years yr yrs y"),
        QUARTER(3, 0, 0, "quarter quarters"),
        MONTH(1, 0, 0, "month months mon mons"),
        WEEK(0, 7, 0, "week weeks w"),
        DAY(0, 1, 0, "day days d"),
        HOUR(0, 0, Dates.MICROS_PER_HOUR, "hour hours hr hrs h"),
        MINUTE(0, 0, Dates.MICROS_PER_MINUTE, "minute minutes min mins m"),
        SECOND(0, 0, Dates.MICROS_PER_SECOND, "second seconds sec secs s"),
        MILLISECOND(0, 0, 1000, "millisecond milliseconds msec msecs ms"),
        MICROSECOND(0, 0, 1, "microsecond microseconds usec usecs us");

        private final long months;
        private final long days;
        private final long micros;
        private final ImmutableList<String> spellings;

        Unit(long months, long days, long micros, String spellings) {
            this.months = months;
            this.days = days;
            this.micros = micros;
            this.spellings = ImmutableList.copyOf(spellings.split(" ", -1));
        }
    }

    private static final Unit[] UNITS = Unit.values();
    private static final List<Unit> ISO_DATE_UNITS = List.of(Unit.YEAR, Unit.MONTH, Unit.WEEK, Unit.DAY);
    private static final List<Unit> ISO_TIME_UNITS = List.of(Unit.HOUR, Unit.MINUTE, Unit.SECOND);

    private final Cursor text;
    private final Set<Unit> seen = java.util.EnumSet.noneOf(Unit.class);
    private long months;
    private long days;
    private long micros;
    private long high;

    IntervalSyntax(Cursor text) {
        this.text = text;
    }

    /** Reads the text, cut to its type's last field, and returns its word. */
    long interval() {
        months = 0;
        days = 0;
        micros = 0;
        seen.clear();
        try {
            long sign = text.take('P') ? readIso() : readParts();
            IntervalField last = IntervalField.lastOf(text.type);
            months = Math.multiplyExact(sign, last.cutMonths(months));
            days = Math.multiplyExact(sign, last.cutDays(days));
            long word = Interval.length(months, days, Math.multiplyExact(sign, last.cutMicros(micros)));
            high = Interval.high(months, days, word);
            return word;
        } catch (ArithmeticException e) {
            throw text.outOfRange();
        }
    }

    /** Returns the high word of the last interval. */
    long high() {
        return high;
    }

    /** Returns the sign of the whole. */
    private long readParts() {
        text.take('@');
        text.skipSpaces();
        do {
            addPart();
            text.take(',');
            text.skipSpaces();
        } while (!text.atEnd() && !text.atLetter());
        long sign = text.takeWord("ago") ? -1 : 1;
        text.require(text.atEnd());
        return sign;
    }

    private long readIso() {
        text.require(!text.atEnd());
        boolean inTime = false;
        while (!text.atEnd()) {
            if (text.take('T')) {
                inTime = true;
                continue;
            }
            long sign = text.takeSign() ? -1 : 1;
            long number = wholePart();
            double fraction = text.takeFraction();
            int index = text.atEnd() ? -1 : (inTime ? "HMS" : "YMWD").indexOf(text.bytes[text.at++]);
            text.require(index >= 0);
            add(sign, number, fraction, (inTime ? ISO_TIME_UNITS : ISO_DATE_UNITS).get(index));
        }
        return 1;
    }

    private void addPart() {
        long sign = text.takeSign() ? -1 : 1;
        text.skipSpaces();
        long number = wholePart();
        if (text.take(':')) {
            addClock(sign, number);
        } else if (text.take('-')) {
            long extraMonths = text.takeNumber();
            TimeSyntax.checkField(text, extraMonths < 12);
            add(sign, plus(extraMonths, number, 12), 0, Unit.MONTH);
        } else {
            double fraction = text.takeFraction();
            text.skipSpaces();
            add(sign, number, fraction, unit());
        }
    }

    /** Takes the digits before a point, of which there may be none. */
    private long wholePart() {
        long number = !text.atEnd() && text.bytes[text.at] == '.' ? 0 : text.takeNumber();
        if (number == Long.MAX_VALUE) {
            throw text.outOfRange();
        }
        return number;
    }

    /** Two numbers are hours and minutes, unless the second has a fraction. */
    private void addClock(long sign, long first) {
        int from = text.at;
        long second = text.takeNumber();
        if (!text.atEnd() && text.bytes[text.at] == '.') {
            TimeSyntax.checkField(text, first < 60 && second <= 60);
            add(sign, first, 0, Unit.MINUTE);
            add(sign, second, text.takeFraction(), Unit.SECOND);
        } else {
            text.at = from;
            add(sign, first, 0, Unit.HOUR);
            text.require(seen.add(Unit.MINUTE) && seen.add(Unit.SECOND));
            micros = plus(micros, sign, TimeSyntax.minutesAndSeconds(text));
        }
    }

    /** A fraction of a year rounds to months. That of a month is a part of 30 days, and that of a day is time. */
    private void add(long sign, long number, double fraction, Unit unit) {
        text.require(seen.add(unit));
        long extraMonths = unit == Unit.MONTH ? 0 : (long) Math.rint(fraction * (double) unit.months);
        double extraDays = fraction * (double) (unit == Unit.MONTH ? Interval.DAYS_PER_MONTH : unit.days);
        long extraMicros = (long) Math.rint(extraDays % 1 * Dates.MICROS_PER_DAY + fraction * (double) unit.micros);
        months = plus(months, sign, plus(extraMonths, number, unit.months));
        days = plus(days, sign, plus((long) extraDays, number, unit.days));
        micros = plus(micros, sign, plus(extraMicros, number, unit.micros));
    }

    private Unit unit() {
        if (!text.atLetter()) {
            // A bare number is days before a time of day, and at the end counts the type's last field.
            boolean isCut = text.type.precision() > 0;
            return !text.atEnd()
                    ? Unit.DAY
                    : isCut ? Unit.valueOf(IntervalField.lastOf(text.type).name()) : Unit.SECOND;
        }
        for (Unit unit : UNITS) {
            for (int i = 0; i < unit.spellings.size(); i++) {
                if (text.takeWord(unit.spellings.get(i))) {
                    return unit;
                }
            }
        }
        throw text.malformed();
    }

    private static long plus(long total, long count, long size) {
        return Math.addExact(total, Math.multiplyExact(count, size));
    }
}

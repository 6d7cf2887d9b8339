package dev.tufa.exec.value;

import com.google.common.collect.ImmutableList;
import dev.tufa.exec.error.SqlState;
import dev.tufa.exec.error.TufaException;
import dev.tufa.exec.type.Kind;

/** Reads intervals such as {@code 1 year 2 mons}, {@code 1-2}, {@code 3 days 04:05:06} and {@code 1.5 hours ago}. */
final class IntervalSyntax {
    private enum Unit {
        MILLENNIUM(12_000, 0, "millennium millennia"),
        CENTURY(1200, 0, "century centuries"),
        DECADE(120, 0, "decade decades"),
        YEAR(12, 0, "year years yr yrs y"),
        MONTH(1, 0, "month months mon mons"),
        WEEK(0, 7 * Dates.MICROS_PER_DAY, "week weeks w"),
        DAY(0, Dates.MICROS_PER_DAY, "day days d"),
        HOUR(0, Dates.MICROS_PER_HOUR, "hour hours hr hrs h"),
        MINUTE(0, Dates.MICROS_PER_MINUTE, "minute minutes min mins m"),
        SECOND(0, Dates.MICROS_PER_SECOND, "second seconds sec secs s"),
        MILLISECOND(0, 1000, "millisecond milliseconds msec msecs ms"),
        MICROSECOND(0, 1, "microsecond microseconds usec usecs us");

        private final long months;
        private final long micros;
        private final ImmutableList<String> spellings;

        Unit(long months, long micros, String spellings) {
            this.months = months;
            this.micros = micros;
            this.spellings = ImmutableList.copyOf(spellings.split(" ", -1));
        }
    }

    private static final Unit[] UNITS = Unit.values();

    private final Cursor text;
    private long months;
    private long micros;

    IntervalSyntax(Cursor text) {
        this.text = text;
    }

    long interval() {
        months = 0;
        micros = 0;
        text.take('@');
        text.skipSpaces();
        do {
            addPart();
            text.skipSpaces();
        } while (!text.atEnd() && !text.atLetter());
        long sign = text.takeWord("ago") ? -1 : 1;
        text.require(text.atEnd());
        boolean ofMonths = text.type.kind() == Kind.INTERVAL_MONTH;
        if ((ofMonths ? micros : months) != 0) {
            throw new TufaException(
                    SqlState.FEATURE_NOT_SUPPORTED,
                    "%s is not supported as an %s; keep years and months apart from days and times"
                            .formatted(text.quoted(), text.type.sqlName()));
        }
        return plus(0, sign, ofMonths ? months : micros);
    }

    private void addPart() {
        long sign = text.takeSign() ? -1 : 1;
        long number = text.takeNumber();
        if (number == Long.MAX_VALUE) {
            throw text.outOfRange();
        }
        if (text.take(':')) {
            micros = plus(micros, sign, plus(TimeSyntax.minutesAndSeconds(text), number, Dates.MICROS_PER_HOUR));
        } else if (text.take('-')) {
            long extraMonths = text.takeNumber();
            TimeSyntax.checkField(text, extraMonths < 12);
            months = plus(months, sign, plus(extraMonths, number, 12));
        } else {
            double fraction = text.takeFraction();
            text.skipSpaces();
            add(sign, number, fraction, unit());
        }
    }

    private void add(long sign, long number, double fraction, Unit unit) {
        // A fraction of a year rounds to months; a fraction of a month is that part of 30 days.
        long extraMonths = unit == Unit.MONTH ? 0 : (long) Math.rint(fraction * unit.months);
        long extraMicros = (long) Math.rint(fraction * (unit == Unit.MONTH ? 30 * Dates.MICROS_PER_DAY : unit.micros));
        months = plus(months, sign, plus(extraMonths, number, unit.months));
        micros = plus(micros, sign, plus(extraMicros, number, unit.micros));
    }

    private Unit unit() {
        if (!text.atLetter()) {
            // A bare number is days before a time of day, and seconds at the end.
            return text.atEnd() ? Unit.SECOND : Unit.DAY;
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

    private long plus(long total, long count, long size) {
        try {
            return Math.addExact(total, Math.multiplyExact(count, size));
        } catch (ArithmeticException e) {
            throw text.outOfRange();
        }
    }
}

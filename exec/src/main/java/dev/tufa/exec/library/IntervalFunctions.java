package dev.tufa.exec.library;

import dev.tufa.exec.column.Vector;
import dev.tufa.exec.function.Times;
import dev.tufa.exec.registry.Declarations;
import dev.tufa.exec.registry.Row;
import dev.tufa.exec.registry.RowKernel;
import dev.tufa.exec.type.Interval;
import dev.tufa.exec.type.Type;
import dev.tufa.exec.value.Dates;
import java.math.RoundingMode;
import java.util.List;

/** Functions that make intervals. */
final class IntervalFunctions {
    private static final long DAY = Dates.MICROS_PER_DAY;
    private static final long MONTH = Interval.DAYS_PER_MONTH * DAY;

    private IntervalFunctions() {}

    static void declare(Declarations functions) {
        Type integer = Type.INTEGER;
        functions
                .named("make_interval")
                .types(Type.INTERVAL)
                .optional(integer, integer, integer, integer, integer, integer, Type.DOUBLE)
                .appending(call -> IntervalFunctions::make);
        functions
                .named("age")
                .types(Type.INTERVAL, Type.TIMESTAMP, Type.TIMESTAMP)
                .neverFails()
                .appending(call -> (row, out) -> age(row.word(0), row.word(1), out));
        justifying(functions, "justify_hours", (row, out) -> {
            long rest = Interval.withoutMonths(row.high(0), row.word(0));
            out.appendInterval(Interval.months(row.high(0), row.word(0)), rest / DAY, rest % DAY);
        });
        justifying(functions, "justify_days", (row, out) -> {
            long micros = Interval.micros(row.high(0), row.word(0));
            long calendar = row.word(0) - micros;
            out.appendInterval(calendar / MONTH, calendar % MONTH / DAY, micros);
        });
        justifying(
                functions,
                "justify_interval",
                (row, out) -> out.appendInterval(row.word(0) / MONTH, row.word(0) % MONTH / DAY, row.word(0) % DAY));
        declareUnits(functions);
    }

    private static void justifying(Declarations functions, String name, RowKernel.Body body) {
        functions.named(name).types(Type.INTERVAL, Type.INTERVAL).appending(call -> body);
    }

    private static void declareUnits(Declarations functions) {
        for (String name : List.of(
                "millennia",
                "centuries",
                "decades",
                "years",
                "quarters",
                "months",
                "weeks",
                "days",
                "hours",
                "minutes",
                "microseconds")) {
            CalendarUnit unit = CalendarUnit.named(name);
            functions
                    .named("to_" + name)
                    .types(Type.INTERVAL, Type.BIGINT)
                    .appending(call -> (row, out) -> out.appendInterval(
                            Math.multiplyExact(row.word(0), unit.months()),
                            Math.multiplyExact(row.word(0), unit.micros() / DAY),
                            Math.multiplyExact(row.word(0), unit.micros() % DAY)));
        }
        for (String name : List.of("seconds", "milliseconds")) {
            long micros = CalendarUnit.named(name).micros();
            functions
                    .named("to_" + name)
                    .types(Type.INTERVAL, Type.DOUBLE)
                    .appending(call -> (row, out) -> out.appendInterval(0, 0, rounded(row.real(0), micros)));
        }
    }

    private static long rounded(double count, long micros) {
        return com.google.common.math.DoubleMath.roundToLong(count * (double) micros, RoundingMode.HALF_EVEN);
    }

    private static void make(Row row, Vector out) {
        long clock = row.word(4, 0) * Dates.MICROS_PER_HOUR + row.word(5, 0) * Dates.MICROS_PER_MINUTE;
        out.appendInterval(
                row.word(0, 0) * 12 + row.word(1, 0),
                row.word(2, 0) * 7 + row.word(3, 0),
                Math.addExact(clock, row.count() > 6 ? rounded(row.real(6), Dates.MICROS_PER_SECOND) : 0));
    }

    /** Subtracts field by field. Days are borrowed from the earlier time's month. */
    private static void age(long to, long from, Vector out) {
        long sign = to < from ? -1 : 1;
        long later = Math.max(to, from);
        long earlier = Math.min(to, from);
        long months = CalendarUnit.monthNumber(later) - CalendarUnit.monthNumber(earlier);
        long rest = timeOfMonth(later) - timeOfMonth(earlier);
        if (rest < 0) {
            months--;
            rest += TimeFunctions.lengthOfMonth(earlier) * DAY;
        }
        out.appendInterval(sign * months, sign * (rest / DAY), sign * (rest % DAY));
    }

    private static long timeOfMonth(long epochMicros) {
        return epochMicros - Times.startOfMonths(epochMicros, 1);
    }
}

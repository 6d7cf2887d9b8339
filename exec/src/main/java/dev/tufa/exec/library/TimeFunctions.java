package dev.tufa.exec.library;

import static dev.tufa.exec.type.Type.BIGINT;
import static dev.tufa.exec.type.Type.DATE;
import static dev.tufa.exec.type.Type.DOUBLE;
import static dev.tufa.exec.type.Type.INTEGER;
import static dev.tufa.exec.type.Type.INTERVAL_DAY;
import static dev.tufa.exec.type.Type.INTERVAL_MONTH;
import static dev.tufa.exec.type.Type.TIMESTAMP;
import static dev.tufa.exec.type.Type.VARCHAR;
import static dev.tufa.exec.value.Dates.MICROS_PER_DAY;
import static dev.tufa.exec.value.Dates.MICROS_PER_HOUR;
import static dev.tufa.exec.value.Dates.MICROS_PER_MINUTE;
import static dev.tufa.exec.value.Dates.MICROS_PER_SECOND;

import com.google.common.math.DoubleMath;
import com.google.common.math.LongMath;
import dev.tufa.exec.error.SqlState;
import dev.tufa.exec.format.TimeField;
import dev.tufa.exec.function.Times;
import dev.tufa.exec.plan.Expr;
import dev.tufa.exec.registry.Arguments;
import dev.tufa.exec.registry.Declarations;
import dev.tufa.exec.registry.FunctionSet;
import dev.tufa.exec.registry.Memo;
import dev.tufa.exec.registry.Row;
import dev.tufa.exec.type.Type;
import dev.tufa.exec.value.Dates;
import java.math.RoundingMode;
import java.util.List;

/** Functions of dates, timestamps and intervals. */
public final class TimeFunctions implements FunctionSet {
    /** Buckets of days start on a Monday, and those of months in January. */
    private static final long FIRST_MONDAY_OF_2000 = Dates.day(2000, 1, 3) * MICROS_PER_DAY;

    @Override
    public void declare(Declarations functions) {
        functions.named("make_date").types(DATE, INTEGER, INTEGER, INTEGER).words(TimeFunctions::day);
        functions
                .named("make_timestamp")
                .types(TIMESTAMP, INTEGER, INTEGER, INTEGER, INTEGER, INTEGER, DOUBLE)
                .words(row -> day(row) * MICROS_PER_DAY + time(row));
        functions.named("make_timestamp").types(TIMESTAMP, BIGINT).words(row -> row.word(0));
        functions.named("last_day").types(DATE, TIMESTAMP).neverFails().words(TimeFunctions::lastDay);
        functions
                .named("yearweek")
                .types(BIGINT, TIMESTAMP)
                .neverFails()
                .words(row -> TimeField.ISO_YEAR.of(row.word(0), 0) * 100 + TimeField.ISO_WEEK.of(row.word(0), 0));
        functions
                .named("julian")
                .types(DOUBLE, TIMESTAMP)
                .neverFails()
                .doubles(row -> (double) TimeField.JULIAN_DAY.of(row.word(0), 0)
                        + (double) Dates.timeOf(row.word(0)) / MICROS_PER_DAY);
        declareEpochs(functions, TIMESTAMP);
        declareEpochs(functions, INTERVAL_DAY);
        functions.named("epoch_ms").types(TIMESTAMP, BIGINT).words(row -> Math.multiplyExact(row.word(0), 1000));
        declareDifferences(functions);
        declareBin(functions, TIMESTAMP);
        declareBuckets(functions, TIMESTAMP);
        declareBuckets(functions, DATE);
        declareIntervals(functions);
        // Last, so that a date or a string is taken for a TIMESTAMP.
        InstantFunctions.declare(functions);
    }

    static void declareEpochs(Declarations functions, Type type) {
        functions.named("epoch_us").types(BIGINT, type).neverFails().words(row -> row.word(0));
        functions.named("epoch_ns").types(BIGINT, type).words(row -> Math.multiplyExact(row.word(0), 1000));
        functions
                .named("epoch_ms")
                .types(BIGINT, type)
                .neverFails()
                .words(row -> LongMath.divide(row.word(0), 1000, RoundingMode.HALF_UP));
    }

    private static void declareDifferences(Declarations functions) {
        functions
                .named("date_diff", "datediff")
                .types(BIGINT, VARCHAR, TIMESTAMP, TIMESTAMP)
                .safeWhen(TimeFunctions::hasKnownUnit)
                .appending(call -> {
                    Memo<CalendarUnit> units = new Memo<>(CalendarUnit::named);
                    return (row, out) -> out.appendWord(units.of(row, 0).crossed(row.word(1), row.word(2)));
                });
        functions
                .named("date_sub", "datesub")
                .types(BIGINT, VARCHAR, TIMESTAMP, TIMESTAMP)
                .safeWhen(TimeFunctions::hasKnownUnit)
                .appending(call -> {
                    Memo<CalendarUnit> units = new Memo<>(CalendarUnit::named);
                    return (row, out) -> out.appendWord(units.of(row, 0).complete(row.word(1), row.word(2)));
                });
        functions.named("age").types(INTERVAL_MONTH, TIMESTAMP, TIMESTAMP).words(TimeFunctions::age);
        // The planner takes a field of an age from one of these two parts.
        functions
                .named("age months")
                .types(INTERVAL_MONTH, TIMESTAMP, TIMESTAMP)
                .neverFails()
                .words(row -> ageMonths(row.word(0), row.word(1)));
        functions
                .named("age days")
                .types(INTERVAL_DAY, TIMESTAMP, TIMESTAMP)
                .neverFails()
                .words(row -> ageMicros(row.word(0), row.word(1)));
    }

    static void declareBin(Declarations functions, Type type) {
        functions
                .named("date_bin")
                .types(type, INTERVAL_DAY, type, type)
                .words(row -> bucket(row, row.word(1), row.word(2)));
    }

    /** As in DuckDB, the buckets of instants follow UTC. */
    static void declareBuckets(Declarations functions, Type type) {
        long unit = type.equals(DATE) ? MICROS_PER_DAY : 1;
        functions
                .named("time_bucket")
                .types(type, INTERVAL_DAY, type)
                .optional(type)
                .words(row -> Math.floorDiv(bucket(row, row.word(1) * unit, origin(row, unit)), unit));
        functions
                .named("time_bucket")
                .types(type, INTERVAL_MONTH, type)
                .optional(type)
                .words(row -> monthBucket(row, row.word(1) * unit, origin(row, unit)) / unit);
    }

    private static void declareIntervals(Declarations functions) {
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
                    .types(unit.months() > 0 ? INTERVAL_MONTH : INTERVAL_DAY, BIGINT)
                    .words(row -> Math.multiplyExact(row.word(0), unit.months() + unit.micros()));
        }
        for (String name : List.of("seconds", "milliseconds")) {
            long micros = CalendarUnit.named(name).micros();
            functions
                    .named("to_" + name)
                    .types(INTERVAL_DAY, DOUBLE)
                    .words(row -> DoubleMath.roundToLong(row.real(0) * (double) micros, RoundingMode.HALF_EVEN));
        }
    }

    private static boolean hasKnownUnit(List<Expr> arguments) {
        String unit = Arguments.literalText(arguments, 0);
        return unit != null && Arguments.succeeds(() -> CalendarUnit.named(unit));
    }

    private static long day(Row row) {
        int year = (int) field(row, 0, 1, Dates.MAX_YEAR);
        int month = (int) field(row, 1, 1, 12);
        return Dates.day(year, month, (int) field(row, 2, 1, Dates.lengthOfMonth(year, month)));
    }

    private static long time(Row row) {
        double seconds = row.real(5);
        long time = field(row, 3, 0, 24) * MICROS_PER_HOUR
                + field(row, 4, 0, 59) * MICROS_PER_MINUTE
                + (long) Math.rint(seconds * MICROS_PER_SECOND);
        if (seconds >= 0 && seconds <= 60 && time <= MICROS_PER_DAY) {
            return time;
        }
        throw row.error(SqlState.DATETIME_OVERFLOW, "there is no such time of day");
    }

    private static long field(Row row, int index, int lowest, int highest) {
        long value = row.word(index);
        if (value < lowest || value > highest) {
            throw row.error(SqlState.DATETIME_OVERFLOW, value + " is not from " + lowest + " to " + highest);
        }
        return value;
    }

    private static long lastDay(Row row) {
        long day = Dates.dayOf(row.word(0));
        return day - Dates.dayOfMonth(Dates.civil(day)) + lengthOfMonth(row.word(0));
    }

    private static int lengthOfMonth(long epochMicros) {
        int civil = Dates.civil(Dates.dayOf(epochMicros));
        return Dates.lengthOfMonth(Dates.year(civil), Dates.month(civil));
    }

    private static long age(Row row) {
        if (ageMicros(row.word(0), row.word(1)) != 0) {
            throw row.error(
                    SqlState.FEATURE_NOT_SUPPORTED,
                    "an age that is not whole months is not supported; use extract(year FROM age(...)) or date_diff");
        }
        return ageMonths(row.word(0), row.word(1));
    }

    private static long ageMonths(long later, long earlier) {
        if (later < earlier) {
            return -ageMonths(earlier, later);
        }
        long months = CalendarUnit.monthNumber(later) - CalendarUnit.monthNumber(earlier);
        return timeOfMonth(later) < timeOfMonth(earlier) ? months - 1 : months;
    }

    /** Days are borrowed from the earlier time's month. */
    private static long ageMicros(long later, long earlier) {
        if (later < earlier) {
            return -ageMicros(earlier, later);
        }
        long micros = timeOfMonth(later) - timeOfMonth(earlier);
        return micros < 0 ? micros + lengthOfMonth(earlier) * MICROS_PER_DAY : micros;
    }

    private static long timeOfMonth(long epochMicros) {
        return epochMicros - Times.startOfMonths(epochMicros, 1);
    }

    private static long origin(Row row, long unitMicros) {
        return row.count() > 2 ? row.word(2) * unitMicros : FIRST_MONDAY_OF_2000;
    }

    private static long bucket(Row row, long time, long origin) {
        return Math.subtractExact(time, Math.floorMod(time - origin, width(row)));
    }

    private static long monthBucket(Row row, long time, long origin) {
        long past = Math.floorMod(CalendarUnit.monthNumber(time) - CalendarUnit.monthNumber(origin), width(row));
        return Times.addMonths(Times.startOfMonths(time, 1), -past);
    }

    private static long width(Row row) {
        if (row.word(0) <= 0) {
            throw row.error(SqlState.DATETIME_OVERFLOW, "the interval must be longer than zero");
        }
        return row.word(0);
    }
}

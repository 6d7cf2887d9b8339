package dev.tufa.exec.library;

import static dev.tufa.exec.type.Type.BIGINT;
import static dev.tufa.exec.type.Type.DATE;
import static dev.tufa.exec.type.Type.DOUBLE;
import static dev.tufa.exec.type.Type.INTEGER;
import static dev.tufa.exec.type.Type.INTERVAL;
import static dev.tufa.exec.type.Type.TIMESTAMP;
import static dev.tufa.exec.type.Type.VARCHAR;
import static dev.tufa.exec.value.Dates.MICROS_PER_DAY;
import static dev.tufa.exec.value.Dates.MICROS_PER_HOUR;
import static dev.tufa.exec.value.Dates.MICROS_PER_MINUTE;
import static dev.tufa.exec.value.Dates.MICROS_PER_SECOND;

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
import dev.tufa.exec.type.Interval;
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
        declareEpochs(functions, INTERVAL);
        functions.named("epoch_ms").types(TIMESTAMP, BIGINT).words(row -> Math.multiplyExact(row.word(0), 1000));
        declareDifferences(functions);
        declareBin(functions, TIMESTAMP);
        declareBuckets(functions, TIMESTAMP);
        declareBuckets(functions, DATE);
        IntervalFunctions.declare(functions);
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
    }

    static void declareBin(Declarations functions, Type type) {
        functions
                .named("date_bin")
                .types(type, INTERVAL, type, type)
                .words(row -> bucket(row, row.word(1), row.word(2)));
    }

    /** As in DuckDB, the buckets of instants follow UTC. */
    static void declareBuckets(Declarations functions, Type type) {
        long unit = type.equals(DATE) ? MICROS_PER_DAY : 1;
        functions
                .named("time_bucket")
                .types(type, INTERVAL, type)
                .optional(type)
                .words(row -> Math.floorDiv(anyBucket(row, row.word(1) * unit, origin(row, unit)), unit));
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

    static int lengthOfMonth(long epochMicros) {
        int civil = Dates.civil(Dates.dayOf(epochMicros));
        return Dates.lengthOfMonth(Dates.year(civil), Dates.month(civil));
    }

    private static long origin(Row row, long unitMicros) {
        return row.count() > 2 ? row.word(2) * unitMicros : FIRST_MONDAY_OF_2000;
    }

    private static long bucket(Row row, long time, long origin) {
        if (Interval.months(row.high(0), row.word(0)) != 0) {
            throw row.error(
                    SqlState.FEATURE_NOT_SUPPORTED, "months are not supported here; give time_bucket whole months");
        }
        return Math.subtractExact(time, Math.floorMod(time - origin, width(row, row.word(0))));
    }

    private static long anyBucket(Row row, long time, long origin) {
        int months = Interval.months(row.high(0), row.word(0));
        if (months == 0 || Interval.withoutMonths(row.high(0), row.word(0)) != 0) {
            return bucket(row, time, origin);
        }
        long apart = CalendarUnit.monthNumber(time) - CalendarUnit.monthNumber(origin);
        return Times.addMonths(Times.startOfMonths(time, 1), -Math.floorMod(apart, width(row, months)));
    }

    private static long width(Row row, long width) {
        if (width <= 0) {
            throw row.error(SqlState.DATETIME_OVERFLOW, "the interval must be longer than zero");
        }
        return width;
    }
}

package dev.tufa.exec.function;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Lists;
import dev.tufa.exec.column.Cells;
import dev.tufa.exec.column.Vector;
import dev.tufa.exec.plan.Expr;
import dev.tufa.exec.plan.Function;
import dev.tufa.exec.type.Type;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.Period;
import java.time.temporal.ChronoField;
import java.time.temporal.ChronoUnit;
import java.time.temporal.IsoFields;
import java.time.temporal.TemporalField;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

/** Compares the calendar kernels with java.time. */
class TimeKernelsTest {
    private static final Expr TIME = new Expr.ColumnRef(0, Type.TIMESTAMP);

    private final Random random = new Random(1);
    private final List<LocalDateTime> times = Stream.generate(() -> LocalDateTime.of(20, 1, 1, 0, 0)
                    .plusDays(random.nextInt(random.nextBoolean() ? 800_000 : 36_000_000))
                    .plus(random.nextLong(86_400_000_000L), ChronoUnit.MICROS))
            .limit(5000)
            .toList();

    private static Vector vector(Type type, List<?> values) {
        Vector vector = new Vector(type);
        values.forEach(value -> vector.appendPhysical(Cells.toPhysical(type, value)));
        return vector;
    }

    private List<@Nullable Object> apply(Function function, Type type, String unit) {
        Vector out = new Vector();
        Kernels.of(Expr.Call.of(function, type, new Expr.Literal(unit, Type.VARCHAR), TIME))
                .apply(new Vector[] {new Vector(), vector(Type.TIMESTAMP, times)}, times.size(), out);
        return out.values();
    }

    @Test
    void extractsFields() {
        Map<String, TemporalField> fields = Map.of(
                "year", ChronoField.YEAR,
                "quarter", IsoFields.QUARTER_OF_YEAR,
                "month", ChronoField.MONTH_OF_YEAR,
                "day", ChronoField.DAY_OF_MONTH,
                "doy", ChronoField.DAY_OF_YEAR,
                "isodow", ChronoField.DAY_OF_WEEK,
                "week", IsoFields.WEEK_OF_WEEK_BASED_YEAR,
                "isoyear", IsoFields.WEEK_BASED_YEAR,
                "hour", ChronoField.HOUR_OF_DAY,
                "minute", ChronoField.MINUTE_OF_HOUR);
        fields.forEach((unit, field) -> assertThat(apply(Function.EXTRACT, Type.BIGINT, unit))
                .as(unit)
                .isEqualTo(Lists.transform(times, time -> time.getLong(field))));
    }

    @Test
    void looksUpYearsAsTheRangeOfDaysGrows() {
        Expr date = new Expr.ColumnRef(0, Type.DATE);
        Kernel kernel =
                Kernels.of(Expr.Call.of(Function.EXTRACT, Type.BIGINT, new Expr.Literal("year", Type.VARCHAR), date));
        for (int spread = 10; spread < 50_000; spread += spread / 4) {
            List<LocalDate> dates = random.longs(3000, -spread, spread)
                    .mapToObj(LocalDate::ofEpochDay)
                    .toList();
            Vector out = new Vector();
            kernel.apply(new Vector[] {new Vector(), vector(Type.DATE, dates)}, dates.size(), out);
            assertThat(out.values()).isEqualTo(Lists.transform(dates, day -> (long) day.getYear()));
        }
    }

    @Test
    void truncates() {
        Map<String, UnaryOperator<LocalDateTime>> units = Map.of(
                "second", time -> time.truncatedTo(ChronoUnit.SECONDS),
                "hour", time -> time.truncatedTo(ChronoUnit.HOURS),
                "week", time -> time.with(ChronoField.DAY_OF_WEEK, 1).truncatedTo(ChronoUnit.DAYS),
                "month", time -> time.withDayOfMonth(1).truncatedTo(ChronoUnit.DAYS),
                "quarter", time -> time.with(IsoFields.DAY_OF_QUARTER, 1).truncatedTo(ChronoUnit.DAYS),
                "year", time -> time.withDayOfYear(1).truncatedTo(ChronoUnit.DAYS));
        units.forEach((unit, truncate) -> assertThat(apply(Function.DATE_TRUNC, Type.TIMESTAMP, unit))
                .as(unit)
                .isEqualTo(Lists.transform(times, truncate::apply)));
    }

    @Test
    void subtractsMonths() {
        List<Period> periods =
                random.ints(times.size(), -200, 200).mapToObj(Period::ofMonths).toList();
        Vector[] in = {vector(Type.TIMESTAMP, times), vector(Type.INTERVAL, periods)};
        Vector out = new Vector();
        Kernels.of(Expr.Call.of(Function.SUBTRACT, Type.TIMESTAMP, TIME, new Expr.ColumnRef(1, Type.INTERVAL)))
                .apply(in, times.size(), out);
        assertThat(out.values())
                .isEqualTo(IntStream.range(0, times.size())
                        .mapToObj(i -> times.get(i).minus(periods.get(i)))
                        .toList());
    }
}

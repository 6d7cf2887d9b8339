package dev.tufa.exec.window;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Lists;
import dev.tufa.exec.column.Cells;
import dev.tufa.exec.plan.Expr;
import dev.tufa.exec.plan.SortKey;
import dev.tufa.exec.plan.WindowCall;
import dev.tufa.exec.sort.RandomCells;
import dev.tufa.exec.type.Interval;
import dev.tufa.exec.type.Kind;
import dev.tufa.exec.type.Type;
import java.math.BigInteger;
import java.time.LocalDate;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Evaluates a window call for one row of one sorted partition, straight from the definitions. */
record NaiveWindow(
        List<Type> types, List<SortKey> orderKeys, List<List<Object>> partition, List<Long> groups, int row) {
    private static final BigInteger MICROS_PER_DAY = BigInteger.valueOf(86_400_000_000L);

    /** Returns the number of each row's run of peers. */
    static List<Long> groups(List<SortKey> orderKeys, List<List<Object>> partition) {
        List<Long> groups = new ArrayList<>(List.of(1L));
        for (int row = 1; row < partition.size(); row++) {
            int order = RandomCells.rowOrder(orderKeys).compare(partition.get(row - 1), partition.get(row));
            groups.add(groups.get(row - 1) + (order == 0 ? 0 : 1));
        }
        return groups;
    }

    @Nullable
    Object evaluate(WindowCall call) {
        int size = partition.size();
        long before =
                IntStream.range(0, size).filter(other -> order(other, row) < 0).count();
        return switch (call.operation()) {
            case ROW_NUMBER -> row + 1L;
            case RANK -> before + 1;
            case DENSE_RANK -> groups.get(row);
            case PERCENT_RANK -> size == 1 ? 0.0 : before / (size - 1.0);
            case CUME_DIST ->
                IntStream.range(0, size).filter(i -> order(i, row) <= 0).count() / (double) size;
            case NTILE -> ntile((Long) partition.get(0).get(call.arguments().get(0)));
            case LAG -> shifted(call, -1);
            case LEAD -> shifted(call, 1);
            case FIRST_VALUE -> nth(call, frame(call.frame()), 1L);
            case LAST_VALUE -> nth(call, Lists.reverse(frame(call.frame())), 1L);
            case NTH_VALUE -> nth(call, frame(call.frame()), (Long) argument(call, 1, row));
            case AGGREGATE ->
                NaiveAggregate.of(
                        requireNonNull(call.aggregate()), Lists.transform(frame(call.frame()), partition::get));
        };
    }

    private int order(int left, int right) {
        return groups.get(left).compareTo(groups.get(right));
    }

    private @Nullable Object argument(WindowCall call, int index, int ofRow) {
        return partition.get(ofRow).get(call.arguments().get(index));
    }

    /** Deals the rows round like cards, which gives each bucket its size. */
    private @Nullable Object ntile(@Nullable Long buckets) {
        if (buckets == null) {
            return null;
        }
        return IntStream.range(0, partition.size())
                .mapToLong(i -> i % buckets + 1)
                .sorted()
                .toArray()[row];
    }

    private @Nullable Object shifted(WindowCall call, int direction) {
        Object offset = call.arguments().size() > 1 ? argument(call, 1, row) : Long.valueOf(1);
        if (offset == null) {
            return null;
        }
        long steps = (Long) offset;
        if (steps == 0) {
            return argument(call, 0, row);
        }
        List<Integer> passed = direction * Long.signum(steps) > 0
                ? IntStream.range(row + 1, partition.size()).boxed().toList()
                : Lists.reverse(IntStream.range(0, row).boxed().toList());
        List<Integer> counted = counted(call, passed);
        if (Math.abs((double) steps) <= counted.size()) {
            return argument(call, 0, counted.get((int) Math.abs(steps) - 1));
        }
        return call.arguments().size() > 2 ? argument(call, 2, row) : null;
    }

    private List<Integer> counted(WindowCall call, List<Integer> rows) {
        return rows.stream()
                .filter(other -> !call.ignoreNulls() || argument(call, 0, other) != null)
                .toList();
    }

    private @Nullable Object nth(WindowCall call, List<Integer> frame, @Nullable Long place) {
        List<Integer> rows = counted(call, frame);
        return place == null || place > rows.size() ? null : argument(call, 0, rows.get(place.intValue() - 1));
    }

    private List<Integer> frame(WindowCall.Frame frame) {
        return IntStream.range(0, partition.size())
                .filter(other ->
                        side(frame.unit(), frame.start(), other) >= 0 && side(frame.unit(), frame.end(), other) <= 0)
                .filter(other -> switch (frame.exclusion()) {
                    case NO_OTHERS -> true;
                    case CURRENT_ROW -> other != row;
                    case GROUP -> order(other, row) != 0;
                    case TIES -> other == row || order(other, row) != 0;
                })
                .boxed()
                .toList();
    }

    /** Returns whether another row is before, at or after a bound. */
    private int side(WindowCall.Unit unit, WindowCall.Bound bound, int other) {
        return switch (bound.edge()) {
            case UNBOUNDED_PRECEDING -> 1;
            case UNBOUNDED_FOLLOWING -> -1;
            case CURRENT_ROW -> unit == WindowCall.Unit.ROWS ? other - row : order(other, row);
            case PRECEDING, FOLLOWING -> {
                Expr.Literal literal = (Expr.Literal) requireNonNull(bound.offset());
                Object offset = requireNonNull(Cells.toPhysical(literal.type(), literal.value()));
                int sign = bound.edge() == WindowCall.Edge.PRECEDING ? -1 : 1;
                yield switch (unit) {
                    case ROWS -> Long.compare(other - row, sign * (Long) offset);
                    case GROUPS -> Long.compare(groups.get(other) - groups.get(row), sign * (Long) offset);
                    case RANGE -> rangeSide(offset, sign, other);
                };
            }
        };
    }

    private int rangeSide(Object offset, int sign, int other) {
        SortKey key = orderKeys.get(0);
        Object own = partition.get(row).get(key.column());
        Object theirs = partition.get(other).get(key.column());
        if (own == null || theirs == null) {
            return order(other, row);
        }
        int direction = key.descending() ? -1 : 1;
        if (own instanceof Double number) {
            return direction * RandomCells.compare(theirs, number + direction * sign * (Double) offset);
        }
        Kind kind = types.get(key.column()).kind();
        BigInteger unit = kind == Kind.DATE ? MICROS_PER_DAY : BigInteger.ONE;
        BigInteger base = exact(own).multiply(unit);
        BigInteger distance = exact(offset).multiply(BigInteger.valueOf((long) direction * sign));
        BigInteger target = base.add(distance);
        if (offset instanceof Interval span && span.months() != 0 && kind != Kind.INTERVAL) {
            LocalDate day = LocalDate.ofEpochDay(Math.floorDiv(base.longValue(), MICROS_PER_DAY.longValue()));
            long days = ChronoUnit.DAYS.between(day, day.plusMonths((long) direction * sign * span.months()));
            target = base.add(MICROS_PER_DAY.multiply(BigInteger.valueOf(days)));
        }
        return direction * exact(theirs).multiply(unit).compareTo(target);
    }

    static BigInteger exact(Object cell) {
        if (cell instanceof Interval span) {
            return BigInteger.valueOf(span.length());
        }
        return cell instanceof BigInteger wide ? wide : BigInteger.valueOf((Long) cell);
    }
}

package dev.tufa.exec.window;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Lists;
import dev.tufa.exec.plan.AggregateCall;
import dev.tufa.exec.plan.AggregateFunction;
import dev.tufa.exec.plan.Expr;
import dev.tufa.exec.plan.SortKey;
import dev.tufa.exec.sort.RandomCells;
import java.math.BigInteger;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Evaluates an aggregate over some rows, straight from the definitions. */
final class NaiveAggregate {
    private NaiveAggregate() {}

    static @Nullable Object of(AggregateCall call, List<List<Object>> rows) {
        List<Object> values = values(call, rows);
        if (call.function() == AggregateFunction.COUNT) {
            return (long) values.size();
        } else if (values.isEmpty()) {
            return null;
        }
        return switch (call.function()) {
            case MIN -> Collections.min(values, RandomCells::compare);
            case MAX -> Collections.max(values, RandomCells::compare);
            case SUM ->
                values.get(0) instanceof Double
                        ? (Object) doubles(values).sum()
                        : values.stream().map(NaiveWindow::exact).reduce(BigInteger.ZERO, BigInteger::add);
            case AVG -> doubles(values).average().orElseThrow();
            case VAR_POP -> {
                double mean = doubles(values).average().orElseThrow();
                yield doubles(values)
                        .map(value -> Math.pow(value - mean, 2))
                        .average()
                        .orElseThrow();
            }
            case FIRST -> values.get(0);
            case LAST -> values.get(values.size() - 1);
            case ARRAY_AGG -> values;
            case STRING_AGG -> values.stream().map(String.class::cast).collect(Collectors.joining(", "));
            case MODE -> mode(values);
            case PERCENTILE_CONT, PERCENTILE_DISC -> {
                Object fraction = ((Expr.Literal) requireNonNull(call.fraction())).value();
                yield fraction instanceof List<?> fractions
                        ? Lists.transform(fractions, each -> percentile(call, values, (Double) each))
                        : percentile(call, values, (Double) fraction);
            }
            default -> throw new IllegalArgumentException(call.toString());
        };
    }

    /** Returns the first argument in the rows that count, in the call's order. */
    private static List<Object> values(AggregateCall call, List<List<Object>> rows) {
        Stream<List<Object>> counted =
                rows.stream().filter(row -> call.filter() < 0 || Objects.equals(row.get(call.filter()), true));
        if (call.arguments().isEmpty()) {
            return counted.map(Object.class::cast).toList();
        }
        int column = call.arguments().get(0);
        Set<List<Object>> seen = new TreeSet<>(RandomCells.rowOrder(List.of(new SortKey(column, false, false))));
        return counted.filter(row -> call.function().strictArguments() == 0 || row.get(column) != null)
                .filter(row -> !call.distinct() || seen.add(row))
                .sorted(RandomCells.rowOrder(call.orderOfColumns()))
                .map(row -> row.get(column))
                .toList();
    }

    private static Object mode(List<Object> sorted) {
        Object mode = sorted.get(0);
        for (int end = 0, start = 0, most = 0; end < sorted.size(); end++) {
            start = RandomCells.compare(sorted.get(start), sorted.get(end)) == 0 ? start : end;
            if (end - start > most) {
                most = end - start;
                mode = sorted.get(start);
            }
        }
        return mode;
    }

    private static Object percentile(AggregateCall call, List<Object> sorted, double fraction) {
        if (call.function() == AggregateFunction.PERCENTILE_DISC) {
            return sorted.get(Math.max(1, (int) Math.ceil(fraction * sorted.size())) - 1);
        }
        double place = fraction * (sorted.size() - 1);
        double lower = (Double) sorted.get((int) Math.floor(place));
        return lower + (place % 1) * ((Double) sorted.get((int) Math.ceil(place)) - lower);
    }

    private static DoubleStream doubles(List<Object> values) {
        return values.stream().mapToDouble(value -> ((Number) value).doubleValue());
    }
}

package dev.tufa.exec.window;

import static dev.tufa.exec.plan.AggregateFunction.ARRAY_AGG;
import static dev.tufa.exec.plan.AggregateFunction.MODE;
import static dev.tufa.exec.plan.AggregateFunction.PERCENTILE_CONT;
import static dev.tufa.exec.plan.AggregateFunction.PERCENTILE_DISC;
import static dev.tufa.exec.plan.AggregateFunction.STRING_AGG;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Lists;
import dev.tufa.exec.aggregate.Aggregation;
import dev.tufa.exec.column.Cells;
import dev.tufa.exec.plan.AggregateCall;
import dev.tufa.exec.plan.AggregateFunction;
import dev.tufa.exec.plan.Expr;
import dev.tufa.exec.plan.PlanNode;
import dev.tufa.exec.plan.SortKey;
import dev.tufa.exec.plan.WindowCall;
import dev.tufa.exec.plan.WindowCall.Operation;
import dev.tufa.exec.sort.QueryRig;
import dev.tufa.exec.sort.RandomCells;
import dev.tufa.exec.type.Interval;
import dev.tufa.exec.type.Kind;
import dev.tufa.exec.type.Type;
import dev.tufa.exec.value.Dates;
import java.math.BigInteger;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Compares random windows with {@link NaiveWindow}. The sort is stable, so even ROWS frames have one right answer. */
class WindowsTest {
    // The input's columns, after two partition keys and two order keys.
    private static final int VALUE = 4;
    private static final int DEFAULT = 5;
    private static final int WORD = 6;
    private static final int SMALL = 7;
    private static final int POSITIVE = 8;
    private static final int NUMBER = 9;
    private static final int FLAG = 10;
    private static final int TEXT = 11;
    private static final int SEPARATOR = 12;
    private static final int ROW_NUMBER = 13;

    @TempDir
    private Path temp;

    @Test
    void agreesWithTheDefinitions() {
        for (int seed = 0; seed < Integer.getInteger("tufa.window.seeds", 600); seed++) {
            Random random = new Random(seed);
            check(random, random.nextInt(seed % 10 == 0 ? 200 : 50), "seed " + seed);
        }
    }

    @Test
    void needsMemoryOnlyForThePartitionsInHand() {
        checkRunningMaximum(20_000, 512 << 10);
    }

    @Test
    void takesFramesAsWideAsAHugePartition() {
        checkRunningMaximum(1, 1 << 30);
    }

    @Test
    void spillsAPartitionThatDoesNotFit() {
        checkRunningMaximum(1, 512 << 10);
    }

    /** Values rise, so the greatest of those before a row is the one just before it in its partition. */
    private void checkRunningMaximum(long partitions, long limitBytes) {
        List<Type> types = List.of(Type.BIGINT, Type.BIGINT);
        List<List<Object>> rows = IntStream.range(0, 100_000)
                .mapToObj(row -> List.<Object>of(row % partitions, (long) row))
                .toList();
        WindowCall.Frame earlierRows = new WindowCall.Frame(
                WindowCall.Unit.ROWS,
                new WindowCall.Bound(WindowCall.Edge.UNBOUNDED_PRECEDING, null),
                new WindowCall.Bound(WindowCall.Edge.PRECEDING, new Expr.Literal(1L, Type.BIGINT)));
        AggregateCall max = AggregateCall.of(AggregateFunction.MAX, Type.BIGINT, 1);
        PlanNode.Window node = new PlanNode.Window(
                new PlanNode.Values(types, List.of()),
                List.of(0),
                List.of(new SortKey(1, false, false)),
                List.of(new WindowCall(Operation.AGGREGATE, List.of(), max, earlierRows, Type.BIGINT)));
        try (QueryRig rig = new QueryRig(new Random(1), temp, 2, 128, limitBytes, false)) {
            assertThat(rig.read(Windows.evaluate(rig.context(), rig.flow(types, rows), node), node.types()))
                    .hasSameSizeAs(rows)
                    .allMatch(row -> {
                        long previous = (Long) row.get(1) - partitions;
                        return Objects.equals(row.get(2), previous < 0 ? null : previous);
                    });
        }
    }

    private void check(Random random, int rowCount, String name) {
        List<Type> types = new ArrayList<>();
        List<List<Object>> columns = new ArrayList<>();
        for (int i = 0; i <= WORD; i++) {
            Type any = RandomCells.oneOf(random, RandomCells.SCALAR_TYPES);
            types.add(i == DEFAULT ? types.get(VALUE) : i == WORD ? Type.BIGINT : any);
            columns.add(RandomCells.column(random, types.get(i), rowCount));
        }
        types.addAll(List.of(Type.BIGINT, Type.BIGINT, Type.DOUBLE, Type.BOOLEAN));
        types.addAll(List.of(Type.VARCHAR, Type.VARCHAR, Type.BIGINT));
        columns.add(withNulls(random, rowCount, () -> random.nextLong(-3, 9)));
        columns.add(withNulls(random, rowCount, () -> random.nextLong(1, 9)));
        columns.add(withNulls(random, rowCount, random::nextGaussian));
        columns.add(withNulls(random, rowCount, random::nextBoolean));
        int texts = 1 + random.nextInt(40);
        columns.add(withNulls(random, rowCount, () -> "t" + random.nextInt(texts)));
        columns.add(Collections.nCopies(rowCount, ", "));
        List<List<Object>> rows = RandomCells.numberedRows(columns);
        List<SortKey> orderKeys = IntStream.range(2, 2 + RandomCells.oneOf(random, List.of(0, 1, 1, 1, 1, 2)))
                .mapToObj(column -> new SortKey(column, random.nextBoolean(), random.nextBoolean()))
                .toList();
        Supplier<WindowCall.Frame> frames =
                () -> frame(random, orderKeys.size() == 1 ? types.get(2) : Type.BOOLEAN, columns.get(2));
        PlanNode.Window node = new PlanNode.Window(
                new PlanNode.Values(types, List.of()),
                List.of(0, 1).subList(0, random.nextInt(3)),
                orderKeys,
                Stream.generate(() -> call(random, types, frames.get()))
                        .limit(6)
                        .toList());
        try (QueryRig rig = QueryRig.varied(random, temp, rowCount)) {
            List<List<Object>> actual =
                    rig.read(Windows.evaluate(rig.context(), rig.flow(types, rows), node), node.types());
            actual.sort(RandomCells.rowOrder(List.of(new SortKey(ROW_NUMBER, false, false))));
            assertThat(Lists.transform(actual, row -> row.subList(0, types.size())))
                    .as(name)
                    .isEqualTo(rows);
            for (int row = 0; row < rowCount; row++) {
                checkRow(node, rows, rows.get(row), actual.get(row), name);
            }
            checkGroups(rig, random, node, rows, name);
        }
    }

    /** Takes the window's partitions as groups. */
    private static void checkGroups(
            QueryRig rig, Random random, PlanNode.Window window, List<List<Object>> rows, String name) {
        List<Type> types = window.input().types();
        List<Integer> keys = window.partitionKeys();
        List<AggregateCall> calls = Stream.generate(() -> aggregate(random, types.get(VALUE)))
                .limit(4)
                .toList();
        PlanNode.Aggregate node = new PlanNode.Aggregate(window.input(), keys, calls);
        Comparator<List<Object>> order =
                RandomCells.rowOrder(Lists.transform(keys, key -> new SortKey(key, false, false)));
        Map<List<Object>, List<List<Object>>> groups = new TreeMap<>(order);
        rows.forEach(
                row -> groups.computeIfAbsent(row, key -> new ArrayList<>()).add(row));
        List<List<Object>> actual = rig.read(Aggregation.run(rig.context(), rig.flow(types, rows), node), node.types());
        assertThat(actual).as(name).hasSize(keys.isEmpty() ? 1 : groups.size());
        for (List<Object> result : actual) {
            for (int i = 0; i < calls.size(); i++) {
                Object expected = NaiveAggregate.of(calls.get(i), groups.getOrDefault(result, List.of()));
                if (!isClose(calls.get(i), expected, result.get(keys.size() + i))) {
                    assertThat(result.get(keys.size() + i))
                            .as("%s: %s of group %s", name, calls.get(i), result)
                            .isEqualTo(expected);
                }
            }
        }
    }

    private static void checkRow(
            PlanNode.Window node, List<List<Object>> rows, List<Object> row, List<Object> actual, String name) {
        Comparator<List<Object>> partitions =
                RandomCells.rowOrder(Lists.transform(node.partitionKeys(), key -> new SortKey(key, false, false)));
        List<List<Object>> partition = rows.stream()
                .filter(other -> partitions.compare(row, other) == 0)
                .sorted(RandomCells.rowOrder(node.orderKeys()))
                .toList();
        List<Long> groups = NaiveWindow.groups(node.orderKeys(), partition);
        NaiveWindow naive =
                new NaiveWindow(node.input().types(), node.orderKeys(), partition, groups, partition.indexOf(row));
        for (int i = 0; i < node.calls().size(); i++) {
            Object expected = naive.evaluate(node.calls().get(i));
            Object found = actual.get(row.size() + i);
            if (!isClose(node.calls().get(i).aggregate(), expected, found)) {
                assertThat(found)
                        .as("%s: %s of %s", name, node.calls().get(i), row)
                        .isEqualTo(expected);
            }
        }
    }

    private static boolean isClose(@Nullable AggregateCall call, @Nullable Object expected, @Nullable Object found) {
        if (call != null && expected instanceof Interval left && found instanceof Interval right) {
            // An aggregate may return any of the intervals that are equal, such as 1 month and 30 days.
            return left.length() == right.length();
        }
        return (expected instanceof Double left && found instanceof Double right)
                ? left.equals(right) || Math.abs(left - right) < 1e-9
                : Objects.equals(expected, found);
    }

    private static List<Object> withNulls(Random random, int rows, Supplier<Object> cell) {
        return Stream.generate(() -> random.nextInt(8) == 0 ? null : cell.get())
                .limit(rows)
                .toList();
    }

    private static WindowCall call(Random random, List<Type> types, WindowCall.Frame frame) {
        if (random.nextInt(3) > 0) {
            AggregateCall call = aggregate(random, types.get(VALUE));
            return new WindowCall(Operation.AGGREGATE, List.of(), call, frame, call.type());
        }
        Operation operation =
                RandomCells.oneOf(random, List.copyOf(EnumSet.complementOf(EnumSet.of(Operation.AGGREGATE))));
        List<Integer> shift = List.of(VALUE, random.nextInt(4) == 0 ? WORD : SMALL, DEFAULT);
        Type value = types.get(VALUE);
        boolean skips = random.nextBoolean();
        return switch (operation) {
            case PERCENT_RANK, CUME_DIST -> new WindowCall(operation, List.of(), null, frame, Type.DOUBLE);
            case NTILE -> new WindowCall(operation, List.of(POSITIVE), null, frame, Type.BIGINT);
            case LAG, LEAD ->
                new WindowCall(operation, shift.subList(0, 1 + random.nextInt(3)), null, frame, value, skips);
            case FIRST_VALUE, LAST_VALUE -> new WindowCall(operation, List.of(VALUE), null, frame, value, skips);
            case NTH_VALUE -> new WindowCall(operation, List.of(VALUE, POSITIVE), null, frame, value, skips);
            case ROW_NUMBER, RANK, DENSE_RANK, AGGREGATE ->
                new WindowCall(operation, List.of(), null, frame, Type.BIGINT);
        };
    }

    private static AggregateCall aggregate(Random random, Type value) {
        int filter = random.nextInt(4) == 0 ? FLAG : AggregateCall.NO_FILTER;
        if (random.nextBoolean()) {
            AggregateCall call = holistic(random, value);
            return call.withColumns(call.arguments(), filter);
        }
        AggregateCall call = RandomCells.oneOf(
                random,
                List.of(
                        AggregateCall.of(AggregateFunction.COUNT, Type.BIGINT),
                        AggregateCall.of(AggregateFunction.COUNT, Type.BIGINT, VALUE),
                        AggregateCall.of(AggregateFunction.MIN, value, VALUE),
                        AggregateCall.of(AggregateFunction.MAX, value, VALUE),
                        AggregateCall.of(AggregateFunction.SUM, Type.decimal(38, 0), WORD),
                        AggregateCall.of(AggregateFunction.SUM, Type.decimal(38, 0), SMALL),
                        AggregateCall.of(AggregateFunction.SUM, Type.DOUBLE, NUMBER),
                        AggregateCall.of(AggregateFunction.AVG, Type.DOUBLE, SMALL),
                        AggregateCall.of(AggregateFunction.VAR_POP, Type.DOUBLE, NUMBER)));
        boolean distinct = !call.arguments().isEmpty() && random.nextInt(3) == 0;
        return new AggregateCall(call.function(), call.arguments(), distinct, filter, call.type());
    }

    private static AggregateCall holistic(Random random, Type value) {
        boolean distinct = random.nextInt(3) == 0;
        List<SortKey> own = List.of(new SortKey(0, random.nextBoolean(), random.nextBoolean()));
        // The order of distinct values is defined only if it is given.
        List<SortKey> any = distinct || random.nextBoolean() ? own : List.of();
        Expr share = new Expr.Literal(random.nextInt(9) / 8.0, Type.DOUBLE);
        Type numbers = Type.list(Type.DOUBLE);
        Expr shares = new Expr.Literal(List.of(random.nextDouble(), 1.0, random.nextDouble()), numbers);
        int none = AggregateCall.NO_FILTER;
        List<Integer> number = List.of(NUMBER);
        List<Integer> texts = List.of(TEXT, SEPARATOR);
        return RandomCells.oneOf(
                random,
                List.of(
                        new AggregateCall(PERCENTILE_DISC, List.of(VALUE), distinct, none, value, own, share),
                        new AggregateCall(PERCENTILE_DISC, number, distinct, none, numbers, own, shares),
                        new AggregateCall(PERCENTILE_CONT, number, distinct, none, Type.DOUBLE, own, share),
                        new AggregateCall(MODE, List.of(VALUE), distinct, none, value, own, null),
                        new AggregateCall(MODE, List.of(TEXT), distinct, none, Type.VARCHAR, own, null),
                        new AggregateCall(STRING_AGG, texts, distinct, none, Type.VARCHAR, any, null),
                        new AggregateCall(ARRAY_AGG, List.of(SMALL), distinct, none, Type.list(Type.BIGINT), any, null),
                        AggregateCall.of(AggregateFunction.FIRST, value, VALUE),
                        AggregateCall.of(AggregateFunction.LAST, value, VALUE)));
    }

    private static WindowCall.Frame frame(Random random, Type key, List<Object> keys) {
        WindowCall.Unit unit = RandomCells.oneOf(random, List.of(WindowCall.Unit.values()));
        boolean counts = unit != WindowCall.Unit.RANGE;
        boolean hasOffsets = counts || (key.kind() != Kind.VARCHAR && key.kind() != Kind.BOOLEAN);
        Supplier<Expr> offsets = () -> counts
                ? new Expr.Literal(RandomCells.oneOf(random, List.of(0L, 1L, 2L, 7L, 30L, Long.MAX_VALUE)), Type.BIGINT)
                : rangeOffset(random, key, keys);
        int start = hasOffsets ? random.nextInt(4) : 2 * random.nextInt(2);
        int end = hasOffsets ? random.nextInt(Math.max(1, start), 5) : 2 + 2 * random.nextInt(2);
        WindowCall.Exclusion exclusion = random.nextBoolean()
                ? WindowCall.Exclusion.NO_OTHERS
                : RandomCells.oneOf(random, List.of(WindowCall.Exclusion.values()));
        return new WindowCall.Frame(unit, bound(start, offsets), bound(end, offsets), exclusion);
    }

    private static WindowCall.Bound bound(int index, Supplier<Expr> offsets) {
        WindowCall.Edge edge = List.of(WindowCall.Edge.values()).get(index);
        boolean hasOffset = edge == WindowCall.Edge.PRECEDING || edge == WindowCall.Edge.FOLLOWING;
        return new WindowCall.Bound(edge, hasOffset ? offsets.get() : null);
    }

    /** Returns an offset of about the size of a key, so that frames hold some rows but not all. */
    private static Expr rangeOffset(Random random, Type key, List<Object> keys) {
        Object cell = keys.isEmpty() ? null : RandomCells.oneOf(random, keys);
        boolean temporal = key.kind() == Kind.DATE || key.kind() == Kind.TIMESTAMP;
        if (temporal && random.nextBoolean()) {
            return new Expr.Literal(new Interval(random.nextInt(1 << random.nextInt(16)), 0, 0), Type.INTERVAL);
        }
        Type type = temporal ? Type.INTERVAL : key;
        Object size;
        if (key.kind().isFloating()) {
            size = cell instanceof Double number && Double.isFinite(number) ? Math.abs(number) : 1.0;
        } else if (key.kind() == Kind.INTERVAL) {
            size = new Interval(0, 0, cell instanceof Interval span ? Math.abs(span.length()) : 1);
        } else if (key.isWide()) {
            size = cell instanceof BigInteger number
                    ? number.abs()
                    : BigInteger.TEN.pow(38).subtract(BigInteger.ONE);
        } else {
            long word = cell instanceof Long number ? number ^ (number >> 63) : 1;
            size = temporal
                    ? new Interval(0, 0, key.kind() == Kind.DATE ? word * Dates.MICROS_PER_DAY : word)
                    : (Object) word;
        }
        return new Expr.Literal(Cells.toLogical(type, size), type);
    }
}

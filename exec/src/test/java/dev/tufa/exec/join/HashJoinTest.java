package dev.tufa.exec.join;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.HashMultiset;
import com.google.common.collect.ListMultimap;
import com.google.common.collect.Lists;
import com.google.common.collect.Multiset;
import com.google.common.collect.Multisets;
import dev.tufa.exec.column.Hashes;
import dev.tufa.exec.column.Vector;
import dev.tufa.exec.pipeline.Flow;
import dev.tufa.exec.pipeline.Steps;
import dev.tufa.exec.plan.Expr;
import dev.tufa.exec.plan.Function;
import dev.tufa.exec.plan.JoinKey;
import dev.tufa.exec.plan.JoinKind;
import dev.tufa.exec.plan.PlanNode;
import dev.tufa.exec.sort.QueryRig;
import dev.tufa.exec.sort.RandomCells;
import dev.tufa.exec.type.Type;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Random;
import java.util.function.LongFunction;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Joins rows of some keys and a number, and compares with plain loops. */
class HashJoinTest {
    private static final long SMALL_LIMIT = 1 << 20;
    private static final int MANY = 40_000;

    @TempDir
    Path temp;

    @ParameterizedTest
    @EnumSource(JoinKind.class)
    void agreesWithPlainLoopsOnKeysOfEveryType(JoinKind kind) {
        for (int seed = 0; seed < 40; seed++) {
            Random random = new Random(100L * kind.name().hashCode() + seed);
            boolean in = kind == JoinKind.MARK_IN;
            List<Type> types = new ArrayList<>();
            List<List<Object>> columns = new ArrayList<>();
            int rows = random.nextInt(300);
            for (int key = in ? 0 : random.nextInt(2); key >= 0; key--) {
                types.add(RandomCells.oneOf(random, RandomCells.SCALAR_TYPES));
                columns.add(RandomCells.column(random, types.get(types.size() - 1), rows));
            }
            List<List<Object>> all = RandomCells.numberedRows(columns);
            Join join = new Join(kind, types, !in && random.nextInt(3) == 0, !in && random.nextInt(3) == 0);
            try (QueryRig rig = QueryRig.varied(random, temp, 10 * rows)) {
                check(rig, join, sample(random, all), sample(random, all));
            }
        }
    }

    /** Rows enough for many parts of each kind of index and filter, with repeats, misses and NULLs. */
    @ParameterizedTest
    @ValueSource(longs = {1, 50, 1L << 40})
    void buildsInParallel(long spacing) {
        List<List<Object>> right = rows(6_000, row -> row % 97 == 0 ? null : row * 7 % 4_001 * spacing);
        List<List<Object>> left = rows(9_000, row -> row % 89 == 0 ? null : (row - 100) * spacing / 2);
        try (QueryRig rig = new QueryRig(new Random(1), temp, 4, 16, 1L << 22, false)) {
            check(rig, Join.onBigint(JoinKind.INNER), left, right);
            check(rig, Join.onBigint(JoinKind.RIGHT_ANTI), left, right);
            List<Type> two = List.of(Type.BIGINT, Type.BIGINT);
            check(rig, new Join(JoinKind.INNER, two, false, false), withKey(left, 3), withKey(right, 2));
        }
    }

    private static List<List<Object>> withKey(List<List<Object>> rows, int values) {
        return Lists.transform(rows, row -> Arrays.asList((Long) row.get(1) % values, row.get(0), row.get(1)));
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 3})
    void tellsApartKeysWithTheSameHash(int rightKeys) {
        List<List<Object>> rows = new ArrayList<>();
        for (long row = 0; row < 8; row++) {
            long first = row / 2;
            Vector key = new Vector();
            key.appendWord(first);
            long[] hash = new long[1];
            Hashes.ofRows(new Vector[] {key}, 1, hash);
            // The second key is added to the hash of the first.
            rows.add(List.of(first, -hash[0], row));
        }
        List<List<Object>> right = new ArrayList<>(rows.subList(0, 2 * rightKeys));
        right.add(List.of(Long.MAX_VALUE, Long.MIN_VALUE, 8L));
        right.add(Arrays.asList(null, 1L, 9L));
        try (QueryRig rig = new QueryRig(new Random(1), temp, 1, 256, SMALL_LIMIT, false)) {
            check(rig, new Join(JoinKind.FULL, List.of(Type.BIGINT, Type.BIGINT), false, false), rows, right);
        }
    }

    @Test
    void joinsKeysThatCrowdIntoOnePart() {
        Vector candidates = new Vector();
        LongStream.range(0, MANY).forEach(row -> candidates.appendWord(row << 30));
        long[] hashes = new long[MANY];
        Hashes.ofRows(new Vector[] {candidates}, MANY, hashes);
        List<List<Object>> all = rows(MANY, row -> row << 30);
        List<List<Object>> right = IntStream.range(0, MANY)
                .filter(row -> (int) hashes[row] >>> 26 == 0)
                .mapToObj(all::get)
                .toList();
        try (QueryRig rig = new QueryRig(new Random(1), temp, 2, 16, 1L << 22, false)) {
            check(rig, Join.onBigint(JoinKind.INNER), all.subList(0, 2_000), right);
        }
    }

    private static List<List<Object>> sample(Random random, List<List<Object>> rows) {
        double share = random.nextDouble();
        return rows.stream().filter(row -> random.nextDouble() < share).toList();
    }

    @ParameterizedTest
    @EnumSource(JoinKind.class)
    void spillsARightInputThatIsMostlyNull(JoinKind kind) {
        checkSpilled(
                Join.onBigint(kind),
                rows(300, row -> row % 7 == 0 ? null : row),
                rows(MANY, row -> row % 9 == 0 ? row : null));
    }

    @ParameterizedTest
    @EnumSource(JoinKind.class)
    void spillsOneKeyThatOutgrowsMemory(JoinKind kind) {
        checkSpilled(Join.onBigint(kind), rows(20, row -> row / 2), rows(MANY, row -> row % 50 == 0 ? row : 3L));
    }

    /** Left rows of the heavy key match in every block, in only the last, or in none. */
    @ParameterizedTest
    @EnumSource(names = "MARK_IN", mode = EnumSource.Mode.EXCLUDE)
    void remembersMatchesFromBlockToBlock(JoinKind kind) {
        List<List<Object>> left = LongStream.of(0, MANY / 2, MANY - 2, MANY, MANY + 1)
                .mapToObj(number -> List.<Object>of(3L, number))
                .toList();
        checkSpilled(new Join(kind, List.of(Type.BIGINT), false, true), left, rows(MANY, row -> 3L));
    }

    @ParameterizedTest
    @EnumSource(names = "MARK_IN", mode = EnumSource.Mode.EXCLUDE)
    void spillsANestedLoop(JoinKind kind) {
        List<List<Object>> right = LongStream.range(0, 2 * MANY)
                .mapToObj(row -> List.<Object>of(2 * MANY - row))
                .toList();
        List<List<Object>> left = LongStream.range(2 * MANY - 5, 2 * MANY + 5)
                .mapToObj(List::<Object>of)
                .toList();
        checkSpilled(new Join(kind, List.of(), false, true), left, right);
    }

    /** All parts but that of the heavy key are small enough for a worker each. */
    @ParameterizedTest
    @EnumSource(JoinKind.class)
    void joinsSmallPartsBesideALargeOne(JoinKind kind) {
        List<List<Object>> left = rows(3_000, row -> row % 50 == 49 ? null : 2 * row);
        List<List<Object>> right = rows(12_000, row -> row % 3 == 0 ? 4L : row);
        checkSpilled(Join.onBigint(kind), left, right);
    }

    @Test
    void filtersTheLeftInputOfASpilledJoin() {
        List<List<Object>> right = rows(MANY, row -> 3 * row);
        Join join = Join.onBigint(JoinKind.INNER);
        long[] spilled = new long[2];
        for (int misses = 0; misses < spilled.length; misses++) {
            try (QueryRig rig = new QueryRig(new Random(1), temp, 1, 256, SMALL_LIMIT, false)) {
                check(rig, join, rows(1 + misses * MANY, row -> row == 0 ? 0 : 3 * row + 1), right);
                spilled[misses] = rig.profile().spilledBytes();
            }
        }
        assertThat(spilled[1]).isPositive().isEqualTo(spilled[0]);
    }

    @Test
    void dividesAgainButNotDownToSingleRowsWhenTablesFillTheBudget() {
        List<List<Object>> rows = rows(MANY, row -> row * 1_000_003);
        long onePass;
        try (QueryRig rig = new QueryRig(new Random(1), temp, 2, 256, 1L << 30, true)) {
            check(rig, Join.onBigint(JoinKind.FULL), rows, rows);
            onePass = rig.profile().spilledBytes();
        }
        try (QueryRig rig = new QueryRig(new Random(1), temp, 2, 256, 4 * SMALL_LIMIT, false)) {
            rig.occupy(0.85);
            check(rig, Join.onBigint(JoinKind.FULL), rows, rows);
            assertThat(rig.profile().spilledBytes()).isBetween(onePass * 3 / 2, 3 * onePass);
        }
    }

    /** The staged keys, their copy end to end, and the backend's column for the output all exist at once. */
    @Test
    void reservesEveryCopyThatBuildingMakes() {
        int count = 256;
        int length = 1000;
        List<List<Object>> rows =
                rows(count, row -> String.valueOf(100_000 + row).repeat(length).substring(0, length));
        PlanNode input = new PlanNode.Values(List.of(Type.VARCHAR, Type.BIGINT), List.of());
        PlanNode.Join node =
                new PlanNode.Join(JoinKind.INNER, input, input, List.of(new JoinKey(0, 0, false)), null, List.of(2));
        try (QueryRig rig = new QueryRig(new Random(1), temp, 1, count, 1L << 30, false)) {
            Flow output = HashJoin.run(rig.context(), node, filters -> Flow.empty(), rig.flow(input.types(), rows));
            assertThat(rig.read(output, node.types())).isEmpty();
            assertThat(rig.profile().peakBytes()).isGreaterThan(3L * count * length);
        }
    }

    private static List<List<Object>> rows(int count, LongFunction<Object> key) {
        return LongStream.range(0, count)
                .mapToObj(row -> Arrays.asList(key.apply(row), (Object) row))
                .toList();
    }

    private void checkSpilled(Join join, List<List<Object>> left, List<List<Object>> right) {
        try (QueryRig rig = new QueryRig(new Random(1), temp, 2, 256, SMALL_LIMIT, false)) {
            check(rig, join, left, right);
            assertThat(rig.profile().spilledBytes()).isPositive();
        }
    }

    private static void check(QueryRig rig, Join join, List<List<Object>> left, List<List<Object>> right) {
        PlanNode.Join node = join.node();
        List<Type> types = node.left().types();
        HashJoin.LeftInput filtered = filters -> Steps.filter(
                rig.flow(types, left),
                () -> filters.stream()
                        .map(key -> key.getValue().get().on(key.getKey()))
                        .toList());
        Flow output = HashJoin.run(rig.context(), node, filtered, rig.flow(types, right));
        Multiset<List<Object>> actual = HashMultiset.create(rig.read(output, node.types()));
        Multiset<List<Object>> expected = HashMultiset.create(join.expected(left, right));
        assertThat(Multisets.difference(expected, actual))
                .as("missing from %s", join)
                .isEmpty();
        assertThat(Multisets.difference(actual, expected))
                .as("extra in %s", join)
                .isEmpty();
    }

    /** A join that emits only row numbers. Its residual is that the left number is below the right one. */
    private record Join(JoinKind kind, List<Type> keyTypes, boolean nullsMatch, boolean residual) {
        static Join onBigint(JoinKind kind) {
            return new Join(kind, List.of(Type.BIGINT), false, false);
        }

        PlanNode.Join node() {
            List<Type> types = new ArrayList<>(keyTypes);
            types.add(Type.BIGINT);
            PlanNode input = new PlanNode.Values(types, List.of());
            int left = keyTypes.size();
            int right = types.size() + left;
            Expr below = Expr.Call.of(
                    Function.LESS,
                    Type.BOOLEAN,
                    new Expr.ColumnRef(left, Type.BIGINT),
                    new Expr.ColumnRef(right, Type.BIGINT));
            List<Integer> outputs = switch (kind) {
                case INNER, LEFT, RIGHT, FULL -> List.of(left, right);
                case SEMI, ANTI -> List.of(left);
                case RIGHT_SEMI, RIGHT_ANTI -> List.of(right);
                case MARK, MARK_IN -> List.of(left, right + 1);
            };
            List<JoinKey> keys = IntStream.range(0, left)
                    .mapToObj(key -> new JoinKey(key, key, nullsMatch))
                    .toList();
            return new PlanNode.Join(kind, input, input, keys, residual ? below : null, outputs);
        }

        List<List<Object>> expected(List<List<Object>> left, List<List<Object>> right) {
            ListMultimap<List<Object>, Integer> byKey = ArrayListMultimap.create();
            IntStream.range(0, right.size()).forEach(row -> byKey.put(key(right.get(row)), row));
            boolean rightHasNull = byKey.containsKey(Arrays.asList((Object) null));
            List<List<Object>> rows = new ArrayList<>();
            BitSet matched = new BitSet();
            for (List<Object> row : left) {
                boolean hasNull = key(row).stream().anyMatch(cell -> cell == null);
                List<Integer> matches = byKey.get(key(row)).stream()
                        .filter(other ->
                                (nullsMatch || !hasNull) && (!residual || number(row) < number(right.get(other))))
                        .toList();
                matches.forEach(matched::set);
                if (kind.emitsPairs()) {
                    matches.forEach(other -> rows.add(List.of(number(row), number(right.get(other)))));
                }
                addLeft(rows, number(row), !matches.isEmpty(), !right.isEmpty() && (hasNull || rightHasNull));
            }
            for (int row = 0; row < right.size(); row++) {
                Object number = number(right.get(row));
                if (matched.get(row) ? kind == JoinKind.RIGHT_SEMI : kind.keepsUnmatchedRight()) {
                    rows.add(kind.emitsPairs() ? Arrays.asList(null, number) : List.of(number));
                }
            }
            return rows;
        }

        private void addLeft(List<List<Object>> rows, Object number, boolean found, boolean meetsNull) {
            if (kind.isMark()) {
                boolean unknown = !found && meetsNull && kind == JoinKind.MARK_IN;
                rows.add(Arrays.asList(number, unknown ? null : found));
            } else if (found ? kind == JoinKind.SEMI : kind.keepsUnmatchedLeft()) {
                rows.add(kind.emitsPairs() ? Arrays.asList(number, null) : List.of(number));
            }
        }

        private List<Object> key(List<Object> row) {
            return RandomCells.canonical(row.subList(0, keyTypes.size()));
        }

        private long number(List<Object> row) {
            return (Long) row.get(keyTypes.size());
        }
    }
}

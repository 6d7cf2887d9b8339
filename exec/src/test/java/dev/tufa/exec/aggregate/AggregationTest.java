package dev.tufa.exec.aggregate;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Lists;
import com.google.common.collect.Multimaps;
import com.google.common.collect.Multiset;
import com.google.common.collect.Multisets;
import dev.tufa.exec.pipeline.Flow;
import dev.tufa.exec.plan.AggregateCall;
import dev.tufa.exec.plan.AggregateFunction;
import dev.tufa.exec.plan.PlanNode;
import dev.tufa.exec.plan.SortKey;
import dev.tufa.exec.sort.QueryRig;
import dev.tufa.exec.sort.RandomCells;
import dev.tufa.exec.type.Type;
import java.math.BigInteger;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Groups rows of some keys, a value and a number, and compares with plain collections. */
class AggregationTest {
    private static final List<Type> PLAIN_TYPES = List.of(Type.BIGINT, Type.VARCHAR, Type.BIGINT);

    @TempDir
    Path temp;

    @Test
    void agreesWithPlainCollectionsOnKeysOfEveryType() {
        for (int seed = 0; seed < 200; seed++) {
            Random random = new Random(seed);
            int count = random.nextInt(1500);
            List<Type> types = new ArrayList<>();
            List<List<Object>> columns = new ArrayList<>();
            for (int column = 1 + random.nextInt(3); column >= 0; column--) {
                types.add(RandomCells.oneOf(random, RandomCells.SCALAR_TYPES));
                columns.add(RandomCells.column(random, types.get(types.size() - 1), count));
            }
            types.add(Type.BIGINT);
            List<List<Object>> rows = new ArrayList<>(RandomCells.numberedRows(columns));
            boolean clustered =
                    types.get(0).kind().isExactWord() && !columns.get(0).contains(null);
            if (clustered && random.nextBoolean()) {
                rows.sort(RandomCells.rowOrder(List.of(new SortKey(0, false, false))));
            } else {
                clustered = false;
            }
            try (QueryRig rig = QueryRig.varied(random, temp, 4 * count)) {
                check(rig, types, rows, clustered, random.nextBoolean());
            }
        }
    }

    @Test
    void spillsWhenMemoryIsRefused() {
        try (QueryRig rig = new QueryRig(new Random(1), temp, 2, 256, 2 << 20, false)) {
            check(rig, PLAIN_TYPES, manyGroups(), false, true);
            assertThat(rig.profile().spilledBytes()).isPositive();
        }
    }

    @Test
    void dividesAgainButNotDownToSingleRowsWhenTablesFillTheBudget() {
        long onePass;
        try (QueryRig rig = new QueryRig(new Random(1), temp, 2, 256, 1L << 30, true)) {
            check(rig, PLAIN_TYPES, manyGroups(), false, false);
            onePass = rig.profile().spilledBytes();
        }
        try (QueryRig rig = new QueryRig(new Random(1), temp, 2, 256, 8 << 20, false)) {
            rig.occupy(0.85);
            check(rig, PLAIN_TYPES, manyGroups(), false, false);
            assertThat(rig.profile().spilledBytes()).isBetween(onePass * 3 / 2, 3 * onePass);
        }
    }

    private static List<List<Object>> manyGroups() {
        return LongStream.range(0, 60_000)
                .mapToObj(row -> List.<Object>of(row % 50_000 * 1_000_003, "value " + row % 977, row))
                .toList();
    }

    private static void check(
            QueryRig rig, List<Type> types, List<List<Object>> rows, boolean clustered, boolean distinct) {
        int value = types.size() - 2;
        List<AggregateCall> calls = List.of(
                AggregateCall.of(AggregateFunction.COUNT, Type.BIGINT),
                new AggregateCall(
                        AggregateFunction.COUNT, List.of(value), distinct, AggregateCall.NO_FILTER, Type.BIGINT),
                AggregateCall.of(AggregateFunction.MIN, types.get(value), value),
                AggregateCall.of(AggregateFunction.SUM, Type.decimal(38, 0), value + 1));
        List<Integer> keys = IntStream.range(0, value).boxed().toList();
        PlanNode.Aggregate node = new PlanNode.Aggregate(new PlanNode.Values(types, List.of()), keys, calls);
        Flow output = Aggregation.run(
                rig.context(), rig.flow(types, rows).clusteredOn(column -> clustered && column == 0), node);

        Multiset<List<Object>> actual =
                HashMultiset.create(Lists.transform(rig.read(output, node.types()), RandomCells::canonical));
        Multiset<List<Object>> expected = HashMultiset.create();
        Multimaps.index(Lists.transform(rows, RandomCells::canonical), row -> row.subList(0, value))
                .asMap()
                .forEach((key, group) -> expected.add(expectedRow(key, group, distinct)));
        assertThat(Multisets.difference(expected, actual))
                .as("missing for %s", types)
                .isEmpty();
        assertThat(Multisets.difference(actual, expected))
                .as("extra for %s", types)
                .isEmpty();
    }

    private static List<Object> expectedRow(List<Object> key, Collection<List<Object>> group, boolean distinct) {
        List<Object> values = group.stream()
                .map(row -> row.get(key.size()))
                .filter(Objects::nonNull)
                .toList();
        List<Object> result = new ArrayList<>(key);
        result.add((long) group.size());
        result.add(distinct ? values.stream().distinct().count() : values.size());
        result.add(values.stream().min(RandomCells::compare).orElse(null));
        result.add(BigInteger.valueOf(
                group.stream().mapToLong(row -> (Long) row.get(key.size() + 1)).sum()));
        return result;
    }
}

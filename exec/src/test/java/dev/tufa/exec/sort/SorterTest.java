package dev.tufa.exec.sort;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tufa.exec.column.SelectionVector;
import dev.tufa.exec.expression.RowFilter;
import dev.tufa.exec.pipeline.Flow;
import dev.tufa.exec.pipeline.Operator;
import dev.tufa.exec.plan.SortKey;
import dev.tufa.exec.table.ColumnRange;
import dev.tufa.exec.type.Type;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Compares sorts and top-Ns with a stable sort by a comparator. Row numbers in the output make ties visible. */
class SorterTest {
    private static final List<SortKey> FIRST_COLUMN = List.of(new SortKey(0, false, false));

    @TempDir
    private Path temp;

    private record Case(List<Type> types, List<List<Object>> rows, List<SortKey> keys) {
        static Case random(Random random, int rows) {
            List<Type> types = Stream.generate(() -> RandomCells.oneOf(random, RandomCells.SCALAR_TYPES))
                    .limit(1 + random.nextInt(4))
                    .toList();
            List<SortKey> keys = Stream.generate(
                            () -> new SortKey(random.nextInt(types.size()), random.nextBoolean(), random.nextBoolean()))
                    .limit(1 + random.nextInt(4))
                    .toList();
            return of(
                    types,
                    types.stream()
                            .map(type -> RandomCells.column(random, type, rows))
                            .toList(),
                    keys);
        }

        static Case of(List<Type> types, List<List<Object>> columns, List<SortKey> keys) {
            List<Type> numbered = new ArrayList<>(types);
            numbered.add(Type.BIGINT);
            return new Case(numbered, RandomCells.numberedRows(columns), keys);
        }

        static Case of(Type type, int rows, IntFunction<Object> cell) {
            return of(
                    List.of(type),
                    List.of(IntStream.range(0, rows).mapToObj(cell).toList()),
                    FIRST_COLUMN);
        }

        Flow sort(QueryRig rig) {
            return Sorter.sort(rig.context(), rig.flow(types, rows), types, keys);
        }

        void check(QueryRig rig, Flow flow, long count, String name) {
            List<List<Object>> expected = rows.stream()
                    .sorted(RandomCells.rowOrder(keys))
                    .limit(count)
                    .toList();
            List<List<Object>> actual = rig.read(flow, types);
            int row = Arrays.mismatch(expected.toArray(), actual.toArray());
            assertThat(actual).as("%s: %s by %s", name, types, keys).hasSameSizeAs(expected);
            if (row >= 0) {
                assertThat(actual.get(row))
                        .as("%s: row %s of %s by %s", name, row, types, keys)
                        .isEqualTo(expected.get(row));
            }
        }
    }

    @Test
    void sortsSmallInputs() {
        for (int seed = 0; seed < 400; seed++) {
            Random random = new Random(seed);
            checkSort(random, Case.random(random, random.nextInt(1 << (seed % 12))), "seed " + seed);
        }
    }

    @Test
    void sortsInputsOfManyBuckets() {
        for (int seed = 0; seed < 10; seed++) {
            Random random = new Random(seed);
            checkSort(random, Case.random(random, 33_000 + random.nextInt(100_000)), "seed " + seed);
        }
    }

    @Test
    void dealsLargeTiesAgain() {
        Random random = new Random(1);
        Case urls =
                Case.of(Type.VARCHAR, 150_000, row -> (row % 20 == 0 ? "" : "https://example.org/") + random.nextInt());
        try (QueryRig rig = new QueryRig(random, temp, 3, 2048, 1 << 30, false)) {
            urls.check(rig, urls.sort(rig), Long.MAX_VALUE, "URLs");
        }
    }

    @Test
    void sortsStringsThatArePrefixesOfEachOther() {
        checkSort(new Random(2), Case.of(Type.VARCHAR, 2000, row -> "a".repeat(row * 7919 % 2000 * 3)), "prefixes");
    }

    private void checkSort(Random random, Case sort, String name) {
        try (QueryRig rig = QueryRig.varied(random, temp, sort.rows().size())) {
            sort.check(rig, sort.sort(rig), Long.MAX_VALUE, name);
        }
    }

    @Test
    void staysWithinALimitFarBelowItsInput() {
        Random random = new Random(3);
        Case sort = Case.of(Type.VARCHAR, 100_000, row -> "row " + random.nextInt(50_000) + " ".repeat(40));
        try (QueryRig rig = new QueryRig(random, temp, 2, 128, 512 << 10, false)) {
            sort.check(rig, sort.sort(rig), Long.MAX_VALUE, "spilled");
            assertThat(rig.profile().spilledBytes()).isGreaterThan(4 << 20);
        }
    }

    @Test
    void carriesNestedColumns() {
        List<Type> types = List.of(Type.BIGINT, Type.list(Type.BIGINT));
        List<List<Object>> columns = List.of(List.of(3L, 1L, 2L), Arrays.asList(List.of(3L, 3L), null, List.of()));
        for (int seed = 0; seed < 10; seed++) {
            checkSort(new Random(seed), Case.of(types, columns, FIRST_COLUMN), "lists");
        }
    }

    @Test
    void stopsInMidMergeWhenCancelled() {
        Case sort = Case.of(Type.BIGINT, 5000, row -> row * 31L % 101);
        try (QueryRig rig = new QueryRig(new Random(4), temp, 2, 16, 1 << 30, true)) {
            Flow cancelling = sort.sort(rig).then(() -> batch -> {
                rig.cancellation().cancel();
                return batch;
            });
            assertThatThrownBy(() -> rig.read(cancelling, sort.types())).hasMessageContaining("cancelled");
        }
    }

    @Test
    void findsTheFirstRowsWithAndWithoutAFilterUpstream() {
        for (int seed = 0; seed < 500; seed++) {
            Random random = new Random(seed);
            Case sort = Case.random(random, random.nextInt(1 << (seed % 13)));
            long count = RandomCells.oneOf(random, List.of(0L, 1L, 1L, 2L, 5L, 5L, 20L, 300L, Long.MAX_VALUE));
            try (QueryRig rig = QueryRig.varied(random, temp, sort.rows().size())) {
                TopN top = new TopN(rig.context(), sort.types(), sort.keys(), count);
                Flow input = rig.flow(sort.types(), sort.rows());
                if (seed % 2 == 0) {
                    input = input.then(() -> filtering(
                            top.boundFilter(sort.keys().get(0).column()).get()));
                }
                sort.check(rig, top.run(input, 0).flow(), count, "seed " + seed);
            }
        }
    }

    private static Operator filtering(RowFilter filter) {
        return batch -> {
            int[] kept = new int[batch.rowCount()];
            int count = filter.keep(batch, kept);
            return count == 0 ? null : batch.select(SelectionVector.borrow(kept, count));
        };
    }

    @Test
    void topNHoldsFewRowsAndOffersItsBoundAsARange() {
        Case rising = Case.of(Type.BIGINT, 50_000, row -> (long) row);
        try (QueryRig rig = new QueryRig(new Random(5), temp, 1, 1000, 1 << 30, false)) {
            TopN top = new TopN(rig.context(), rising.types(), List.of(new SortKey(0, true, true)), 10);
            RowFilter filter = top.boundFilter(7).get();
            assertThat(filter.range()).isNull();
            top.run(rig.flow(rising.types(), rising.rows()), 0);
            ColumnRange range = requireNonNull(filter.range());
            assertThat(range.column()).isEqualTo(7);
            assertThat(range.low()).isBetween(49_900L, 49_990L);
            assertThat(range.high()).isEqualTo(Long.MAX_VALUE);
            assertThat(range.orNull()).isTrue();
            assertThat(rig.profile().peakBytes()).isLessThan(40_000);
        }
    }
}

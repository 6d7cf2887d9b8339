package dev.tufa.adapter;

import static dev.tufa.adapter.Database.row;
import static dev.tufa.adapter.Database.rows;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Lists;
import dev.tufa.adapter.catalog.Snapshot;
import dev.tufa.adapter.catalog.TableDefinition;
import dev.tufa.adapter.stored.ColumnStatistics;
import dev.tufa.adapter.stored.StoredTable;
import dev.tufa.exec.column.Column;
import dev.tufa.exec.column.Dictionary;
import dev.tufa.exec.column.Vector;
import dev.tufa.exec.table.BatchReader;
import dev.tufa.exec.table.ColumnRange;
import dev.tufa.exec.table.Split;
import dev.tufa.exec.type.Type;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class StoredTableTest {
    private static <T> T inspect(Database db, Function<StoredTable, T> question) {
        try (Snapshot snapshot = db.catalog.snapshot()) {
            return question.apply(snapshot.table(Database.THINGS));
        }
    }

    private static List<Long> segmentRows(Database db) {
        return inspect(db, table -> Lists.transform(table.splits(List.of()), Split::estimatedRows));
    }

    private static List<Object> anyRow(Random random, int number) {
        return row(
                random.nextInt(9) == 0 ? null : (Object) random.nextLong(),
                random.nextInt(9) == 0 ? null : "kind " + random.nextInt(1 + number / 10),
                "unique é " + number,
                random.nextInt(9) == 0 ? null : new BigInteger(random.nextInt(50) == 0 ? 100 : 30, random).negate(),
                random.nextGaussian());
    }

    @ParameterizedTest
    @CsvSource({"heap,1", "heap,10", "arrow,100", "arrow,1500"})
    void keepsRowsInOrderHoweverTheyArrive(String backend, int segmentRows) {
        Random random = new Random(segmentRows);
        try (Database db = new Database(backend, segmentRows)) {
            TableDefinition table =
                    db.create(List.of(), Type.BIGINT, Type.VARCHAR, Type.VARCHAR, Type.decimal(38, 2), Type.DOUBLE);
            List<List<Object>> expected = new ArrayList<>();
            for (int statement = 0; statement < 30; statement++) {
                List<List<List<Object>>> morsels = new ArrayList<>();
                for (int morsel = random.nextInt(6); morsel > 0; morsel--) {
                    int count = 1 + random.nextInt(random.nextInt(4) == 0 ? 2 * segmentRows : 1 + segmentRows / 8);
                    morsels.add(rows(expected.size(), expected.size() + count, i -> anyRow(random, i)));
                    expected.addAll(morsels.get(morsels.size() - 1));
                }
                db.insertMorsels(table, morsels, 3);
            }
            assertThat(db.scan(table)).isEqualTo(expected);
            assertThat(segmentRows(db)).allMatch(rows -> rows > 0 && rows <= segmentRows);
        }
    }

    @Test
    void singleRowsAndSmallMorselsLeaveFewSegments() {
        try (Database db = new Database("heap", 1000)) {
            TableDefinition table = db.create(List.of(), Type.BIGINT);
            for (long i = 0; i < 5000; i++) {
                db.insert(table, List.of(row(i)));
            }
            db.insertMorsels(table, Lists.partition(rows(5000, 10_000, i -> row((long) i)), 7), 3);
            assertThat(db.scan(table)).isEqualTo(rows(0, 10_000, i -> row((long) i)));
            // Sealed segments are three quarters full, and the tail's lengths fall geometrically.
            assertThat(segmentRows(db)).hasSizeLessThan(10_000 / 750 + 20);
        }
    }

    @Test
    void sortednessIsExact() {
        try (Database db = new Database("heap", 100)) {
            TableDefinition table = db.create(List.of(), Type.BIGINT, Type.BIGINT, Type.BIGINT, Type.DOUBLE);
            List<List<Object>> rows =
                    rows(0, 1000, i -> row(i / 3L, i % 100L, i == 500 ? null : (Object) (long) i, (double) i));
            db.insertMorsels(table, Lists.partition(rows, 100), 3);
            Function<StoredTable, List<Boolean>> sorted =
                    stored -> IntStream.range(0, 4).mapToObj(stored::isSorted).toList();
            assertThat(inspect(db, sorted)).containsExactly(true, false, false, false);

            db.insert(table, List.of(row(333L, 0L, 0L, 0.0)));
            assertThat(inspect(db, sorted).get(0)).isTrue();
            db.insert(table, List.of(row(332L, 0L, 0L, 0.0)));
            assertThat(inspect(db, sorted).get(0)).isFalse();
        }
    }

    @Test
    void splitsKnowTheirRanges() {
        try (Database db = new Database("heap", 100)) {
            TableDefinition table = db.create(List.of(), Type.VARCHAR, Type.BIGINT);
            db.insert(table, rows(0, 400, i -> row("x", i >= 300 ? null : (Object) (long) i)));
            List<Split> splits = inspect(db, stored -> stored.splits(List.of(1)));
            assertThat(splits)
                    .map(split -> split.mayContain(new ColumnRange(0, 99, 100)))
                    .containsExactly(true, true, false, false);
            assertThat(splits)
                    .map(split -> split.mayContain(new ColumnRange(0, Long.MIN_VALUE, Long.MAX_VALUE)))
                    .containsExactly(true, true, true, false);
            assertThat(splits)
                    .map(split -> split.mayContain(new ColumnRange(0, 0, 5, true)))
                    .containsExactly(true, false, false, true);
        }
    }

    @Test
    void statisticsCoverSealedSegmentsAndTheTail() {
        try (Database db = new Database("heap", 10_000)) {
            TableDefinition table = db.create(List.of(), Type.BIGINT, Type.VARCHAR, Type.DOUBLE);
            IntFunction<List<Object>> row =
                    i -> row(i % 20_000 * 1000L - 5, i % 10 == 0 ? null : "text" + i % 7, i == 50_001 ? -2.5 : i);
            db.insert(table, rows(0, 50_000, row));
            db.insert(table, rows(50_000, 50_010, row));

            ColumnStatistics numbers = inspect(db, stored -> stored.statistics(0));
            assertThat(numbers.distinctCount()).isBetween(18_600L, 21_400L);
            assertThat(row(numbers.min(), numbers.max())).containsExactly(-5L, 19_998_995L);
            ColumnStatistics text = inspect(db, stored -> stored.statistics(1));
            assertThat(row(text.distinctCount(), text.nullCount(), text.averageTextBytes()))
                    .containsExactly(7L, 5001L, 5.0);
            ColumnStatistics doubles = inspect(db, stored -> stored.statistics(2));
            assertThat(row(doubles.min(), doubles.max())).containsExactly(-2.5, 50_009.0);
        }
    }

    @Test
    void theSampleIsEvenAndTheSameForEveryColumn() {
        try (Database db = new Database("arrow", 3000)) {
            TableDefinition table = db.create(List.of(), Type.BIGINT, Type.VARCHAR);
            db.insert(table, rows(0, 20_480, i -> row((long) i, "digit " + i % 10)));
            Column numbers = inspect(db, stored -> stored.sample(0));
            Column digits = inspect(db, stored -> stored.sample(1));
            assertThat(numbers.count()).isEqualTo(2048);
            int zeros = 0;
            for (int i = 0; i < numbers.count(); i++) {
                long number = (Long) numbers.at(i);
                assertThat(number / 10).isEqualTo(i);
                assertThat(digits.at(i)).isEqualTo("digit " + number % 10);
                zeros += number % 10 == 0 ? 1 : 0;
            }
            assertThat(zeros).isBetween(150, 260);
        }
    }

    @Test
    void aParallelLoadSharesOneDictionaryForRepetitiveTextOnly() {
        try (Database db = new Database("arrow", 1000)) {
            TableDefinition table = db.create(List.of(), Type.VARCHAR, Type.VARCHAR, Type.VARCHAR);
            // Every morsel brings new strings, and in the last column more than one dictionary can hold.
            List<List<Object>> rows = rows(0, 20_000, i -> row("a" + i / 50, "b" + i, "c" + i / 4));
            db.insertMorsels(table, Lists.partition(rows, 1000), 3);
            assertThat(db.scan(table)).isEqualTo(rows);
            assertThat(dictionaries(db, 0))
                    .singleElement()
                    .satisfies(dictionary -> assertThat(dictionary.size()).isEqualTo(400));
            assertThat(dictionaries(db, 1)).containsOnlyNulls();
            assertThat(dictionaries(db, 2)).doesNotContainNull().hasSizeGreaterThan(1);

            db.insert(table, List.of(row("a7", "", "")));
            assertThat(dictionaries(db, 0)).hasSize(1);
        }
    }

    @Test
    void shortSegmentsStayPlainOnlyWhileFullOnesDo() {
        try (Database db = new Database("arrow", 1000)) {
            TableDefinition table = db.create(List.of(), Type.VARCHAR);
            db.insert(table, rows(0, 1000, i -> row("unique" + i)));
            db.insert(table, List.of(row("few")));
            assertThat(dictionaries(db, 0)).containsOnlyNulls();

            db.insert(table, rows(0, 1000, i -> row("common")));
            db.insert(table, List.of(row("rare")));
            assertThat(dictionaries(db, 0))
                    .filteredOn(dictionary -> dictionary != null)
                    .anySatisfy(dictionary -> assertThat(dictionary.size()).isEqualTo(2));
        }
    }

    static Set<Dictionary> dictionaries(Database db, int column) {
        Set<Dictionary> found = new HashSet<>();
        try (Snapshot snapshot = db.catalog.snapshot()) {
            for (Split split : snapshot.table(Database.THINGS).splits(List.of(column))) {
                try (BatchReader reader = split.open(db.backend)) {
                    found.add(reader.next().read(0, new Vector()).dictionary());
                }
            }
        }
        return found;
    }
}

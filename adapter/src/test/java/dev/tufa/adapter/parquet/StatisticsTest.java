package dev.tufa.adapter.parquet;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Lists;
import dev.tufa.exec.table.ColumnFilter;
import dev.tufa.exec.table.ColumnRange;
import dev.tufa.exec.table.Split;
import dev.tufa.exec.table.Statistics;
import dev.tufa.exec.type.Binary;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.GeometryType;
import org.apache.parquet.format.LogicalType;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Row groups are skipped where their statistics allow it, and nowhere else. */
class StatisticsTest {
    @TempDir
    Path folder;

    /** Writes one column, with a row group for each list of values. */
    private Path file(String field, List<?>... groups) {
        return JavaFile.write(
                folder.resolve("f.parquet"),
                field,
                JavaFile.properties().withStatisticsTruncateLength(4).build(),
                CompressionCodecName.UNCOMPRESSED,
                Arrays.stream(groups)
                        .map(values ->
                                values.stream().map(Collections::singletonList).toList())
                        .toList());
    }

    private static int kept(Path file, ColumnFilter.Test test, Object... values) {
        try (Scan scan = new Scan(file)) {
            return scan.splits(List.of(0), new ColumnFilter(0, test, List.of(values)))
                    .size();
        }
    }

    private static void edit(Path file, Consumer<org.apache.parquet.format.Statistics> edit) {
        JavaFile.editFooter(
                file,
                footer -> footer.getRow_groups()
                        .forEach(group -> edit.accept(
                                group.getColumns().get(0).getMeta_data().getStatistics())));
    }

    /** Moves the bounds to the old fields, as a writer that compares signed bytes or numbers would have filled them. */
    private static void makeOld(Path file, byte[] min, byte[] max) {
        edit(file, stored -> {
            stored.unsetMin_value();
            stored.unsetMax_value();
            stored.setMin(min).setMax(max);
        });
    }

    @Test
    void filtersAndRangesSkipRowGroups() {
        Path file = file("optional int32 c;", List.of(1, 5), JavaFile.row(10, null, 20), JavaFile.row(null, null));
        assertThat(kept(file, ColumnFilter.Test.EQUAL, 7)).isZero();
        assertThat(kept(file, ColumnFilter.Test.GREATER_OR_EQUAL, 5)).isEqualTo(2);
        assertThat(kept(file, ColumnFilter.Test.IS_NULL)).isEqualTo(2);
        assertThat(kept(file, ColumnFilter.Test.IS_NOT_NULL)).isEqualTo(2);
        try (Scan scan = new Scan(file)) {
            List<Split> splits = scan.splits(List.of(0));
            assertThat(splits)
                    .map(split -> split.mayContain(new ColumnRange(0, 6, 10)))
                    .containsExactly(false, true, false);
            assertThat(splits)
                    .map(split -> split.mayContain(new ColumnRange(0, 6, 7, true)))
                    .containsExactly(false, true, true);
        }
        edit(file, org.apache.parquet.format.Statistics::unsetNull_count);
        assertThat(kept(file, ColumnFilter.Test.IS_NULL)).isEqualTo(3);
    }

    @Test
    void unsignedBoundsCountOnlyUnderAStatedOrder() {
        Path file = file("required int32 c (UINT_32);", List.of(5, -1));
        assertThat(kept(file, ColumnFilter.Test.EQUAL, 4_294_967_295L)).isOne();
        assertThat(kept(file, ColumnFilter.Test.LESS, 5L)).isZero();
        JavaFile.editFooter(file, FileMetaData::unsetColumn_orders);
        assertThat(kept(file, ColumnFilter.Test.LESS, 5L)).isOne();
    }

    @Test
    void oldBoundsCountOnlyForSignedNumbers() {
        Path text = file("required binary c (STRING);", List.of("a", "b", "é"));
        makeOld(text, "é".getBytes(StandardCharsets.UTF_8), "é".getBytes(StandardCharsets.UTF_8));
        assertThat(kept(text, ColumnFilter.Test.EQUAL, "a")).isOne();
        Path numbers = file("required int32 c;", List.of(-1, 5));
        makeOld(numbers, new byte[] {-1, -1, -1, -1}, new byte[] {5, 0, 0, 0});
        assertThat(kept(numbers, ColumnFilter.Test.EQUAL, -1)).isOne();
        assertThat(kept(numbers, ColumnFilter.Test.EQUAL, 6)).isZero();
    }

    @Test
    void truncatedTextStillBounds() {
        Path file = file("required binary c (STRING);", List.of("abcdef", "abcdxy"), List.of("😀a", "😀b"));
        assertThat(kept(file, ColumnFilter.Test.EQUAL, "abcdxy")).isOne();
        assertThat(kept(file, ColumnFilter.Test.NOT_EQUAL, "abcd")).isEqualTo(2);
        assertThat(kept(file, ColumnFilter.Test.EQUAL, "b")).isZero();
        assertThat(kept(file, ColumnFilter.Test.GREATER, "\uFFFD")).isOne();
    }

    @Test
    void nanIsAboveTheStatedMaximum() {
        Path file = file("required double c;", List.of(0.0, 2.0));
        edit(file, org.apache.parquet.format.Statistics::unsetNan_count);
        assertThat(kept(file, ColumnFilter.Test.GREATER, 3.0)).isOne();
        assertThat(kept(file, ColumnFilter.Test.EQUAL, Double.NaN)).isOne();
        assertThat(kept(file, ColumnFilter.Test.EQUAL, -0.0)).isOne();
        assertThat(kept(file, ColumnFilter.Test.EQUAL, 3.0)).isZero();
        edit(file, stored -> stored.setNan_count(0));
        assertThat(kept(file, ColumnFilter.Test.GREATER, 3.0)).isZero();
        edit(file, stored -> stored.setMin_value(new byte[] {0, 0, 0, 0, 0, 0, -8, 127}));
        assertThat(kept(file, ColumnFilter.Test.LESS, 1.0)).isOne();
    }

    @Test
    void boundsAreInTheUnitOfTheValues() {
        Path file = file("required int64 c (TIMESTAMP(MILLIS,true));", List.of(1000L, 2000L));
        assertThat(kept(file, ColumnFilter.Test.EQUAL, Instant.ofEpochSecond(2)))
                .isOne();
        assertThat(kept(file, ColumnFilter.Test.LESS, Instant.ofEpochSecond(1))).isZero();
    }

    @Test
    void decimalBoundsOfEarlyParquetCppAreIgnored() {
        Path file =
                file("required fixed_len_byte_array(1) c (DECIMAL(2,0));", List.of(new byte[] {-3}, new byte[] {4}));
        assertThat(kept(file, ColumnFilter.Test.EQUAL, BigDecimal.valueOf(-3))).isOne();
        assertThat(kept(file, ColumnFilter.Test.EQUAL, BigDecimal.TEN)).isZero();
        JavaFile.editFooter(file, footer -> footer.setCreated_by("parquet-cpp version 1.5.1-SNAPSHOT"));
        assertThat(kept(file, ColumnFilter.Test.EQUAL, BigDecimal.TEN)).isOne();
    }

    @Test
    void typeWithoutAnOrderHasNoBounds() {
        Path file = file("required binary c;", List.of("a"));
        Binary other = Binary.copyOf(new byte[] {'b'});
        assertThat(kept(file, ColumnFilter.Test.EQUAL, other)).isZero();
        JavaFile.editFooter(
                file, footer -> footer.getSchema().get(1).setLogicalType(LogicalType.GEOMETRY(new GeometryType())));
        assertThat(kept(file, ColumnFilter.Test.EQUAL, other)).isOne();
    }

    @Test
    void plannerLearnsRangesAndDistinctCounts() {
        Random random = new Random(1);
        List<List<Object>> rows = IntStream.range(0, 20_000)
                .mapToObj(i -> JavaFile.row(i / 4 * 100, i % 10 == 0 ? null : "s" + random.nextInt(300)))
                .toList();
        Path file = JavaFile.write(
                folder.resolve("f.parquet"),
                "required int32 key; optional binary label (STRING);",
                JavaFile.properties().build(),
                CompressionCodecName.UNCOMPRESSED,
                Lists.partition(rows, 8000));
        try (Scan scan = new Scan(file)) {
            Statistics statistics = scan.table.statistics();
            assertThat(statistics.rows()).isEqualTo(20_000);
            assertThat(statistics.columns().get(0)).isEqualTo(new Statistics.OfColumn(0, 499_900, 5000L, 0L));
            assertThat(statistics.columns().get(1).nulls()).isEqualTo(2000);
            assertThat(statistics.columns().get(1).distinct()).isBetween(280L, 330L);
        }
    }
}

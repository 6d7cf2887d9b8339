package dev.tufa.adapter.parquet;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Lists;
import dev.tufa.exec.column.Column;
import dev.tufa.exec.column.SelectionVector;
import dev.tufa.exec.column.Vector;
import dev.tufa.exec.error.SqlState;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.apache.parquet.column.ParquetProperties;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What parquet-java writes comes back, whichever rows are read and whichever are passed over. */
class EncodingsTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource({
        "0, SNAPPY, 130, 2048",
        "1, GZIP, 130, 50",
        "2, ZSTD, 5000, 2048",
        "3, LZ4, 300, 7",
        "4, LZ4_RAW, 5000, 64",
        "5, SNAPPY, 5000, 33",
        "5, UNCOMPRESSED, 70, 2048"
    })
    void valuesComeBack(int variant, CompressionCodecName codec, int pageRows, int batchRows) {
        Random random = new Random(variant);
        RandomRows rows = RandomRows.of(random, 3000);
        Path file = JavaFile.write(
                folder.resolve("f.parquet"),
                RandomRows.FIELDS,
                RandomRows.properties(variant, pageRows),
                codec,
                Lists.partition(rows.stored(), 2700));
        try (Scan scan = new Scan(file, new ReadOptions(false, false), batchRows)) {
            for (int column : scan.allColumns()) {
                assertThat(scan.values(column)).isEqualTo(Lists.transform(rows.expected(), row -> row.get(column)));
            }
            int[] first = {0};
            scan.forEachBatch(scan.allColumns(), batch -> {
                for (int column : scan.allColumns()) {
                    while (random.nextInt(3) == 0) {
                        checkSome(
                                random,
                                batch.column(column),
                                position ->
                                        rows.expected().get(first[0] + position).get(column));
                    }
                }
                first[0] += batch.rowCount();
            });
            assertThat(first[0]).isEqualTo(3000);
        }
    }

    private static void checkSome(Random random, Column column, IntFunction<Object> expected) {
        int[] positions = random.ints(random.nextInt(20), 0, column.count()).toArray();
        Vector values = column.read(SelectionVector.of(positions), new Vector());
        assertThat(values.values())
                .isEqualTo(Arrays.stream(positions).mapToObj(expected).toList());
        for (int i = 0; values.type().kind().isExactWord() && values.highs() == null && i < values.count(); i++) {
            assertThat(values.words()[i]).isBetween(values.min(), values.max());
        }
    }

    /** A wrong checksum shows which pages are opened. */
    @Test
    void onlyPagesThatAreReadAreChecked() throws IOException {
        Path file = JavaFile.write(
                folder.resolve("f.parquet"),
                "required binary s (STRING);",
                ParquetProperties.builder()
                        .withDictionaryEncoding(false)
                        .withPageRowCountLimit(100)
                        .build(),
                CompressionCodecName.UNCOMPRESSED,
                List.of(IntStream.range(0, 300)
                        .mapToObj(i -> List.of("value " + i))
                        .toList()));
        String bytes = Files.readString(file, StandardCharsets.ISO_8859_1);
        Files.writeString(file, bytes.replace("value 150", "value 15O"), StandardCharsets.ISO_8859_1);
        Scan.assertFails(file, SqlState.DATA_CORRUPTED, "column \"s\"", "fails its checksum");
        try (Scan scan = new Scan(file)) {
            List<Column> windows = new ArrayList<>();
            scan.forEachBatch(List.of(0), batch -> {
                windows.add(batch.column(0));
                if (windows.size() == 3) {
                    assertThat(batch.column(0).value(0)).isEqualTo("value 200");
                }
            });
            assertThat(windows).hasSize(3);
        }
    }

    @ParameterizedTest
    @CsvSource({"true, 1", "false, 4"})
    void largeRowGroupIsDividedIfItsPagesAreSmall(boolean onePage, int splits) {
        RandomRows rows = RandomRows.of(new Random(1), 4000);
        Path file = JavaFile.write(
                folder.resolve("f.parquet"),
                RandomRows.FIELDS,
                RandomRows.properties(0, onePage ? 100_000 : 70),
                CompressionCodecName.SNAPPY,
                List.of(rows.stored()));
        try (Scan scan = new Scan(file, new ReadOptions(false, false), 8)) {
            assertThat(scan.splits(List.of(1, 2))).hasSize(splits);
            for (int column : scan.allColumns()) {
                assertThat(scan.values(column)).isEqualTo(Lists.transform(rows.expected(), row -> row.get(column)));
            }
        }
    }
}

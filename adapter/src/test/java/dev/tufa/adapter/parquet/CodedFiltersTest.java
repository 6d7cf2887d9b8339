package dev.tufa.adapter.parquet;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.collect.Lists;
import dev.tufa.exec.column.Dictionary;
import dev.tufa.exec.column.KeyBitmap;
import dev.tufa.exec.column.NarrowColumn;
import dev.tufa.exec.column.SelectionVector;
import dev.tufa.exec.column.Vector;
import dev.tufa.exec.error.TufaException;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Codes that are tested or picked while they are packed give what the values that were written do. */
class CodedFiltersTest {
    @TempDir
    Path folder;

    private Path write(List<Integer> values, CompressionCodecName codec) {
        return JavaFile.write(
                folder.resolve("f.parquet"),
                "optional int32 n;",
                JavaFile.properties()
                        .withPageWriteChecksumEnabled(false)
                        .withPageRowCountLimit(1_000_000)
                        .build(),
                codec,
                List.of(values.stream().map(value -> JavaFile.row(value)).toList()));
    }

    @ParameterizedTest
    @CsvSource({"1, 3000, 2048", "3, 9000, 13", "100, 9000, 501", "9000, 200000, 2047", "17000, 99000, 2048"})
    void packedCodesAgreeWithTheValues(int distinct, int rows, int batchRows) {
        Random random = new Random(distinct);
        List<Integer> values = new ArrayList<>();
        while (values.size() < rows) {
            boolean isNull = random.nextInt(4000) == 0;
            int value = 3 * random.nextInt(distinct) - 7;
            for (int left = random.nextInt(100) == 0 ? random.nextInt(40) : 1; left > 0; left--) {
                values.add(isNull ? null : value);
            }
        }
        KeyBitmap members = new KeyBitmap(-7, 5000);
        IntStream.rangeClosed(-7, 5000).filter(n -> n % 7 == 0).forEach(members::add);
        int[] first = {0};
        try (Scan scan =
                new Scan(write(values, CompressionCodecName.SNAPPY), new ReadOptions(false, false), batchRows)) {
            scan.forEachBatch(List.of(0), batch -> {
                List<Integer> window = values.subList(first[0], first[0] + batch.rowCount());
                first[0] += batch.rowCount();
                if (random.nextInt(4) > 0) {
                    check((NarrowColumn) batch.column(0), window, members, random);
                }
            });
        }
        assertThat(first[0]).isEqualTo(values.size());
    }

    private static void check(NarrowColumn column, List<Integer> window, KeyBitmap members, Random random) {
        int[] few = random.ints(window.size() / 9, 0, window.size()).sorted().toArray();
        assertThat(column.read(SelectionVector.of(few), new Vector()).values())
                .isEqualTo(Arrays.stream(few).mapToObj(window::get).toList());
        int[] kept = new int[window.size()];
        for (SelectionVector rows : List.of(SelectionVector.all(window.size()), SelectionVector.of(few))) {
            assertKept(window, rows, n -> n >= -4 && n <= 90, kept, column.keepBetween(-4, 90, rows, kept));
            assertKept(window, rows, n -> false, kept, column.keepBetween(0, 1, rows, kept));
            assertKept(window, rows, n -> n != -4, kept, column.keepAllBut(-4, rows, kept));
            assertKept(window, rows, n -> n % 7 == 0 && n <= 5000, kept, column.keepMembers(members, rows, kept));
            int low = random.nextInt(50);
            assertKept(window, rows, n -> n >= low, kept, column.keepBetween(low, Long.MAX_VALUE, rows, kept));
        }
    }

    private static void assertKept(
            List<Integer> window, SelectionVector rows, IntPredicate test, int[] kept, int count) {
        assertThat(Arrays.copyOf(kept, count))
                .isEqualTo(IntStream.range(0, rows.count())
                        .map(rows::position)
                        .filter(at -> window.get(at) != null && test.test(requireNonNull(window.get(at))))
                        .toArray());
    }

    @Test
    void chunksWithTheSameStringsShareADictionary() {
        List<List<String>> groups = Stream.of("a b c", "c a b", "b c", "b d a", "b c a")
                .map(words -> List.of((words + " ").repeat(40).split(" ")))
                .toList();
        Path file = JavaFile.write(
                folder.resolve("f.parquet"),
                "optional binary s (STRING);",
                JavaFile.properties().build(),
                CompressionCodecName.UNCOMPRESSED,
                Lists.transform(
                        groups,
                        group -> Lists.transform(group, word -> JavaFile.row(word.getBytes(StandardCharsets.UTF_8)))));
        List<Dictionary> dictionaries = new ArrayList<>();
        try (Scan scan = new Scan(file)) {
            scan.forEachBatch(List.of(0), batch -> {
                List<String> group = groups.get(dictionaries.size());
                NarrowColumn column = (NarrowColumn) batch.column(0);
                Vector values = column.read(batch.selection(), new Vector());
                assertThat(values.values()).isEqualTo(group);
                dictionaries.add(requireNonNull(column.dictionary()));
                long code = values.words()[group.indexOf("b")];
                int[] kept = new int[group.size()];
                assertThat(Arrays.stream(kept, 0, column.keepBetween(code, code, batch.selection(), kept)))
                        .hasSize(40)
                        .allMatch(row -> group.get(row).equals("b"));
            });
        }
        assertThat(Lists.transform(dictionaries, dictionaries::indexOf)).containsExactly(0, 0, 2, 3, 0);
    }

    @Test
    void filterRefusesCodeBeyondTheDictionary() throws IOException {
        Path file = write(IntStream.range(0, 960).mapToObj(i -> i % 3).toList(), CompressionCodecName.UNCOMPRESSED);
        // The codes 0 1 2 0, 1 2 0 1 and 2 0 1 2 are these three bytes, and there is no code 3.
        String bytes = Files.readString(file, StandardCharsets.ISO_8859_1);
        Files.writeString(file, bytes.replaceFirst("\\x24\\x49\\x92", "'I\u0092"), StandardCharsets.ISO_8859_1);
        try (Scan scan = new Scan(file)) {
            assertThatThrownBy(() -> scan.forEachBatch(
                            List.of(0),
                            batch -> ((NarrowColumn) batch.column(0))
                                    .keepBetween(1, 1, batch.selection(), new int[batch.rowCount()])))
                    .isInstanceOf(TufaException.class)
                    .hasMessageContainingAll("f.parquet", "column \"n\"", "a code is not in the dictionary");
        }
    }
}

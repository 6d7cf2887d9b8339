package dev.tufa.adapter.parquet;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tufa.exec.error.TufaException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A damaged file gives values or an error that names it, and leaves no memory reserved. */
class ParquetFuzzTest {
    private static final int ROUNDS = Integer.getInteger("fuzz.rounds", 250);

    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource({
        "0, UNCOMPRESSED",
        "1, UNCOMPRESSED",
        "3, UNCOMPRESSED",
        "5, UNCOMPRESSED",
        "4, SNAPPY",
        "1, ZSTD",
        "2, LZ4",
        "0, GZIP"
    })
    void damageIsReported(int variant, CompressionCodecName codec) throws IOException {
        Random random = new Random(variant);
        Path file = JavaFile.write(
                folder.resolve("damaged.parquet"),
                RandomRows.FIELDS,
                RandomRows.properties(variant, 25),
                codec,
                List.of(RandomRows.of(random, 40).stored()));
        byte[] whole = Files.readAllBytes(file);
        int refused = 0;
        for (int round = 0; round < ROUNDS; round++) {
            Files.write(file, damaged(whole, random));
            try (Scan scan = new Scan(file)) {
                assertThat(scan.table.statistics().rows()).isNotNegative();
                scan.allColumns().forEach(scan::values);
            } catch (TufaException e) {
                assertThat(e).hasMessageContaining("damaged.parquet");
                refused++;
            }
        }
        assertThat(refused).isGreaterThan(ROUNDS / 10);
    }

    private static byte[] damaged(byte[] whole, Random random) {
        byte[] bytes = whole.clone();
        for (int changes = 1 + random.nextInt(3); changes > 0; changes--) {
            int at = random.nextInt(bytes.length);
            int length = Math.min(1 + random.nextInt(6), bytes.length - at);
            switch (random.nextInt(5)) {
                case 0 -> bytes[at] = (byte) random.nextInt();
                case 1 -> bytes[at] = (byte) (bytes[at] ^ (1 << random.nextInt(8)));
                case 2 -> Arrays.fill(bytes, at, at + length, (byte) (random.nextBoolean() ? 0 : 0xFF));
                case 3 -> System.arraycopy(whole, random.nextInt(whole.length - length), bytes, at, length);
                default -> bytes[at] = (byte) (bytes[at] + 2);
            }
        }
        return bytes;
    }
}

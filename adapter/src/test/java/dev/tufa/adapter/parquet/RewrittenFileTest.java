package dev.tufa.adapter.parquet;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tufa.adapter.file.FileStamp;
import dev.tufa.adapter.file.InputFile;
import dev.tufa.exec.table.ColumnFilter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.List;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A remembered footer serves only a file that still has it. */
class RewrittenFileTest {
    @TempDir
    Path folder;

    /** Gives the one file another value, and leaves its time as it was. */
    private Path write(int value) throws IOException {
        Path fresh = JavaFile.write(
                folder.resolve("fresh.parquet"),
                "required int32 n;",
                JavaFile.properties().withPageWriteChecksumEnabled(false).build(),
                CompressionCodecName.UNCOMPRESSED,
                List.of(List.of(JavaFile.row(value))));
        Path file = Files.write(folder.resolve("f.parquet"), Files.readAllBytes(fresh));
        return Files.setLastModifiedTime(file, FileTime.fromMillis(0));
    }

    private static boolean mayHave(Path file, int value) {
        try (Scan scan = new Scan(file)) {
            return !scan.splits(List.of(0), new ColumnFilter(0, ColumnFilter.Test.EQUAL, List.of(value)))
                    .isEmpty();
        }
    }

    @Test
    void newStatisticsCountThoughTheStampIsTheSame() throws IOException {
        Path file = write(1);
        FileStamp stamp = new InputFile(file.toString()).stamp();
        assertThat(mayHave(file, 2)).isFalse();
        assertThat(mayHave(file, 1)).isTrue();
        write(2);
        assertThat(new InputFile(file.toString()).stamp()).isEqualTo(stamp);
        assertThat(mayHave(file, 2)).isTrue();
        assertThat(mayHave(file, 1)).isFalse();
    }
}

package dev.tufa.adapter.arrow;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.primitives.Bytes;
import dev.tufa.exec.error.TufaException;
import dev.tufa.exec.type.Field;
import dev.tufa.exec.type.Schema;
import dev.tufa.exec.type.Type;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Whatever the bytes, reading gives valid values or an error that names the file. */
class DamagedIpcTest {
    private static final int ROUNDS = Integer.getInteger("tufa.fuzz.rounds", 200);

    @TempDir
    Path folder;

    private static byte[] everyType(Codec codec, boolean isStream) throws IOException {
        List<List<Object>> rows = new ArrayList<>(Collections.nCopies(12, IpcWriterTest.VALUES));
        rows.set(3, IpcWriterTest.NULLS);
        return IpcFiles.write(IpcWriterTest.SCHEMA, List.of(rows), codec, isStream);
    }

    @Test
    void changedBytes() throws IOException {
        Random random = new Random(4);
        List<byte[]> files = List.of(
                everyType(Codec.NONE, false),
                everyType(Codec.LZ4, true),
                everyType(Codec.ZSTD, true),
                IpcReaderTest.layouts(),
                IpcReaderTest.dictionaries());
        for (byte[] original : files) {
            int failures = 0;
            for (int round = 0; round < ROUNDS; round++) {
                byte[] bytes = original.clone();
                for (int change = random.nextInt(3); change >= 0; change--) {
                    int[] values = {0, 1, 0x7F, 0x80, 0xFF, random.nextInt()};
                    int at = random.nextInt(bytes.length - Long.BYTES);
                    Arrays.fill(bytes, at, at + (1 << Math.max(0, random.nextInt(8) - 4)), (byte)
                            values[random.nextInt(values.length)]);
                }
                failures += failure(bytes) == null ? 0 : 1;
            }
            assertThat(failures).isGreaterThan(ROUNDS / 4);
        }
    }

    @Test
    void everyCutIsNoticed() throws IOException {
        for (boolean isStream : List.of(false, true)) {
            byte[] bytes = IpcFiles.write(
                    Schema.of(new Field("n", Type.INTEGER)), List.of(List.of(List.of(1))), Codec.NONE, isStream);
            int accepted = 0;
            for (int length = 0; length < bytes.length; length++) {
                accepted += failure(Arrays.copyOf(bytes, length)) == null ? 1 : 0;
            }
            // A stream may end after its schema or after its batch.
            assertThat(accepted).isEqualTo(isStream ? 2 : 0);
            assertThat(failure(Arrays.copyOf(bytes, bytes.length - 12))).contains("cut short");
        }
    }

    @Test
    void saysWhatIsWrong() throws IOException {
        byte[] stream = everyType(Codec.NONE, true);
        assertThat(failure(Bytes.concat(stream, stream))).contains("more bytes follow the end of the stream");
        assertThat(failure(new byte[0])).contains("it is empty");
        assertThat(failure("id,name\n1,a\n".getBytes(StandardCharsets.UTF_8))).contains("neither a file nor a stream");
        assertThat(failure("FEA1....".getBytes(StandardCharsets.UTF_8))).contains("version 1 of Feather");
    }

    /** Returns the error's message, or null if every value could be read. */
    private String failure(byte[] bytes) throws IOException {
        Path file = Files.write(folder.resolve("damaged"), bytes);
        try {
            IpcFiles.read(file);
            return null;
        } catch (TufaException e) {
            assertThat(e).hasMessageContaining(file.toString());
            return e.getMessage();
        }
    }
}

package dev.tufa.adapter.parquet.page;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tufa.adapter.file.InputFile;
import dev.tufa.exec.error.SqlState;
import dev.tufa.exec.error.TufaException;
import dev.tufa.exec.memory.MemoryPool;
import io.airlift.compress.snappy.SnappyCompressor;
import io.airlift.compress.snappy.SnappyDecompressor;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The Snappy decoder against aircompressor's. */
class SnappyTest {
    @TempDir
    Path folder;

    /** Decompresses in pieces of random length. */
    private byte[] decompress(byte[] compressed, int size, Random random) throws IOException {
        InputFile file =
                new InputFile(Files.write(folder.resolve("page"), compressed).toString());
        try (RandomAccessFile open = file.open();
                Buffers buffers = new Buffers(MemoryPool.withLimit(16 << 20).reserve("test"), random.nextInt(64))) {
            FileRange source = new FileRange(file, open, 0, compressed.length, buffers);
            PageBytes page = new SnappyBytes(source, random.nextBoolean(), buffers).open(size);
            ByteArrayOutputStream out = new ByteArrayOutputStream();
            while (page.remaining() > 0) {
                int length = Math.min(page.remaining(), random.nextInt(1 << random.nextInt(18)));
                page.require(length);
                out.write(page.bytes, page.position, length);
                page.position += length;
            }
            return out.toByteArray();
        }
    }

    private static byte[] reference(byte[] compressed, int size) {
        byte[] bytes = new byte[size];
        new SnappyDecompressor().decompress(compressed, 0, compressed.length, bytes, 0, size);
        return bytes;
    }

    /** Makes valid data of elements of every form, which no one compressor does. */
    private static byte[] elements(int size, int farthest, Random random) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        for (int rest = size; rest > 0; rest >>>= 7) {
            out.write(rest > 0x7F ? rest | 0x80 : rest);
        }
        for (int done = 0, length; done < size; done += length) {
            if (done == 0 || random.nextInt(3) == 0) {
                length = Math.min(
                        size - done, 1 + random.nextInt(1 << random.nextInt(random.nextInt(900) == 0 ? 18 : 7)));
                int lengthBytes = length <= 60 ? 0 : length <= 256 ? 1 + random.nextInt(4) : 3;
                out.write((lengthBytes == 0 ? length - 1 : 59 + lengthBytes) << 2);
                writeLittle(out, length - 1, lengthBytes);
                random.ints(length).forEach(out::write);
                continue;
            }
            length = Math.min(size - done, 1 + random.nextInt(1 << random.nextInt(7)));
            int reach = done > size / 2 ? farthest : Math.min(farthest, 1 << 16);
            int distance = 1 + random.nextInt(Math.min(done, Math.max(9, reach >> random.nextInt(16))));
            int kind = distance > 0xFFFF || random.nextInt(20) == 0 ? 3 : 2;
            if (length >= 4 && length < 12 && distance < 2048) {
                out.write((distance >>> 8) << 5 | (length - 4) << 2 | 1);
                out.write(distance);
            } else {
                out.write((length - 1) << 2 | kind);
                writeLittle(out, distance, kind == 3 ? 4 : 2);
            }
        }
        return out.toByteArray();
    }

    private static void writeLittle(ByteArrayOutputStream out, int value, int length) {
        for (int i = 0; i < length; i++) {
            out.write(value >>> (8 * i));
        }
    }

    @Test
    void agreesOnValidData() throws IOException {
        Random random = new Random(1);
        for (int round = 0; round < 60; round++) {
            int size = 1 + random.nextInt(round % 3 == 0 ? 1_000_000 : 3000);
            byte[] compressed = elements(size, round % 2 == 0 ? 1 << 16 : 1 << 20, random);
            assertThat(decompress(compressed, size, random)).isEqualTo(reference(compressed, size));
        }
    }

    /** Compresses numbers of eight bytes, some of them repeated, after a few other bytes. */
    private static byte[] words(int size, Random random) {
        ByteBuffer page = ByteBuffer.allocate(size).order(ByteOrder.LITTLE_ENDIAN);
        int bits = 8 + random.nextInt(32);
        int repeats = random.nextInt(16);
        boolean counts = random.nextBoolean();
        long word = 0;
        for (int at = random.nextInt(9); at + Long.BYTES <= size; at += Long.BYTES) {
            if (random.nextInt(16) >= repeats) {
                word = counts ? word + 1 + random.nextInt(3) : random.nextLong() >>> -bits;
            }
            page.putLong(at, word);
        }
        SnappyCompressor compressor = new SnappyCompressor();
        byte[] out = new byte[compressor.maxCompressedLength(size)];
        return Arrays.copyOf(out, compressor.compress(page.array(), 0, size, out, 0, out.length));
    }

    @Test
    void agreesOnWords() throws IOException {
        Random random = new Random(3);
        for (int round = 0; round < 80; round++) {
            int size = 1 + random.nextInt(round % 3 == 0 ? 600_000 : 3000);
            byte[] compressed = words(size, random);
            assertThat(decompress(compressed, size, random)).isEqualTo(reference(compressed, size));
        }
    }

    @Test
    void damagedDataIsRefusedOrReadAlike() throws IOException {
        Random random = new Random(2);
        int refused = 0;
        for (int round = 0; round < 2000; round++) {
            int size = 1 + random.nextInt(400);
            byte[] compressed = round % 2 == 0 ? elements(size, 400, random) : words(size, random);
            compressed[random.nextInt(compressed.length)] = (byte) random.nextInt();
            byte[] bytes;
            try {
                bytes = decompress(compressed, size, random);
            } catch (TufaException e) {
                assertThat(e.state()).isEqualTo(SqlState.DATA_CORRUPTED);
                refused++;
                continue;
            }
            assertThat(bytes).isEqualTo(reference(compressed, size));
        }
        assertThat(refused).isGreaterThan(100);
    }
}

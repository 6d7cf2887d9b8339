package dev.tufa.exec.frame;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tufa.exec.backend.ArrowBackend;
import dev.tufa.exec.backend.HeapBackend;
import dev.tufa.exec.column.Backend;
import dev.tufa.exec.column.Column;
import dev.tufa.exec.column.MaterializedBatch;
import dev.tufa.exec.error.SqlState;
import dev.tufa.exec.error.TufaException;
import dev.tufa.exec.memory.Owner;
import dev.tufa.exec.type.Field;
import dev.tufa.exec.type.Schema;
import dev.tufa.exec.type.Type;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Collections;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.zip.CRC32C;
import org.junit.jupiter.api.Test;

/** The layout, and what happens to damaged frames. Round trips are part of the backend contract. */
class FrameTest {
    private static final Backend HEAP = new HeapBackend();
    private static final Schema SCHEMA = Schema.of(
            new Field("id", Type.INTEGER),
            new Field("total", Type.decimal(38, 0)),
            new Field("name", Type.VARCHAR),
            new Field("flag", Type.VARCHAR),
            new Field("tags", Type.map(Type.VARCHAR, Type.list(Type.DOUBLE))));
    private static final byte[] FRAME = write(
            SCHEMA,
            List.of(
                    Arrays.asList(1, BigInteger.TEN.pow(30), "one", "x", Map.of("a", List.of(1.5, 2.5))),
                    Arrays.asList(null, 7, null, "x", null),
                    Arrays.asList(70_000, null, "three", "x", Map.of())));

    private static byte[] write(Schema schema, List<List<Object>> rows) {
        try (MaterializedBatch batch = MaterializedBatch.fromRows(schema, rows, HEAP)) {
            return Frame.write(batch);
        }
    }

    @Test
    void hasTheDocumentedLayout() {
        Schema schema = Schema.of(new Field("n", Type.BIGINT));
        byte[] frame = write(schema, List.of(List.of(1000L), List.of(1002L)));
        ByteBuffer expected = ByteBuffer.allocate(49).order(ByteOrder.LITTLE_ENDIAN);
        expected.put("TFRM".getBytes(StandardCharsets.US_ASCII)).putInt(1).putLong(schema.fingerprint());
        expected.putInt(2).putInt(1).putInt(49).putInt(0).putInt(0);
        expected.put(HexFormat.of().parseHex("010001"))
                .putLong(1128)
                .put((byte) -128)
                .put((byte) -126);
        assertThat(frame).isEqualTo(withChecksums(expected.array(), 1));
    }

    @Test
    void constantsTakeNoBytesForTheirRows() {
        Schema schema = Schema.unnamed(List.of(Type.DOUBLE, Type.VARCHAR, Type.DATE));
        List<Object> row = Arrays.asList(0.5, "same", null);
        assertThat(write(schema, Collections.nCopies(5000, row))).hasSameSizeAs(write(schema, List.of(row, row)));
    }

    @Test
    void keepsTheRowCountOfABatchWithoutColumns() {
        byte[] frame = Frame.write(MaterializedBatch.borrowing(Schema.of(), new Column[0], 7));
        assertThat(Frame.read(frame, Schema.of(), HEAP).intoRows()).hasSize(7);
    }

    @Test
    void refusesAnotherSchema() {
        byte[] frame = write(Schema.of(new Field("n", Type.INTEGER)), List.of(List.of(1)));
        for (Field other : List.of(
                new Field("m", Type.INTEGER), new Field("n", Type.BIGINT), new Field("n", Type.INTEGER.notNull()))) {
            assertThatThrownBy(() -> Frame.read(frame, Schema.of(other), HEAP)).hasMessageContaining("schema");
        }
    }

    @Test
    void catchesEveryFlippedBitAndEveryWrongLength() {
        ArrowBackend backend = new ArrowBackend();
        for (int bit = 0; bit < 8 * FRAME.length; bit++) {
            byte[] damaged = FRAME.clone();
            damaged[bit / 8] ^= (byte) (1 << bit % 8);
            assertDamaged(damaged, backend);
        }
        for (int length = 0; length < FRAME.length; length++) {
            assertDamaged(Arrays.copyOf(FRAME, length), backend);
        }
        assertDamaged(Arrays.copyOf(FRAME, FRAME.length + 1), backend);
        assertThat(backend.allocatedBytes()).isZero();
    }

    private static void assertDamaged(byte[] frame, Backend backend) {
        assertThatThrownBy(() -> Frame.read(frame, SCHEMA, backend))
                .isInstanceOfSatisfying(
                        TufaException.class, e -> assertThat(e.state()).isEqualTo(SqlState.DATA_CORRUPTED));
    }

    @Test
    void readsOneColumnThoughAnotherIsDamaged() {
        byte[] damaged = FRAME.clone();
        damaged[damaged.length - 1] ^= 1;
        try (Owner owner = new Owner()) {
            assertThat(Frame.readColumn(damaged, SCHEMA, 2, HEAP, owner).values())
                    .containsExactly("one", null, "three");
            assertThatThrownBy(() -> Frame.readColumn(damaged, SCHEMA, 4, HEAP, owner))
                    .hasMessageContaining("column 5");
        }
    }

    /** A writer with a bug makes valid checksums, so the reader must check lengths and codes for itself. */
    @Test
    void distrustsLengthsThatHaveValidChecksums() {
        int refused = 0;
        for (int at = 28 + 8 * SCHEMA.size(); at < FRAME.length; at++) {
            for (int value : new int[] {0, 3, 8, 127, -1, -128}) {
                byte[] damaged = FRAME.clone();
                damaged[at] = (byte) value;
                try {
                    assertThat(Frame.read(withChecksums(damaged, SCHEMA.size()), SCHEMA, HEAP)
                                    .intoRows())
                            .hasSize(3);
                } catch (TufaException e) {
                    assertThat(e).hasMessageNotContaining("checksum");
                    refused++;
                }
            }
        }
        assertThat(refused).isGreaterThan(FRAME.length);
    }

    private static byte[] withChecksums(byte[] frame, int columns) {
        ByteBuffer header = ByteBuffer.wrap(frame).order(ByteOrder.LITTLE_ENDIAN);
        int start = 28 + 8 * columns;
        for (int column = 0; column < columns; column++) {
            int end = header.getInt(24 + 8 * column);
            header.putInt(28 + 8 * column, checksum(frame, start, end));
            start = end;
        }
        header.putInt(24 + 8 * columns, checksum(frame, 0, 24 + 8 * columns));
        return frame;
    }

    private static int checksum(byte[] bytes, int start, int end) {
        CRC32C crc = new CRC32C();
        crc.update(bytes, start, end - start);
        return (int) crc.getValue();
    }
}

package dev.tufa.exec.backend.contract;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tufa.exec.backend.contract.Samples.Sample;
import dev.tufa.exec.column.Column;
import dev.tufa.exec.error.SqlState;
import dev.tufa.exec.type.Type;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** The expected bytes follow from the Arrow columnar format. */
class EncodeContractTest extends BackendContract {
    @Test
    void writesScalarsAsArrowLaysThemOut() {
        assertEncodes(column(Type.BOOLEAN, true, null, false, true), "0d", "09");
        assertEncodes(column(Type.TINYINT, -1, 2), "", "ff02");
        assertEncodes(column(Type.SMALLINT, 258, null), "01", "0201 0000");
        assertEncodes(column(Type.INTEGER, null, -2), "02", "00000000 feffffff");
        assertEncodes(column(Type.REAL, 1.0f), "", "0000803f");
        assertEncodes(column(Type.DOUBLE, Double.longBitsToDouble(0xFFF8000000000123L)), "", "000000000000f87f");
        assertEncodes(column(Type.decimal(5, 2), new BigDecimal("-0.02")), "", "fe" + "ff".repeat(15));
        assertEncodes(column(Type.DATE, LocalDate.of(1970, 1, 3)), "", "02000000");
        assertEncodes(column(Type.TIMESTAMP, LocalDateTime.of(1970, 1, 1, 0, 0, 1)), "", "40420f0000000000");
        assertEncodes(column(Type.VARCHAR, "é", null, "a"), "05", "00000000 02000000 02000000 03000000", "c3a961");
        assertEncodes(column(Type.VARCHAR), "", "00000000", "");
    }

    @Test
    void writesAParentBeforeItsChildren() {
        assertEncodes(
                column(Type.list(Type.TINYINT), Arrays.asList(7, null), null),
                "01",
                "00000000 02000000 02000000",
                "01",
                "0700");
        assertEncodes(
                column(Type.map(Type.TINYINT, Type.BOOLEAN), Map.of(5, true)),
                "",
                "00000000 01000000",
                "",
                "",
                "05",
                "",
                "01");
        assertEncodes(
                column(Samples.POINT, null, List.of(3, "a")),
                "02",
                "02",
                "00000000 03000000",
                "02",
                "00000000 00000000 01000000",
                "61");
    }

    @Test
    void bytesDoNotDependOnTheBackendOrTheEncoding() {
        for (Sample sample : SAMPLES) {
            assertThat(sample.build(backend, owner).encode())
                    .isEqualTo(sample.build(HEAP, owner).encode());
        }
        Column coded = backend.adopt(Samples.coded(Samples.dictionary("x", "yz"), 0, 1, -1, 0), owner);
        assertThat(coded.slice(1, 3).encode())
                .isEqualTo(column(Type.VARCHAR, "yz", null, "x").encode());
    }

    @Test
    void decodesWhatItEncodes() {
        for (Sample sample : SAMPLES) {
            Column column = sample.build(backend, owner);
            List<ByteBuffer> buffers = column.encode();
            Column decoded = backend.decode(sample.type(), buffers, column.count(), column.nullCount(), owner);
            assertThat(decoded.values()).isEqualTo(sample.values());
            assertThat(decoded.encode()).isEqualTo(buffers);
            assertThat(backend.owns(decoded)).isTrue();
        }
    }

    @Test
    void rejectsMissingLeftoverAndResizedBuffers() {
        for (Type type : Samples.TYPES) {
            Column column = Samples.of(type, 20, 0.3, 16, random).build(HEAP, owner);
            List<ByteBuffer> good = column.encode();
            List<List<ByteBuffer>> damaged = new ArrayList<>();
            damaged.add(good.subList(0, good.size() - 1));
            damaged.add(Stream.concat(good.stream(), Stream.of(ByteBuffer.allocate(0)))
                    .toList());
            for (int i = 0; i < good.size(); i++) {
                List<ByteBuffer> longer = new ArrayList<>(good);
                longer.set(
                        i,
                        ByteBuffer.wrap(
                                Arrays.copyOf(good.get(i).array(), good.get(i).limit() + 1)));
                damaged.add(longer);
            }
            for (List<ByteBuffer> buffers : damaged) {
                assertFails(
                        SqlState.DATA_CORRUPTED, () -> backend.decode(type, buffers, 20, column.nullCount(), owner));
            }
            for (int count : new int[] {-1, 40, Integer.MAX_VALUE}) {
                assertFails(
                        SqlState.DATA_CORRUPTED, () -> backend.decode(type, good, count, column.nullCount(), owner));
            }
            assertFails(SqlState.DATA_CORRUPTED, () -> backend.decode(type, good, 20, column.nullCount() + 1, owner));
        }
    }

    @Test
    void rejectsMalformedContents() {
        SqlState corrupt = SqlState.DATA_CORRUPTED;
        assertRejects(corrupt, Type.TINYINT, 1, 0, "03", "00");
        assertRejects(corrupt, Type.VARCHAR, 1, 0, "", "01000000 01000000", "61");
        assertRejects(corrupt, Type.VARCHAR, 2, 0, "", "00000000 02000000 01000000", "61");
        assertRejects(corrupt, Type.VARCHAR, 2, 0, "", "00000000 01000000 02000000", "c3a9");
        assertRejects(corrupt, Type.list(Type.TINYINT), 1, 0, "", "00000000 ffffff7f", "", "00");
        assertRejects(corrupt, Type.decimal(5, 0), 1, 0, "", "00".repeat(8) + "01" + "00".repeat(7));
        Type map = Type.map(Type.TINYINT, Type.TINYINT);
        assertRejects(corrupt, map, 1, 0, "", "00000000 01000000", "00", "", "05", "", "01");
        assertRejects(SqlState.NOT_NULL_VIOLATION, map, 1, 0, "", "00000000 01000000", "", "00", "00", "", "01");
        assertRejects(SqlState.NOT_NULL_VIOLATION, Type.TINYINT.notNull(), 1, 1, "00", "00");
        assertRejects(SqlState.NOT_NULL_VIOLATION, Samples.POINT, 1, 0, "", "00", "00000000", "00", "00".repeat(8), "");
        assertRejects(SqlState.NUMERIC_OUT_OF_RANGE, Type.decimal(2, 0), 1, 0, "", "64" + "00".repeat(15));
        assertRejects(SqlState.STRING_TOO_LONG, Type.varchar(1), 1, 0, "", "00000000 02000000", "6162");
    }

    @Test
    void ignoresWhatANullsSlotHolds() {
        Column column = backend.decode(Type.decimal(5, 0), buffers("00", "5a".repeat(16)), 1, 1, owner);
        assertEncodes(column, "00", "00".repeat(16));
    }

    private void assertRejects(SqlState state, Type type, int count, int nullCount, String... hex) {
        assertFails(state, () -> backend.decode(type, buffers(hex), count, nullCount, owner));
    }

    private static void assertEncodes(Column column, String... hex) {
        assertThat(column.encode()).isEqualTo(buffers(hex));
    }

    private static List<ByteBuffer> buffers(String... hex) {
        return Arrays.stream(hex)
                .map(text -> ByteBuffer.wrap(HexFormat.of().parseHex(text.replace(" ", ""))))
                .toList();
    }
}

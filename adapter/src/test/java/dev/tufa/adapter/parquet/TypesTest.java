package dev.tufa.adapter.parquet;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tufa.exec.error.SqlState;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Logical types and old layouts. The expected values follow from the format's LogicalTypes.md. */
class TypesTest {
    @TempDir
    Path folder;

    private Path file(String field, Object... values) {
        return JavaFile.column(folder.resolve("f.parquet"), field, values);
    }

    private String read(String field, Object... values) {
        return Scan.describe(file(field, values));
    }

    private static byte[] hex(String digits) {
        return HexFormat.of().parseHex(digits);
    }

    private static byte[] int96(long nanos, int julianDay) {
        return ByteBuffer.allocate(12)
                .order(ByteOrder.LITTLE_ENDIAN)
                .putLong(nanos)
                .putInt(julianDay)
                .array();
    }

    @Test
    void unsignedIntegersWiden() {
        assertThat(read("required int32 c (UINT_8);", 0, 255)).isEqualTo("SMALLINT [0, 255]");
        assertThat(read("required int32 c (UINT_16);", 65535)).isEqualTo("INTEGER [65535]");
        assertThat(read("required int32 c (UINT_32);", -1, 1)).isEqualTo("BIGINT [4294967295, 1]");
        assertThat(read("optional int64 c (UINT_64);", -1L, null, 5L))
                .isEqualTo("DECIMAL(20,0) [18446744073709551615, null, 5]");
    }

    @Test
    void decimalsOfAnyLength() {
        assertThat(read("required int32 c (DECIMAL(4,2));", -9999)).isEqualTo("DECIMAL(4,2) [-99.99]");
        assertThat(read(
                        "required binary c (DECIMAL(30,1));",
                        hex("ff"),
                        hex("0080"),
                        hex("ff".repeat(20) + "00"),
                        hex("01" + "00".repeat(8))))
                .isEqualTo("DECIMAL(30,1) [-0.1, 12.8, -25.6, 1844674407370955161.6]");
    }

    @Test
    void timesInEveryUnit() {
        assertThat(read("required int32 c (TIME(MILLIS,true));", 3_600_001)).isEqualTo("TIME [01:00:00.001]");
        assertThat(read("required int64 c (TIME(NANOS,false));", 2000L)).isEqualTo("TIME [00:00:00.000002]");
        assertThat(read("required int64 c (TIMESTAMP(MILLIS,true));", -1L))
                .isEqualTo("TIMESTAMP WITH TIME ZONE [1969-12-31T23:59:59.999Z]");
        assertThat(read("required int64 c (TIMESTAMP(NANOS,false));", -1000L))
                .isEqualTo("TIMESTAMP [1969-12-31T23:59:59.999999]");
        assertThat(read("required int96 c;", int96(1000, 2_440_589), int96(0, 1_721_426)))
                .isEqualTo("TIMESTAMP [1970-01-02T00:00:00.000001, 0001-01-01T00:00]");
    }

    @Test
    void fixedLengthTypes() {
        assertThat(read(
                        "required fixed_len_byte_array(2) c (FLOAT16);",
                        hex("003c"),
                        hex("ff7b"),
                        hex("0180"),
                        hex("00fc"),
                        hex("007e"),
                        hex("0080")))
                .isEqualTo("REAL [1.0, 65504.0, -5.9604645E-8, -Infinity, NaN, -0.0]");
        assertThat(read("required fixed_len_byte_array(12) c (INTERVAL);", (Object) hex("0e00000028000000e9030000")))
                .isEqualTo("INTERVAL [P1Y2M40DT1.001S]");
        assertThat(read("required fixed_len_byte_array(16) c (UUID);", (Object)
                        hex("00112233445566778899aabbccddeeff")))
                .isEqualTo("UUID [00112233-4455-6677-8899-aabbccddeeff]");
    }

    @Test
    void textTypes() {
        assertThat(read("required binary c (JSON);", "{}")).isEqualTo("VARCHAR [{}]");
        assertThat(read("required binary c (ENUM);", "red")).isEqualTo("VARCHAR [red]");
        assertThat(read("required binary c;", "red")).startsWith("VARBINARY ");
        try (Scan scan = new Scan(file("required binary c;", "red"), new ReadOptions(true, false), 10)) {
            assertThat(scan.values(0)).containsExactly("red");
        }
    }

    @Test
    void nanosecondsAreDroppedOnlyOnRequest() {
        Path file = file("required int64 c (TIMESTAMP(NANOS,false));", 1000L, -1L);
        Scan.assertFails(file, SqlState.DATETIME_OVERFLOW, "column \"c\", row 2", "999 ns", "truncate_times");
        try (Scan scan = new Scan(file, new ReadOptions(false, true), 10)) {
            assertThat(scan.values(0)).hasToString("[1970-01-01T00:00:00.000001, 1969-12-31T23:59:59.999999]");
        }
        Scan.assertFails(file("required int96 c;", (Object) int96(1, 2_440_588)), SqlState.DATETIME_OVERFLOW, "1 ns");
    }

    @Test
    void valueThatDoesNotFitNamesItsRow() {
        SqlState number = SqlState.NUMERIC_OUT_OF_RANGE;
        SqlState time = SqlState.DATETIME_OVERFLOW;
        Scan.assertFails(file("optional int32 c (INT_8);", 1, null, 128, -500), number, "row 3", "128");
        Scan.assertFails(file("required int64 c (DECIMAL(3,1));", 1000L), number, "row 1", "DECIMAL(3,1)");
        Scan.assertFails(
                file("required binary c (DECIMAL(38,0));", hex("00"), hex("01" + "00".repeat(16))), number, "row 2");
        Scan.assertFails(file("required int32 c (DATE);", 0, Integer.MAX_VALUE), time, "row 2");
        Scan.assertFails(file("required int64 c (TIMESTAMP(MILLIS,false));", 1L << 61), time, "row 1");
        Scan.assertFails(file("required int32 c (TIME(MILLIS,false));", -1), time, "row 1");
        Scan.assertFails(
                file("required binary c (STRING);", "é", hex("c3"), hex("a9")), SqlState.INVALID_ENCODING, "row 2");
        Scan.assertFails(
                file("repeated int32 c (INT_8);", List.of(1), List.of(), List.of(2, 300)), number, "row 3", "300");
    }

    @Test
    void valueThatDoesNotFitIsNoErrorUnlessItIsRead() {
        Object[] days =
                IntStream.range(0, 100).mapToObj(i -> i % 2 * Integer.MAX_VALUE).toArray();
        try (Scan scan = new Scan(file("required int32 c (DATE);", days))) {
            scan.forEachBatch(
                    List.of(0), batch -> assertThat(batch.column(0).value(2)).isEqualTo(LocalDate.EPOCH));
        }
    }

    @Test
    void unsupportedTypeIsRefusedOnlyWhenItIsNeeded() {
        Path file = JavaFile.write(
                folder.resolve("f.parquet"),
                "required binary huge (DECIMAL(50,0)); required int32 id;",
                JavaFile.properties().build(),
                CompressionCodecName.UNCOMPRESSED,
                List.of(List.of(JavaFile.row(hex("01"), 7))));
        Scan.assertFails(file, SqlState.FEATURE_NOT_SUPPORTED, "column \"huge\"", "DECIMAL(50,0)");
        try (Scan scan = new Scan(file)) {
            assertThat(scan.values(1)).containsExactly(7);
        }
    }

    @Test
    void oldListLayouts() {
        List<?> twoNumbers = List.of(List.of(1, 2));
        List<?> twoGroups = List.of(List.of(List.of(1), List.of(2)));
        assertThat(read("repeated int32 c;", List.of(1, 2), List.of())).isEqualTo("INTEGER ARRAY [[1, 2], []]");
        assertThat(read("optional group c (LIST) { repeated int32 element; }", twoNumbers, null))
                .isEqualTo("INTEGER ARRAY [[1, 2], null]");
        assertThat(read("optional group c (LIST) { repeated group bag { optional int32 x; } }", (Object) twoGroups))
                .isEqualTo("INTEGER ARRAY [[1, 2]]");
        for (String name : List.of("array", "c_tuple")) {
            assertThat(read("optional group c (LIST) { repeated group " + name + " { required int32 x; } }", (Object)
                            twoGroups))
                    .isEqualTo("ROW(x INTEGER) ARRAY [[{x=1}, {x=2}]]");
        }
        assertThat(read("required group c (LIST) { repeated group e { required int32 x; required int32 X; } }", (Object)
                        List.of(twoNumbers)))
                .isEqualTo("ROW(x INTEGER, X_1 INTEGER) ARRAY [[{x=1, X_1=2}]]");
        assertThat(read("optional group c (LIST) { repeated group array (LIST) { repeated int32 array; } }", (Object)
                        List.of(List.of(twoNumbers))))
                .isEqualTo("INTEGER ARRAY ARRAY [[[1, 2]]]");
    }

    @Test
    void oldMapLayouts() {
        String map = "optional group c (MAP_KEY_VALUE) { repeated group map { optional int32 k; optional int32 v; } }";
        List<?> entry = List.of(1, 2);
        assertThat(read(map, List.of(List.of(entry)), null)).endsWith(" [{1=2}, null]");
        Scan.assertFails(file(map, (Object) List.of(List.of(entry, entry))), SqlState.INVALID_PARAMETER_VALUE, "twice");
        Scan.assertFails(
                file(map, (Object) List.of(List.of(JavaFile.row(null, 2)))), SqlState.NULL_VALUE_NOT_ALLOWED, "key");
    }
}

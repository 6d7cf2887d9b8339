package dev.tufa.adapter.arrow;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Lists;
import dev.tufa.exec.type.Binary;
import dev.tufa.exec.type.Field;
import dev.tufa.exec.type.Interval;
import dev.tufa.exec.type.Schema;
import dev.tufa.exec.type.Type;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.channels.SeekableByteChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.RootAllocator;
import org.apache.arrow.vector.FieldVector;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.complex.MapVector;
import org.apache.arrow.vector.ipc.ArrowFileReader;
import org.apache.arrow.vector.ipc.ArrowReader;
import org.apache.arrow.vector.ipc.ArrowStreamReader;
import org.apache.arrow.vector.util.ByteArrayReadableSeekableByteChannel;
import org.apache.arrow.vector.util.ValueVectorUtility;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Arrow Java reads what we write. Only its side of these tests needs {@code --add-opens}. */
class IpcWriterTest {
    /** A type, a value, and how Arrow Java names the one and prints the other. */
    private record Sample(Type type, Object value, String arrowType, String arrowValue) {}

    private static final Type POINT = Type.struct(List.of(new Field("x", Type.INTEGER), new Field("y", Type.VARCHAR)));

    private static final List<Sample> SAMPLES = List.of(
            new Sample(Type.BOOLEAN, true, "Bool", "true"),
            new Sample(Type.TINYINT, (byte) -128, "Int(8, true)", "-128"),
            new Sample(Type.SMALLINT, (short) 300, "Int(16, true)", "300"),
            new Sample(Type.INTEGER, -70_000, "Int(32, true)", "-70000"),
            new Sample(Type.BIGINT, Long.MIN_VALUE, "Int(64, true)", "-9223372036854775808"),
            new Sample(Type.REAL, 0.1f, "FloatingPoint(SINGLE)", "0.1"),
            new Sample(Type.DOUBLE, Double.NaN, "FloatingPoint(DOUBLE)", "NaN"),
            new Sample(Type.decimal(9, 2), new BigDecimal("-19.99"), "Decimal(9, 2, 128)", "-19.99"),
            new Sample(Type.decimal(38, 0), new BigDecimal("9".repeat(37)), "Decimal(38, 0, 128)", "9".repeat(37)),
            new Sample(Type.VARCHAR, "Zürich", "Utf8", "Zürich"),
            new Sample(Type.VARBINARY, Binary.copyOf(new byte[] {0, -1}, 0, 2), "Binary", "[0, -1]"),
            new Sample(
                    Type.UUID,
                    new java.util.UUID(1, 2),
                    "FixedSizeBinary(16)",
                    "[0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 2]"),
            new Sample(Type.DATE, LocalDate.of(1969, 12, 30), "Date(DAY)", "-2"),
            new Sample(Type.TIME, LocalTime.of(0, 0, 1, 1000), "Time(MICROSECOND, 64)", "1000001"),
            new Sample(
                    Type.TIMESTAMP,
                    LocalDateTime.of(2024, 2, 29, 12, 30),
                    "Timestamp(MICROSECOND, null)",
                    "2024-02-29T12:30"),
            new Sample(Type.TIMESTAMP_TZ, Instant.ofEpochSecond(5), "Timestamp(MICROSECOND, UTC)", "5000000"),
            new Sample(Type.INTERVAL, new Interval(14, -3, 1_500_000), "Interval(MONTH_DAY_NANO)", "P14M-3D PT1.5S"),
            new Sample(Type.list(Type.INTEGER), Arrays.asList(1, null, 3), "List", "[1,null,3]"),
            new Sample(Type.list(POINT), List.of(Map.of("x", 1, "y", "a")), "List", "[{\"x\":1,\"y\":\"a\"}]"),
            new Sample(
                    Type.map(Type.VARCHAR, Type.BIGINT),
                    Map.of("k", 7L),
                    "Map(false)",
                    "[{\"key\":\"k\",\"value\":7}]"),
            new Sample(POINT, Map.of("x", 2, "y", ""), "Struct", "{\"x\":2,\"y\":\"\"}"));

    static final Schema SCHEMA = new Schema(IntStream.range(0, SAMPLES.size())
            .mapToObj(column -> new Field("c" + column, SAMPLES.get(column).type()))
            .toList());

    static final List<Object> VALUES = SAMPLES.stream().map(Sample::value).toList();
    static final List<Object> NULLS = Collections.nCopies(SAMPLES.size(), null);

    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void arrowJavaReadsEveryType(boolean isStream) throws IOException {
        byte[] bytes = IpcFiles.write(SCHEMA, List.of(List.of(NULLS, VALUES), List.of(VALUES)), Codec.NONE, isStream);
        try (BufferAllocator allocator = new RootAllocator();
                SeekableByteChannel in = new ByteArrayReadableSeekableByteChannel(bytes);
                ArrowReader reader =
                        isStream ? new ArrowStreamReader(in, allocator) : new ArrowFileReader(in, allocator)) {
            VectorSchemaRoot root = reader.getVectorSchemaRoot();
            assertThat(root.getSchema().getFields())
                    .map(field -> field.getType().toString())
                    .isEqualTo(Lists.transform(SAMPLES, Sample::arrowType));
            List<List<String>> rows = new ArrayList<>();
            while (reader.loadNextBatch()) {
                // Arrow Java's validator takes a map for a list, and refuses its type.
                root.getFieldVectors().stream()
                        .filter(column -> !(column instanceof MapVector))
                        .forEach(ValueVectorUtility::validateFull);
                for (int row = 0; row < root.getRowCount(); row++) {
                    rows.add(print(root.getFieldVectors(), row));
                }
            }
            List<String> values = Lists.transform(SAMPLES, Sample::arrowValue);
            assertThat(rows).containsExactly(Collections.nCopies(SAMPLES.size(), "null"), values, values);
        }
    }

    private static List<String> print(List<FieldVector> columns, int row) {
        return columns.stream()
                .map(column -> column.getObject(row))
                .map(value -> value instanceof byte[] bytes ? Arrays.toString(bytes) : String.valueOf(value))
                .toList();
    }

    @ParameterizedTest
    @EnumSource(Codec.class)
    void everyTypeComesBack(Codec codec) throws IOException {
        List<List<Object>> rows = IntStream.range(0, 200)
                .mapToObj(row -> row % 7 == 2 ? NULLS : VALUES)
                .toList();
        List<List<List<Object>>> batches = List.of(rows.subList(0, 1), rows.subList(1, 3), rows.subList(3, 200));
        for (boolean isStream : List.of(false, true)) {
            Path file = Files.write(folder.resolve("all"), IpcFiles.write(SCHEMA, batches, codec, isStream));
            assertThat(IpcFiles.open(file, false).schema()).isEqualTo(SCHEMA);
            assertThat(IpcFiles.read(file)).isEqualTo(rows);
        }
    }
}

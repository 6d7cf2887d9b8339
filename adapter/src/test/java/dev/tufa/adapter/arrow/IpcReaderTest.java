package dev.tufa.adapter.arrow;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tufa.exec.pipeline.Tuning;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.channels.Channels;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.RootAllocator;
import org.apache.arrow.vector.BigIntVector;
import org.apache.arrow.vector.DateMilliVector;
import org.apache.arrow.vector.Decimal256Vector;
import org.apache.arrow.vector.FieldVector;
import org.apache.arrow.vector.Float2Vector;
import org.apache.arrow.vector.IntVector;
import org.apache.arrow.vector.TimeSecVector;
import org.apache.arrow.vector.TimeStampNanoVector;
import org.apache.arrow.vector.UInt1Vector;
import org.apache.arrow.vector.UInt8Vector;
import org.apache.arrow.vector.VarCharVector;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.VectorUnloader;
import org.apache.arrow.vector.ViewVarCharVector;
import org.apache.arrow.vector.complex.ListViewVector;
import org.apache.arrow.vector.complex.RunEndEncodedVector;
import org.apache.arrow.vector.complex.StructVector;
import org.apache.arrow.vector.ipc.ArrowFileWriter;
import org.apache.arrow.vector.ipc.WriteChannel;
import org.apache.arrow.vector.ipc.message.ArrowDictionaryBatch;
import org.apache.arrow.vector.ipc.message.ArrowRecordBatch;
import org.apache.arrow.vector.ipc.message.MessageSerializer;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.DictionaryEncoding;
import org.apache.arrow.vector.types.pojo.Field;
import org.apache.arrow.vector.types.pojo.FieldType;
import org.apache.arrow.vector.types.pojo.Schema;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** We read what Arrow Java writes, in the layouts that we never write ourselves. */
class IpcReaderTest {
    private static final ArrowType.Int INT = new ArrowType.Int(32, true);
    private static final String LONG_TEXT = "more than twelve bytes, é";

    @TempDir
    Path folder;

    /** Returns a file of views, runs, and other layouts of three rows each. */
    static byte[] layouts() throws IOException {
        try (BufferAllocator allocator = new RootAllocator()) {
            ViewVarCharVector views = new ViewVarCharVector("views", allocator);
            views.allocateNew(3);
            views.setSafe(0, LONG_TEXT.getBytes(StandardCharsets.UTF_8));
            views.setSafe(2, "short".getBytes(StandardCharsets.UTF_8));
            UInt1Vector small = new UInt1Vector("small", allocator);
            small.setSafe(0, 255);
            UInt8Vector large = new UInt8Vector("large", allocator);
            large.setSafe(0, -1);
            large.setSafe(2, 1);
            Float2Vector half = new Float2Vector("half", allocator);
            half.setSafe(0, (short) 0xC100);
            half.setSafe(1, (short) 0x0001);
            half.setSafe(2, (short) 0x7C00);
            Decimal256Vector wide = new Decimal256Vector("wide", allocator, 38, 2);
            wide.setSafe(1, new BigDecimal("-123456789012345678901234567890.12"));
            return write(3, views, small, large, half, wide, runs(allocator), listViews(allocator));
        }
    }

    private static FieldVector runs(BufferAllocator allocator) {
        List<Field> parts = List.of(Field.notNullable("run_ends", INT), Field.nullable("values", INT));
        RunEndEncodedVector runs = new RunEndEncodedVector(
                new Field("runs", FieldType.nullable(ArrowType.RunEndEncoded.INSTANCE), parts), allocator, null);
        runs.initializeChildrenFromFields(parts);
        fill((IntVector) runs.getRunEndsVector(), 2, 3);
        fill((IntVector) runs.getValuesVector(), 7, 8);
        return runs;
    }

    private static FieldVector listViews(BufferAllocator allocator) {
        ListViewVector lists = ListViewVector.empty("lists", allocator);
        lists.initializeChildrenFromFields(List.of(Field.nullable("item", INT)));
        lists.allocateNew();
        fill((IntVector) lists.getDataVector(), 1, 2, 3);
        int[][] ranges = {{1, 2}, {0, 2}, {3, 0}};
        for (int row = 0; row < ranges.length; row++) {
            lists.setOffset(row, ranges[row][0]);
            lists.setSize(row, ranges[row][1]);
            lists.setValidity(row, 1);
        }
        return lists;
    }

    /** Returns a stream whose dictionary repeats an entry, gains a delta with a NULL, and is then replaced. */
    static byte[] dictionaries() throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (BufferAllocator allocator = new RootAllocator();
                WriteChannel out = new WriteChannel(Channels.newChannel(bytes))) {
            FieldType coded = new FieldType(true, ArrowType.Utf8.INSTANCE, new DictionaryEncoding(5, false, INT));
            MessageSerializer.serialize(out, new Schema(List.of(new Field("coded", coded, null))));
            writeDictionary(out, allocator, false, "a", "b", "a");
            writeIndexes(out, allocator, 2, 1, 0);
            writeDictionary(out, allocator, true, null, "c");
            writeIndexes(out, allocator, 4, 3, 1);
            writeDictionary(out, allocator, false, "z");
            writeIndexes(out, allocator, 0);
        }
        return bytes.toByteArray();
    }

    private static void writeDictionary(WriteChannel out, BufferAllocator allocator, boolean isDelta, String... entries)
            throws IOException {
        VarCharVector values = new VarCharVector("values", allocator);
        for (int i = 0; i < entries.length; i++) {
            if (entries[i] != null) {
                values.setSafe(i, entries[i].getBytes(StandardCharsets.UTF_8));
            }
        }
        values.setValueCount(entries.length);
        try (VectorSchemaRoot root = VectorSchemaRoot.of(values);
                ArrowDictionaryBatch batch =
                        new ArrowDictionaryBatch(5, new VectorUnloader(root).getRecordBatch(), isDelta)) {
            MessageSerializer.serialize(out, batch);
        }
    }

    private static void writeIndexes(WriteChannel out, BufferAllocator allocator, int... indexes) throws IOException {
        try (VectorSchemaRoot root = VectorSchemaRoot.of(fill(new IntVector("coded", allocator), indexes));
                ArrowRecordBatch batch = new VectorUnloader(root).getRecordBatch()) {
            MessageSerializer.serialize(out, batch);
        }
    }

    private static IntVector fill(IntVector vector, int... values) {
        for (int i = 0; i < values.length; i++) {
            vector.setSafe(i, values[i]);
        }
        vector.setValueCount(values.length);
        return vector;
    }

    /** Writes a file of one batch, and closes the columns. */
    private static byte[] write(int rows, FieldVector... columns) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (VectorSchemaRoot root = VectorSchemaRoot.of(columns);
                ArrowFileWriter writer = new ArrowFileWriter(root, null, Channels.newChannel(bytes))) {
            root.setRowCount(rows);
            writer.writeBatch();
        }
        return bytes.toByteArray();
    }

    private Path file(byte[] bytes) throws IOException {
        return Files.write(folder.resolve("data.arrow"), bytes);
    }

    @Test
    void readsViewsRunsAndUnusualNumbers() throws IOException {
        assertThat(IpcFiles.read(file(layouts())))
                .containsExactly(
                        Arrays.asList(
                                LONG_TEXT,
                                (short) 255,
                                new BigDecimal("18446744073709551615"),
                                -2.5f,
                                null,
                                7,
                                List.of(2, 3)),
                        Arrays.asList(
                                null,
                                null,
                                null,
                                0x1p-24f,
                                new BigDecimal("-123456789012345678901234567890.12"),
                                7,
                                List.of(1, 2)),
                        Arrays.asList("short", null, BigDecimal.ONE, Float.POSITIVE_INFINITY, null, 8, List.of()));
    }

    @Test
    void eachBatchReadsTheDictionaryInForce() throws IOException {
        assertThat(IpcFiles.read(file(dictionaries())))
                .map(row -> row.get(0))
                .containsExactly("a", "b", "a", "c", null, "b", "z");
    }

    @Test
    void timesAreCutOnlyOnRequest() throws IOException {
        try (BufferAllocator allocator = new RootAllocator()) {
            TimeStampNanoVector times = new TimeStampNanoVector("seen", allocator);
            times.setSafe(0, 1000);
            times.setSafe(1, -1);
            DateMilliVector dates = new DateMilliVector("day", allocator);
            dates.setSafe(0, 86_400_001);
            Path file = file(write(2, times, dates));
            assertThatThrownBy(() -> IpcFiles.read(file))
                    .hasMessageContainingAll(
                            "data.arrow", "row 2, column \"seen\"", "-1 nanoseconds", "truncate_times");
            assertThatThrownBy(() -> IpcFiles.read(IpcFiles.open(file, false), List.of(1), IpcFiles.TINY, true))
                    .hasMessageContainingAll("row 1, column \"day\"", "has a time of day");
            assertThat(IpcFiles.read(IpcFiles.open(file, true), List.of(0, 1), IpcFiles.TINY, true))
                    .containsExactly(List.of(1L, 1L), Arrays.asList(-1L, null));
        }
    }

    @Test
    void whatLiesUnderANullIsNotChecked() throws IOException {
        try (BufferAllocator allocator = new RootAllocator()) {
            StructVector struct = StructVector.empty("s", allocator);
            TimeSecVector times = struct.addOrGet(
                    "t",
                    FieldType.nullable(new ArrowType.Time(org.apache.arrow.vector.types.TimeUnit.SECOND, 32)),
                    TimeSecVector.class);
            struct.allocateNew();
            times.setSafe(0, -5);
            times.setSafe(1, 60);
            struct.setIndexDefined(1);
            assertThat(IpcFiles.read(file(write(2, struct))))
                    .map(row -> row.get(0))
                    .containsExactly(null, Map.of("t", LocalTime.of(0, 1)));
        }
    }

    @Test
    void aTypeWithoutCounterpartIsRefusedOnlyIfItIsRead() throws IOException {
        try (BufferAllocator allocator = new RootAllocator()) {
            BigIntVector ids = new BigIntVector("id", allocator);
            ids.setSafe(0, 4);
            Path file = file(write(1, new Decimal256Vector("huge", allocator, 76, 38), ids));
            assertThatThrownBy(() -> IpcFiles.read(file))
                    .hasMessageContainingAll("data.arrow", "\"huge\"", "decimal256(76, 38) is not supported");
            assertThat(IpcFiles.read(IpcFiles.open(file, false), List.of(1), IpcFiles.TINY, false))
                    .containsExactly(List.of(4L));
        }
    }

    @Test
    void largeValuesMakeShortBatches() throws IOException {
        try (BufferAllocator allocator = new RootAllocator()) {
            List<Field> parts =
                    List.of(Field.notNullable("run_ends", INT), Field.nullable("values", ArrowType.Utf8.INSTANCE));
            RunEndEncodedVector runs = new RunEndEncodedVector(
                    new Field("runs", FieldType.nullable(ArrowType.RunEndEncoded.INSTANCE), parts), allocator, null);
            runs.initializeChildrenFromFields(parts);
            fill((IntVector) runs.getRunEndsVector(), 100);
            ((VarCharVector) runs.getValuesVector()).setSafe(0, new byte[1 << 20]);
            runs.getValuesVector().setValueCount(1);
            List<Integer> counts = new ArrayList<>();
            IpcTable table = IpcFiles.open(file(write(100, runs)), false);
            IpcFiles.scan(table, List.of(0), Tuning.DEFAULT, batch -> counts.add(batch.rowCount()));
            assertThat(counts).allMatch(count -> count <= 4);
            assertThat(counts.stream().mapToInt(count -> count).sum()).isEqualTo(100);
        }
    }
}

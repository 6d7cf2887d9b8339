package dev.tufa.adapter.parquet;

import io.airlift.compress.Compressor;
import io.airlift.compress.lz4.Lz4Compressor;
import io.airlift.compress.snappy.SnappyCompressor;
import io.airlift.compress.zstd.ZstdCompressor;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import org.apache.parquet.bytes.BytesInput;
import org.apache.parquet.column.ColumnWriteStore;
import org.apache.parquet.column.ParquetProperties;
import org.apache.parquet.compression.CompressionCodecFactory;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.Util;
import org.apache.parquet.hadoop.ColumnChunkPageWriteStore;
import org.apache.parquet.hadoop.ParquetFileWriter;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.apache.parquet.io.ColumnIOFactory;
import org.apache.parquet.io.LocalOutputFile;
import org.apache.parquet.io.api.Binary;
import org.apache.parquet.io.api.RecordConsumer;
import org.apache.parquet.schema.GroupType;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.MessageTypeParser;

/** Writes files with parquet-java. A group is a list of its fields, and a repeated field a list of its values. */
final class JavaFile {
    private JavaFile() {}

    static ParquetProperties.Builder properties() {
        return ParquetProperties.builder().withPageWriteChecksumEnabled(false);
    }

    static List<Object> row(Object... fields) {
        return Arrays.asList(fields);
    }

    /** Writes one row group of one column. */
    static Path column(Path path, String field, Object... values) {
        return write(
                path,
                field,
                properties().build(),
                CompressionCodecName.UNCOMPRESSED,
                List.of(Arrays.stream(values).map(Collections::singletonList).toList()));
    }

    static Path write(
            Path path,
            String fields,
            ParquetProperties properties,
            CompressionCodecName codec,
            List<? extends List<? extends List<?>>> rowGroups) {
        MessageType schema = MessageTypeParser.parseMessageType("message m {" + fields + "}");
        try (ParquetFileWriter file = new ParquetFileWriter(
                new LocalOutputFile(path), schema, ParquetFileWriter.Mode.OVERWRITE, 0, 0, null, properties)) {
            file.start();
            for (List<? extends List<?>> rows : rowGroups) {
                ColumnChunkPageWriteStore pages = new ColumnChunkPageWriteStore(
                        new Compression(codec),
                        schema,
                        properties.getAllocator(),
                        64,
                        properties.getPageWriteChecksumEnabled());
                ColumnWriteStore columns = properties.newColumnWriteStore(schema, pages);
                RecordConsumer records =
                        new ColumnIOFactory().getColumnIO(schema).getRecordWriter(columns);
                for (List<?> row : rows) {
                    records.startMessage();
                    writeFields(records, schema, row);
                    records.endMessage();
                }
                records.flush();
                file.startBlock(rows.size());
                columns.flush();
                pages.flushToFileWriter(file);
                file.endBlock();
            }
            file.end(Map.of());
            return path;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static void writeFields(RecordConsumer out, GroupType group, List<?> values) {
        for (int i = 0; i < values.size(); i++) {
            org.apache.parquet.schema.Type field = group.getType(i);
            Object value = values.get(i);
            List<?> all = field.isRepetition(org.apache.parquet.schema.Type.Repetition.REPEATED)
                    ? (List<?>) value
                    : Stream.ofNullable(value).toList();
            if (!all.isEmpty()) {
                out.startField(field.getName(), i);
                all.forEach(one -> writeValue(out, field, one));
                out.endField(field.getName(), i);
            }
        }
    }

    private static void writeValue(RecordConsumer out, org.apache.parquet.schema.Type field, Object value) {
        if (value instanceof List<?> fields) {
            out.startGroup();
            writeFields(out, field.asGroupType(), fields);
            out.endGroup();
            return;
        }
        switch (field.asPrimitiveType().getPrimitiveTypeName()) {
            case BOOLEAN -> out.addBoolean((Boolean) value);
            case INT32 -> out.addInteger((Integer) value);
            case INT64 -> out.addLong((Long) value);
            case FLOAT -> out.addFloat((Float) value);
            case DOUBLE -> out.addDouble((Double) value);
            case BINARY, FIXED_LEN_BYTE_ARRAY, INT96 ->
                out.addBinary(Binary.fromConstantByteArray(
                        value instanceof String text ? text.getBytes(StandardCharsets.UTF_8) : (byte[]) value));
        }
    }

    /** Changes a file's footer in place. */
    static void editFooter(Path path, Consumer<FileMetaData> edit) {
        try {
            byte[] bytes = Files.readAllBytes(path);
            int length = ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN).getInt(bytes.length - 8);
            int start = bytes.length - 8 - length;
            FileMetaData footer = Util.readFileMetaData(new ByteArrayInputStream(bytes, start, length));
            edit.accept(footer);
            ByteArrayOutputStream thrift = new ByteArrayOutputStream();
            Util.writeFileMetaData(footer, thrift);
            finish(path, Arrays.copyOf(bytes, start), thrift.toByteArray());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static Path finish(Path path, byte[] data, byte[] footer) throws IOException {
        return Files.write(
                path,
                ByteBuffer.allocate(data.length + footer.length + 8)
                        .order(ByteOrder.LITTLE_ENDIAN)
                        .put(data)
                        .put(footer)
                        .putInt(footer.length)
                        .put(ParquetFileWriter.MAGIC)
                        .array());
    }

    private record Compression(CompressionCodecName codec) implements CompressionCodecFactory.BytesInputCompressor {
        @Override
        public BytesInput compress(BytesInput input) throws IOException {
            ByteArrayOutputStream out = new ByteArrayOutputStream();
            try (OutputStream stream = codec == CompressionCodecName.GZIP ? new GZIPOutputStream(out) : out) {
                input.writeAllTo(stream);
            }
            byte[] bytes = out.toByteArray();
            Compressor compressor = switch (codec) {
                case SNAPPY -> new SnappyCompressor();
                case ZSTD -> new ZstdCompressor();
                case LZ4, LZ4_RAW -> new Lz4Compressor();
                default -> null;
            };
            if (compressor == null) {
                return BytesInput.from(bytes);
            }
            byte[] block = new byte[compressor.maxCompressedLength(bytes.length)];
            int length = compressor.compress(bytes, 0, bytes.length, block, 0, block.length);
            byte[] frame =
                    ByteBuffer.allocate(8).putInt(bytes.length).putInt(length).array();
            return BytesInput.concat(
                    BytesInput.from(frame, 0, codec == CompressionCodecName.LZ4 ? frame.length : 0),
                    BytesInput.from(block, 0, length));
        }

        @Override
        public CompressionCodecName getCodecName() {
            return codec;
        }

        @Override
        public void release() {}
    }
}

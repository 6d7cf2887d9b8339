package dev.tufa.adapter.arrow;

import com.google.common.collect.Lists;
import com.google.flatbuffers.FlatBufferBuilder;
import dev.tufa.exec.column.ByteCells;
import dev.tufa.exec.type.Field;
import dev.tufa.exec.type.Kind;
import dev.tufa.exec.type.Schema;
import dev.tufa.exec.type.Type;
import java.nio.ByteBuffer;
import java.util.List;
import org.apache.arrow.flatbuf.Block;
import org.apache.arrow.flatbuf.BodyCompression;
import org.apache.arrow.flatbuf.BodyCompressionMethod;
import org.apache.arrow.flatbuf.Buffer;
import org.apache.arrow.flatbuf.Date;
import org.apache.arrow.flatbuf.DateUnit;
import org.apache.arrow.flatbuf.Decimal;
import org.apache.arrow.flatbuf.Endianness;
import org.apache.arrow.flatbuf.FieldNode;
import org.apache.arrow.flatbuf.FixedSizeBinary;
import org.apache.arrow.flatbuf.FloatingPoint;
import org.apache.arrow.flatbuf.Footer;
import org.apache.arrow.flatbuf.Int;
import org.apache.arrow.flatbuf.Interval;
import org.apache.arrow.flatbuf.IntervalUnit;
import org.apache.arrow.flatbuf.KeyValue;
import org.apache.arrow.flatbuf.Message;
import org.apache.arrow.flatbuf.MessageHeader;
import org.apache.arrow.flatbuf.MetadataVersion;
import org.apache.arrow.flatbuf.Precision;
import org.apache.arrow.flatbuf.RecordBatch;
import org.apache.arrow.flatbuf.Time;
import org.apache.arrow.flatbuf.TimeUnit;
import org.apache.arrow.flatbuf.Timestamp;

/** Builds the flatbuffers that describe what {@link ArrowEncoder} writes. */
final class IpcMetadata {
    static final String EXTENSION_KEY = "ARROW:extension:name";
    static final String UUID_EXTENSION = "arrow.uuid";

    /** Where a message lies in a file. Its metadata includes the marker, the length and the padding. */
    record Extent(long offset, int metadataBytes, long bodyBytes) {}

    /** An Arrow type: its number, and the offset of its details. */
    private record Details(byte kind, int offset) {}

    private final FlatBufferBuilder out = new FlatBufferBuilder();

    private IpcMetadata() {}

    static ByteBuffer schemaMessage(Schema schema) {
        IpcMetadata metadata = new IpcMetadata();
        return metadata.message(MessageHeader.Schema, metadata.schema(schema), 0);
    }

    /** Describes a batch whose body holds buffers of the given lengths, each padded. */
    static ByteBuffer batchMessage(ArrowBatch batch, List<Integer> lengths, Codec codec) {
        IpcMetadata metadata = new IpcMetadata();
        long bodyBytes = lengths.stream().mapToLong(IpcMetadata::padded).sum();
        return metadata.message(MessageHeader.RecordBatch, metadata.batch(batch, lengths, bodyBytes, codec), bodyBytes);
    }

    static ByteBuffer footer(Schema schema, List<Extent> batches) {
        IpcMetadata metadata = new IpcMetadata();
        FlatBufferBuilder out = metadata.out;
        int fields = metadata.schema(schema);
        Footer.startDictionariesVector(out, 0);
        int dictionaries = out.endVector();
        Footer.startRecordBatchesVector(out, batches.size());
        for (Extent batch : Lists.reverse(batches)) {
            Block.createBlock(out, batch.offset(), batch.metadataBytes(), batch.bodyBytes());
        }
        int blocks = out.endVector();
        out.finish(Footer.createFooter(out, MetadataVersion.V5, fields, dictionaries, blocks, 0));
        return out.dataBuffer().slice();
    }

    static int padded(int length) {
        return (length + 7) & ~7;
    }

    private ByteBuffer message(byte kind, int header, long bodyBytes) {
        out.finish(Message.createMessage(out, MetadataVersion.V5, kind, header, bodyBytes, 0));
        return out.dataBuffer().slice();
    }

    private int batch(ArrowBatch batch, List<Integer> lengths, long bodyBytes, Codec codec) {
        RecordBatch.startNodesVector(out, batch.nodes().size());
        for (ArrowBatch.Node node : Lists.reverse(batch.nodes())) {
            FieldNode.createFieldNode(out, node.length(), node.nullCount());
        }
        int nodes = out.endVector();
        RecordBatch.startBuffersVector(out, lengths.size());
        long offset = bodyBytes;
        for (int length : Lists.reverse(lengths)) {
            offset -= padded(length);
            Buffer.createBuffer(out, offset, length);
        }
        int buffers = out.endVector();
        int compression = codec == Codec.NONE
                ? 0
                : BodyCompression.createBodyCompression(out, codec.number(), BodyCompressionMethod.BUFFER);
        return RecordBatch.createRecordBatch(out, batch.rowCount(), nodes, buffers, compression, 0);
    }

    private int schema(Schema schema) {
        return org.apache.arrow.flatbuf.Schema.createSchema(out, Endianness.Little, fields(schema.fields()), 0, 0);
    }

    private int fields(List<Field> fields) {
        return out.createVectorOfTables(fields.stream().mapToInt(this::field).toArray());
    }

    private int field(Field field) {
        Type type = field.type();
        int children = fields(
                switch (type.kind()) {
                    case MAP -> List.of(new Field("entries", type.element().notNull()));
                    case LIST -> List.of(new Field("item", type.child(0)));
                    default -> type.children();
                });
        int name = out.createString(field.name());
        Details details = details(type);
        int metadata = type.kind() != Kind.UUID
                ? 0
                : out.createVectorOfTables(
                        new int[] {entry(EXTENSION_KEY, UUID_EXTENSION), entry("ARROW:extension:metadata", "")});
        return org.apache.arrow.flatbuf.Field.createField(
                out, name, type.nullable(), details.kind(), details.offset(), 0, children, metadata);
    }

    private int entry(String key, String value) {
        return KeyValue.createKeyValue(out, out.createString(key), out.createString(value));
    }

    private Details details(Type type) {
        return switch (type.kind()) {
            case BOOLEAN -> plain(org.apache.arrow.flatbuf.Type.Bool);
            case TINYINT -> integer(8);
            case SMALLINT -> integer(16);
            case INTEGER -> integer(32);
            case BIGINT -> integer(64);
            case REAL -> floating(Precision.SINGLE);
            case DOUBLE -> floating(Precision.DOUBLE);
            case DECIMAL ->
                new Details(
                        org.apache.arrow.flatbuf.Type.Decimal,
                        Decimal.createDecimal(out, type.precision(), type.scale(), 128));
            case VARCHAR -> plain(org.apache.arrow.flatbuf.Type.Utf8);
            case VARBINARY -> plain(org.apache.arrow.flatbuf.Type.Binary);
            case UUID ->
                new Details(
                        org.apache.arrow.flatbuf.Type.FixedSizeBinary,
                        FixedSizeBinary.createFixedSizeBinary(out, ByteCells.UUID_BYTES));
            case DATE -> new Details(org.apache.arrow.flatbuf.Type.Date, Date.createDate(out, DateUnit.DAY));
            case TIME ->
                new Details(org.apache.arrow.flatbuf.Type.Time, Time.createTime(out, TimeUnit.MICROSECOND, 64));
            case TIMESTAMP -> timestamp(0);
            case TIMESTAMP_TZ -> timestamp(out.createString("UTC"));
            case INTERVAL ->
                new Details(
                        org.apache.arrow.flatbuf.Type.Interval,
                        Interval.createInterval(out, IntervalUnit.MONTH_DAY_NANO));
            case LIST -> plain(org.apache.arrow.flatbuf.Type.List);
            case MAP -> plain(org.apache.arrow.flatbuf.Type.Map);
            case STRUCT -> plain(org.apache.arrow.flatbuf.Type.Struct_);
        };
    }

    private Details plain(byte kind) {
        out.startTable(0);
        return new Details(kind, out.endTable());
    }

    private Details integer(int bits) {
        return new Details(org.apache.arrow.flatbuf.Type.Int, Int.createInt(out, bits, true));
    }

    private Details floating(short precision) {
        return new Details(
                org.apache.arrow.flatbuf.Type.FloatingPoint, FloatingPoint.createFloatingPoint(out, precision));
    }

    private Details timestamp(int zone) {
        return new Details(
                org.apache.arrow.flatbuf.Type.Timestamp, Timestamp.createTimestamp(out, TimeUnit.MICROSECOND, zone));
    }
}

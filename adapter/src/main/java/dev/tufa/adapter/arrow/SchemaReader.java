package dev.tufa.adapter.arrow;

import dev.tufa.adapter.file.Damage;
import dev.tufa.exec.column.ByteCells;
import dev.tufa.exec.error.TufaException;
import dev.tufa.exec.type.Type;
import dev.tufa.exec.value.Dates;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.apache.arrow.flatbuf.Date;
import org.apache.arrow.flatbuf.DateUnit;
import org.apache.arrow.flatbuf.Decimal;
import org.apache.arrow.flatbuf.DictionaryEncoding;
import org.apache.arrow.flatbuf.Duration;
import org.apache.arrow.flatbuf.Endianness;
import org.apache.arrow.flatbuf.FixedSizeBinary;
import org.apache.arrow.flatbuf.FixedSizeList;
import org.apache.arrow.flatbuf.FloatingPoint;
import org.apache.arrow.flatbuf.Int;
import org.apache.arrow.flatbuf.Interval;
import org.apache.arrow.flatbuf.IntervalUnit;
import org.apache.arrow.flatbuf.KeyValue;
import org.apache.arrow.flatbuf.Message;
import org.apache.arrow.flatbuf.MessageHeader;
import org.apache.arrow.flatbuf.MetadataVersion;
import org.apache.arrow.flatbuf.Precision;
import org.apache.arrow.flatbuf.Time;
import org.apache.arrow.flatbuf.TimeUnit;
import org.apache.arrow.flatbuf.Timestamp;
import org.apache.arrow.flatbuf.Union;
import org.apache.arrow.flatbuf.UnionMode;
import org.jspecify.annotations.Nullable;

/** Finds the layout and the SQL type of each field of a schema message. */
final class SchemaReader {
    private static final int MAX_DEPTH = 64;
    private static final int FIELD_COST = 16;

    private final short version;

    /** A flatbuffer may point at one part many times, so a small message could otherwise describe a huge schema. */
    private long allowance;

    private SchemaReader(short version, int messageBytes) {
        this.version = version;
        this.allowance = 16L * messageBytes;
    }

    static ArrowSchema read(ByteBuffer bytes) {
        Message message = Message.getRootAsMessage(bytes.slice());
        Damage.check(message.headerType() == MessageHeader.Schema, "the first message is not a schema");
        var schema = new org.apache.arrow.flatbuf.Schema();
        Flatbuffers.required(message.header(schema), "a schema");
        IpcMessage.checkVersion(message);
        return read(schema, message.version(), bytes.remaining());
    }

    static ArrowSchema read(org.apache.arrow.flatbuf.Schema schema, short version, int messageBytes) {
        SchemaReader reader = new SchemaReader(version, messageBytes);
        List<ArrowField> fields = new ArrayList<>();
        for (int i = 0; i < schema.fieldsLength(); i++) {
            fields.add(reader.field(schema.fields(i), 0));
        }
        return new ArrowSchema(
                fields, schema.endianness() == Endianness.Big ? ByteOrder.BIG_ENDIAN : ByteOrder.LITTLE_ENDIAN);
    }

    private ArrowField field(org.apache.arrow.flatbuf.Field source, int depth) {
        Damage.check(depth < MAX_DEPTH, "the types are nested more than " + MAX_DEPTH + " deep");
        String name = text(source.name());
        List<ArrowField> children = new ArrayList<>();
        for (int i = 0; i < source.childrenLength(); i++) {
            children.add(field(source.children(i), depth + 1));
        }
        ArrowField values = new Typing(source, name, children).field();
        DictionaryEncoding encoding = source.dictionary();
        if (encoding == null) {
            return values;
        }
        Int index = encoding.indexType();
        Typing indexes = new Typing(source, name, List.of());
        List<ArrowField> parts = List.of(index == null ? indexes.integer(32, true) : indexes.integer(index), values);
        return new ArrowField(name, Layout.DICTIONARY, 0, values.type(), encoding.id(), parts, values.refusal());
    }

    private String text(@Nullable String text) {
        allowance -= FIELD_COST + (text == null ? 0 : text.length());
        Damage.check(allowance >= 0, "the schema is larger than its message");
        return text == null ? "" : text;
    }

    /** One field whose children have been read. */
    private final class Typing {
        private final org.apache.arrow.flatbuf.Field source;
        private final String name;
        private final List<ArrowField> children;

        Typing(org.apache.arrow.flatbuf.Field source, String name, List<ArrowField> children) {
            this.source = source;
            this.name = name;
            this.children = children;
        }

        ArrowField field() {
            return switch (source.typeType()) {
                case org.apache.arrow.flatbuf.Type.Null -> of(Layout.NULL, 0, Type.VARCHAR);
                case org.apache.arrow.flatbuf.Type.Bool -> of(Layout.BITS, 0, Type.BOOLEAN);
                case org.apache.arrow.flatbuf.Type.Int -> integer(details(new Int()));
                case org.apache.arrow.flatbuf.Type.FloatingPoint -> floating(details(new FloatingPoint()));
                case org.apache.arrow.flatbuf.Type.Decimal -> decimal(details(new Decimal()));
                case org.apache.arrow.flatbuf.Type.Date -> date(details(new Date()));
                case org.apache.arrow.flatbuf.Type.Time -> time(details(new Time()));
                case org.apache.arrow.flatbuf.Type.Timestamp -> timestamp(details(new Timestamp()));
                case org.apache.arrow.flatbuf.Type.Duration ->
                    scaled(8, Type.INTERVAL, toMicros(details(new Duration()).unit()));
                case org.apache.arrow.flatbuf.Type.Interval -> interval(details(new Interval()));
                case org.apache.arrow.flatbuf.Type.Utf8 -> of(Layout.BYTES, 4, Type.VARCHAR);
                case org.apache.arrow.flatbuf.Type.LargeUtf8 -> of(Layout.BYTES, 8, Type.VARCHAR);
                case org.apache.arrow.flatbuf.Type.Utf8View -> of(Layout.VIEW, 16, Type.VARCHAR);
                case org.apache.arrow.flatbuf.Type.Binary -> of(Layout.BYTES, 4, Type.VARBINARY);
                case org.apache.arrow.flatbuf.Type.LargeBinary -> of(Layout.BYTES, 8, Type.VARBINARY);
                case org.apache.arrow.flatbuf.Type.BinaryView -> of(Layout.VIEW, 16, Type.VARBINARY);
                case org.apache.arrow.flatbuf.Type.FixedSizeBinary -> fixedBytes(details(new FixedSizeBinary()));
                case org.apache.arrow.flatbuf.Type.List -> list(Layout.LIST, 4);
                case org.apache.arrow.flatbuf.Type.LargeList -> list(Layout.LIST, 8);
                case org.apache.arrow.flatbuf.Type.ListView -> list(Layout.LIST_VIEW, 4);
                case org.apache.arrow.flatbuf.Type.LargeListView -> list(Layout.LIST_VIEW, 8);
                case org.apache.arrow.flatbuf.Type.FixedSizeList ->
                    list(Layout.FIXED_LIST, details(new FixedSizeList()).listSize());
                case org.apache.arrow.flatbuf.Type.Map -> map();
                case org.apache.arrow.flatbuf.Type.Struct_ -> struct();
                case org.apache.arrow.flatbuf.Type.RunEndEncoded -> runs();
                case org.apache.arrow.flatbuf.Type.Union -> union(details(new Union()));
                default ->
                    throw TufaException.unsupported(
                            "column \"%s\": the Arrow type with the number %d".formatted(name, source.typeType()));
            };
        }

        private <T extends com.google.flatbuffers.Table> T details(T table) {
            Flatbuffers.required(source.type(table), "the details of a type");
            return table;
        }

        ArrowField integer(Int details) {
            return integer(details.bitWidth(), details.isSigned());
        }

        ArrowField integer(int bits, boolean signed) {
            Type type = switch (bits) {
                case 8 -> signed ? Type.TINYINT : Type.SMALLINT;
                case 16 -> signed ? Type.SMALLINT : Type.INTEGER;
                case 32 -> signed ? Type.INTEGER : Type.BIGINT;
                case 64 -> signed ? Type.BIGINT : Type.decimal(20, 0);
                default -> throw Damage.of("an integer has " + bits + " bits");
            };
            return of(signed ? Layout.SIGNED : Layout.UNSIGNED, bits / 8, type);
        }

        private ArrowField floating(FloatingPoint details) {
            return switch (details.precision()) {
                case Precision.HALF -> of(Layout.FLOATING, 2, Type.REAL);
                case Precision.SINGLE -> of(Layout.FLOATING, 4, Type.REAL);
                case Precision.DOUBLE -> of(Layout.FLOATING, 8, Type.DOUBLE);
                default -> throw Damage.of("a floating type has an unknown precision");
            };
        }

        private ArrowField decimal(Decimal details) {
            int bits = details.bitWidth();
            Damage.check(
                    (bits == 32 || bits == 64 || bits == 128 || bits == 256) && details.precision() > 0,
                    "a decimal has an impossible size");
            int precision = Math.max(details.precision(), details.scale());
            if (precision > Type.MAX_PRECISION || details.scale() < 0) {
                return refused(
                        Layout.DECIMAL, 0, "decimal%d(%d, %d)".formatted(bits, details.precision(), details.scale()));
            }
            // Files from before Arrow 1.0 may hold more digits than they declare.
            int digits = version < MetadataVersion.V5 ? Type.MAX_PRECISION : precision;
            return of(Layout.DECIMAL, bits / 8, Type.decimal(digits, details.scale()));
        }

        private ArrowField date(Date details) {
            return switch (details.unit()) {
                case DateUnit.DAY -> of(Layout.SIGNED, 4, Type.DATE);
                case DateUnit.MILLISECOND -> scaled(8, Type.DATE, -Dates.MICROS_PER_DAY / 1000);
                default -> throw Damage.of("a date has an unknown unit");
            };
        }

        private ArrowField time(Time details) {
            Damage.check(details.bitWidth() == 32 || details.bitWidth() == 64, "a time has an impossible size");
            return scaled(details.bitWidth() / 8, Type.TIME, toMicros(details.unit()));
        }

        private ArrowField timestamp(Timestamp details) {
            Type type = text(details.timezone()).isEmpty() ? Type.TIMESTAMP : Type.TIMESTAMP_TZ;
            return scaled(8, type, toMicros(details.unit()));
        }

        private ArrowField interval(Interval details) {
            return switch (details.unit()) {
                case IntervalUnit.YEAR_MONTH -> of(Layout.SIGNED, 4, Type.INTERVAL);
                case IntervalUnit.DAY_TIME -> of(Layout.DAY_TIME, 8, Type.INTERVAL);
                case IntervalUnit.MONTH_DAY_NANO -> of(Layout.MONTH_DAY_NANO, 16, Type.INTERVAL);
                default -> throw Damage.of("an interval has an unknown unit");
            };
        }

        private ArrowField fixedBytes(FixedSizeBinary details) {
            int width = details.byteWidth();
            return of(
                    Layout.FIXED_BYTES, width, width == ByteCells.UUID_BYTES && isUuid() ? Type.UUID : Type.VARBINARY);
        }

        private boolean isUuid() {
            for (int i = 0; i < source.customMetadataLength(); i++) {
                KeyValue entry = source.customMetadata(i);
                if (text(entry.key()).equals(IpcMetadata.EXTENSION_KEY)) {
                    return text(entry.value()).equals(IpcMetadata.UUID_EXTENSION);
                }
            }
            return false;
        }

        private ArrowField list(Layout layout, int width) {
            Damage.check(children.size() == 1, "a list does not have one child");
            return parent(layout, width, () -> Type.list(children.get(0).type()));
        }

        private ArrowField map() {
            Damage.check(
                    children.size() == 1
                            && children.get(0).layout() == Layout.STRUCT
                            && children.get(0).children().size() == 2,
                    "a map's entries are not pairs");
            Type entry = children.get(0).type();
            return parent(Layout.LIST, 4, () -> Type.map(entry.child(0), entry.child(1)));
        }

        private ArrowField struct() {
            if (children.isEmpty()) {
                return refused(Layout.STRUCT, 0, "struct without fields");
            }
            return parent(Layout.STRUCT, 0, () -> Type.struct(ArrowField.toFields(children)));
        }

        private ArrowField runs() {
            Damage.check(
                    children.size() == 2 && children.get(0).type().kind().isInteger(),
                    "a run-end encoded type lacks its ends or its values");
            return parent(Layout.RUN_END, 0, () -> children.get(1).type());
        }

        private ArrowField union(Union details) {
            int validity = version < MetadataVersion.V5 ? 1 : 0;
            return refused(Layout.UNION, validity + (details.mode() == UnionMode.Dense ? 2 : 1), "union");
        }

        private ArrowField of(Layout layout, int width, Type type) {
            Damage.check(children.isEmpty(), "a scalar type has children");
            return parent(layout, width, () -> type);
        }

        private ArrowField scaled(int width, Type type, long factor) {
            Damage.check(children.isEmpty(), "a scalar type has children");
            return new ArrowField(name, Layout.SIGNED, width, type, factor, children, null);
        }

        private ArrowField parent(Layout layout, int width, Supplier<Type> type) {
            Damage.check(width >= 0, "a type has a negative size");
            for (ArrowField child : children) {
                if (child.refusal() != null) {
                    return refused(layout, width, child.refusal());
                }
            }
            return new ArrowField(name, layout, width, type.get(), 1, children, null);
        }

        private ArrowField refused(Layout layout, int width, String arrowType) {
            return new ArrowField(name, layout, width, Type.VARBINARY, 1, children, arrowType);
        }
    }

    private static long toMicros(short unit) {
        return switch (unit) {
            case TimeUnit.SECOND -> 1_000_000;
            case TimeUnit.MILLISECOND -> 1000;
            case TimeUnit.MICROSECOND -> 1;
            case TimeUnit.NANOSECOND -> -1000;
            default -> throw Damage.of("a time has an unknown unit");
        };
    }
}

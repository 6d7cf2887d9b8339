package dev.tufa.exec.backend;

import dev.tufa.exec.column.Column;
import dev.tufa.exec.type.Kind;
import dev.tufa.exec.type.Type;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import org.apache.arrow.memory.ArrowBuf;
import org.apache.arrow.vector.BitVectorHelper;
import org.apache.arrow.vector.FieldVector;
import org.apache.arrow.vector.TypeLayout;
import org.apache.arrow.vector.complex.MapVector;
import org.apache.arrow.vector.ipc.message.ArrowFieldNode;
import org.apache.arrow.vector.types.DateUnit;
import org.apache.arrow.vector.types.FloatingPointPrecision;
import org.apache.arrow.vector.types.IntervalUnit;
import org.apache.arrow.vector.types.TimeUnit;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.Field;
import org.apache.arrow.vector.types.pojo.FieldType;
import org.jspecify.annotations.Nullable;

/** Loads a column into an Arrow vector, which takes its own reference to each buffer. */
record ArrowExport(ArrowStorage storage) {
    FieldVector toVector(String name, Column column, boolean mayShare) {
        Field field = field(name, column.type());
        List<ArrowBuf> buffers = mayShare && column instanceof StoredColumn stored ? shared(stored, field) : null;
        if (buffers == null) {
            buffers = column.encode().stream().map(this::copy).toList();
        }
        FieldVector vector = field.createVector(storage.allocator());
        load(vector, column.count(), buffers.iterator());
        return vector;
    }

    /** Returns the column's own buffers, or null if they are not laid out as Arrow expects. */
    private @Nullable List<ArrowBuf> shared(StoredColumn column, Field field) {
        column.checkOpen();
        if (column instanceof TextColumn text) {
            return List.of(validity(text), ((ArrowBacked) text.offsets).buffer(), ((ArrowBacked) text.bytes).buffer());
        }
        Words words = column instanceof WordColumn wide ? wide.words : null;
        if (column instanceof ExactColumn exact && exact.dictionary() == null) {
            words = exact.words;
        }
        if (words instanceof ArrowBacked values && words.base == 0 && 8 * words.width() == bitWidth(field)) {
            return List.of(validity(column), values.buffer());
        }
        return null;
    }

    private static int bitWidth(Field field) {
        return TypeLayout.getTypeLayout(field.getType())
                .getBufferLayouts()
                .get(1)
                .getTypeBitWidth();
    }

    private ArrowBuf validity(StoredColumn column) {
        if (column.validity == null) {
            return storage.allocator().getEmpty();
        }
        Words bits = column.validity.bits();
        if (bits instanceof ArrowBacked stored) {
            return stored.buffer();
        }
        ArrowBuf expanded = storage.allocate(8L * bits.count);
        for (int i = 0; i < bits.count; i++) {
            expanded.setLong(8L * i, bits.get(i));
        }
        return expanded;
    }

    private ArrowBuf copy(ByteBuffer buffer) {
        byte[] bytes = new byte[buffer.remaining()];
        buffer.get(bytes);
        return storage.bytes(bytes, 0, bytes.length).buffer();
    }

    private static void load(FieldVector vector, int count, Iterator<ArrowBuf> buffers) {
        List<ArrowBuf> own = new ArrayList<>();
        for (int i = TypeLayout.getTypeBufferCount(vector.getField().getType()); i > 0; i--) {
            own.add(buffers.next());
        }
        int nullCount = own.get(0).capacity() == 0 ? 0 : BitVectorHelper.getNullCount(own.get(0), count);
        vector.loadFieldBuffers(new ArrowFieldNode(count, nullCount), own);
        for (FieldVector child : vector.getChildrenFromFields()) {
            boolean hasOffsets = own.size() > 1;
            load(child, hasOffsets ? own.get(1).getInt(4L * count) : count, buffers);
        }
    }

    private static Field field(String name, Type type) {
        List<Field> children = type.children().stream()
                .map(child -> field(child.name(), child.type()))
                .toList();
        if (type.kind() == Kind.MAP) {
            FieldType entries = FieldType.notNullable(ArrowType.Struct.INSTANCE);
            children = List.of(new Field(MapVector.DATA_VECTOR_NAME, entries, children));
        }
        return new Field(name, new FieldType(type.nullable(), arrowType(type), null), children);
    }

    private static ArrowType arrowType(Type type) {
        return switch (type.kind()) {
            case BOOLEAN -> ArrowType.Bool.INSTANCE;
            case TINYINT -> new ArrowType.Int(8, true);
            case SMALLINT -> new ArrowType.Int(16, true);
            case INTEGER -> new ArrowType.Int(32, true);
            case BIGINT -> new ArrowType.Int(64, true);
            case REAL -> new ArrowType.FloatingPoint(FloatingPointPrecision.SINGLE);
            case DOUBLE -> new ArrowType.FloatingPoint(FloatingPointPrecision.DOUBLE);
            case DECIMAL -> new ArrowType.Decimal(type.precision(), type.scale(), 128);
            case VARCHAR -> ArrowType.Utf8.INSTANCE;
            case VARBINARY, UUID -> ArrowType.Binary.INSTANCE;
            case TIME -> new ArrowType.Time(TimeUnit.MICROSECOND, 64);
            case TIMESTAMP_TZ -> new ArrowType.Timestamp(TimeUnit.MICROSECOND, "UTC");
            case DATE -> new ArrowType.Date(DateUnit.DAY);
            case TIMESTAMP -> new ArrowType.Timestamp(TimeUnit.MICROSECOND, null);
            case INTERVAL -> new ArrowType.Interval(IntervalUnit.MONTH_DAY_NANO);
            case LIST -> ArrowType.List.INSTANCE;
            case MAP -> new ArrowType.Map(false);
            case STRUCT -> ArrowType.Struct.INSTANCE;
        };
    }
}

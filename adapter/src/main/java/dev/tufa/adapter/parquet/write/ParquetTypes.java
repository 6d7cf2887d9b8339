package dev.tufa.adapter.parquet.write;

import com.google.common.collect.Lists;
import dev.tufa.adapter.file.UniqueNames;
import dev.tufa.exec.type.Field;
import dev.tufa.exec.type.Kind;
import dev.tufa.exec.type.Schema;
import dev.tufa.exec.type.Type;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.parquet.schema.ColumnOrder;
import org.apache.parquet.schema.GroupType;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.PrimitiveType;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;
import org.apache.parquet.schema.Type.Repetition;
import org.apache.parquet.schema.Types;
import org.jspecify.annotations.Nullable;

/** Gives SQL types their Parquet form. All but the keys of maps are optional, as most readers expect. */
final class ParquetTypes {
    static final int WIDE_BYTES = 16;
    static final int INTERVAL_BYTES = 12;
    private static final int INT32_DIGITS = 9;

    private ParquetTypes() {}

    static MessageType of(Schema columns) {
        return new MessageType("schema", fields(columns.fields()));
    }

    private static List<org.apache.parquet.schema.Type> fields(List<Field> fields) {
        List<String> names = UniqueNames.of(Lists.transform(fields, Field::name));
        return IntStream.range(0, fields.size())
                .mapToObj(i -> field(names.get(i), fields.get(i).type(), Repetition.OPTIONAL))
                .toList();
    }

    private static org.apache.parquet.schema.Type field(String name, Type type, Repetition repetition) {
        return switch (type.kind()) {
            case STRUCT -> new GroupType(repetition, name, fields(type.children()));
            case LIST ->
                Types.list(repetition)
                        .element(field("element", type.child(0), Repetition.OPTIONAL))
                        .named(name);
            case MAP ->
                Types.map(repetition)
                        .key(field("key", type.child(0), Repetition.REQUIRED))
                        .value(field("value", type.child(1), Repetition.OPTIONAL))
                        .named(name);
            default -> leaf(type, repetition).as(annotation(type)).named(name);
        };
    }

    private static Types.PrimitiveBuilder<PrimitiveType> leaf(Type type, Repetition repetition) {
        PrimitiveTypeName storage = switch (type.kind()) {
            case BOOLEAN -> PrimitiveTypeName.BOOLEAN;
            case TINYINT, SMALLINT, INTEGER, DATE -> PrimitiveTypeName.INT32;
            case BIGINT, TIME, TIMESTAMP, TIMESTAMP_TZ -> PrimitiveTypeName.INT64;
            case REAL -> PrimitiveTypeName.FLOAT;
            case DOUBLE -> PrimitiveTypeName.DOUBLE;
            case DECIMAL ->
                type.precision() <= INT32_DIGITS
                        ? PrimitiveTypeName.INT32
                        : type.isWide() ? PrimitiveTypeName.FIXED_LEN_BYTE_ARRAY : PrimitiveTypeName.INT64;
            case VARCHAR, VARBINARY -> PrimitiveTypeName.BINARY;
            case UUID, INTERVAL -> PrimitiveTypeName.FIXED_LEN_BYTE_ARRAY;
            case LIST, MAP, STRUCT -> throw new IllegalArgumentException(type + " is not a leaf");
        };
        Types.PrimitiveBuilder<PrimitiveType> leaf = Types.primitive(storage, repetition);
        if (type.kind().isFloating()) {
            // Many readers do not know the newer total order, which is parquet-java's default.
            leaf.columnOrder(ColumnOrder.typeDefined());
        }
        return storage != PrimitiveTypeName.FIXED_LEN_BYTE_ARRAY
                ? leaf
                : leaf.length(type.kind() == Kind.INTERVAL ? INTERVAL_BYTES : WIDE_BYTES);
    }

    private static @Nullable LogicalTypeAnnotation annotation(Type type) {
        LogicalTypeAnnotation.TimeUnit micros = LogicalTypeAnnotation.TimeUnit.MICROS;
        return switch (type.kind()) {
            case TINYINT -> LogicalTypeAnnotation.intType(Byte.SIZE, true);
            case SMALLINT -> LogicalTypeAnnotation.intType(Short.SIZE, true);
            case DECIMAL -> LogicalTypeAnnotation.decimalType(type.scale(), type.precision());
            case DATE -> LogicalTypeAnnotation.dateType();
            case TIME -> LogicalTypeAnnotation.timeType(false, micros);
            case TIMESTAMP -> LogicalTypeAnnotation.timestampType(false, micros);
            case TIMESTAMP_TZ -> LogicalTypeAnnotation.timestampType(true, micros);
            case VARCHAR -> LogicalTypeAnnotation.stringType();
            case UUID -> LogicalTypeAnnotation.uuidType();
            case INTERVAL -> LogicalTypeAnnotation.intervalType();
            default -> null;
        };
    }
}

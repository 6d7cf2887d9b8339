package dev.tufa.adapter.parquet;

import static org.apache.parquet.format.Type.BYTE_ARRAY;
import static org.apache.parquet.format.Type.FIXED_LEN_BYTE_ARRAY;
import static org.apache.parquet.format.Type.INT32;
import static org.apache.parquet.format.Type.INT64;
import static org.apache.parquet.format.Type.INT96;

import dev.tufa.exec.error.TufaException;
import dev.tufa.exec.type.Kind;
import dev.tufa.exec.type.Type;
import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.LogicalType;
import org.apache.parquet.format.SchemaElement;

/** Gives the SQL type of a leaf, from its physical type and its annotation in the new form or else the old. */
final class LeafTypes {
    private final SchemaElement leaf;
    private final ReadOptions options;
    private final org.apache.parquet.format.Type storage;

    private LeafTypes(SchemaElement leaf, ReadOptions options) {
        this.leaf = leaf;
        this.options = options;
        this.storage = leaf.getType();
    }

    /** Returns how to convert a leaf's values, or throws if its type is not supported. */
    static Conversion conversion(SchemaElement leaf, ReadOptions options) {
        LeafTypes types = new LeafTypes(leaf, options);
        if (leaf.isSetLogicalType() && leaf.getLogicalType().isSet()) {
            return types.logical(leaf.getLogicalType());
        }
        return types.old();
    }

    private Conversion old() {
        return leaf.isSetConverted_type() ? converted(leaf.getConverted_type()) : bare();
    }

    /** Whether the format orders a leaf's values as they order once they are read. */
    static boolean hasKnownOrder(SchemaElement leaf) {
        LogicalType logical = leaf.getLogicalType();
        return leaf.getType() != INT96
                && leaf.getConverted_type() != ConvertedType.INTERVAL
                && (logical == null || (logical.isSet() && !logical.isSetGEOMETRY() && !logical.isSetGEOGRAPHY()));
    }

    static boolean isUnsigned(SchemaElement leaf) {
        LogicalType logical = leaf.getLogicalType();
        return (logical != null && logical.isSetINTEGER())
                ? !logical.getINTEGER().isIsSigned()
                : String.valueOf(leaf.getConverted_type()).startsWith("UINT");
    }

    private Conversion bare() {
        return switch (storage) {
            case BOOLEAN -> same(Type.BOOLEAN);
            case INT32 -> same(Type.INTEGER);
            case INT64 -> same(Type.BIGINT);
            case INT96 -> new Conversion(Type.TIMESTAMP, Conversion.julianNanos(options.truncateTimes()));
            case FLOAT -> new Conversion(Type.REAL, Conversion::floats);
            case DOUBLE -> same(Type.DOUBLE);
            case BYTE_ARRAY, FIXED_LEN_BYTE_ARRAY -> options.binaryAsString() ? text() : same(Type.VARBINARY);
        };
    }

    private Conversion logical(LogicalType logical) {
        return switch (logical.getSetField()) {
            case STRING, ENUM, JSON -> text();
            case BSON, GEOMETRY, GEOGRAPHY -> checked(isBytes(), "binary", same(Type.VARBINARY));
            case DECIMAL ->
                decimal(
                        logical.getDECIMAL().getPrecision(),
                        logical.getDECIMAL().getScale());
            case DATE -> date();
            case TIME -> time(Type.TIME, logical.getTIME().getUnit());
            case TIMESTAMP ->
                time(
                        logical.getTIMESTAMP().isIsAdjustedToUTC() ? Type.TIMESTAMP_TZ : Type.TIMESTAMP,
                        logical.getTIMESTAMP().getUnit());
            case INTEGER ->
                integer(logical.getINTEGER().getBitWidth(), logical.getINTEGER().isIsSigned());
            case UUID -> checked(isFixed(16), "UUID", same(Type.UUID));
            case FLOAT16 -> checked(isFixed(2), "FLOAT16", new Conversion(Type.REAL, Conversion::halfFloats));
            case UNKNOWN -> old(); // parquet-java gives an INTERVAL this annotation beside the old one.
            case MAP, LIST, VARIANT -> throw misplaced(logical.getSetField().name());
        };
    }

    private Conversion converted(ConvertedType converted) {
        return switch (converted) {
            case UTF8, ENUM, JSON -> text();
            case BSON -> checked(isBytes(), "binary", same(Type.VARBINARY));
            case DECIMAL -> decimal(leaf.getPrecision(), leaf.getScale());
            case DATE -> date();
            case TIME_MILLIS -> time(Type.TIME, Conversion::millis);
            case TIME_MICROS -> time(Type.TIME, Conversion.SAME);
            case TIMESTAMP_MILLIS -> time(Type.TIMESTAMP, Conversion::millis);
            case TIMESTAMP_MICROS -> time(Type.TIMESTAMP, Conversion.SAME);
            case INT_8 -> integer(8, true);
            case INT_16 -> integer(16, true);
            case INT_32 -> integer(32, true);
            case INT_64 -> integer(64, true);
            case UINT_8 -> integer(8, false);
            case UINT_16 -> integer(16, false);
            case UINT_32 -> integer(32, false);
            case UINT_64 -> integer(64, false);
            case INTERVAL -> checked(isFixed(12), "INTERVAL", new Conversion(Type.INTERVAL, Conversion::intervals));
            case MAP, MAP_KEY_VALUE, LIST -> throw misplaced(converted.name());
        };
    }

    private Conversion text() {
        return checked(isBytes(), "STRING", new Conversion(Type.VARCHAR, Conversion::text));
    }

    private Conversion date() {
        return checked(isInteger(), "DATE", same(Type.DATE));
    }

    private Conversion decimal(int precision, int scale) {
        String name = "DECIMAL(" + precision + "," + scale + ")";
        if (precision < 1 || precision > Type.MAX_PRECISION || scale < 0 || scale > precision) {
            throw TufaException.unsupported("the Parquet type " + name);
        }
        Conversion.Step step = isBytes() ? Conversion::decimalBytes : Conversion.SAME;
        return checked(isBytes() || isInteger(), name, new Conversion(Type.decimal(precision, scale), step));
    }

    private Conversion time(Type type, org.apache.parquet.format.TimeUnit unit) {
        if (unit.isSetNANOS()) {
            return time(type, Conversion.nanos(options.truncateTimes()));
        } else if (!unit.isSet()) {
            throw TufaException.unsupported("a Parquet time unit other than MILLIS, MICROS and NANOS");
        }
        return time(type, unit.isSetMILLIS() ? Conversion::millis : Conversion.SAME);
    }

    private Conversion time(Type type, Conversion.Step step) {
        return storage == INT96 && type.kind() != Kind.TIME
                ? bare()
                : checked(isInteger(), type.sqlName(), new Conversion(type, step));
    }

    /** An unsigned type takes the next wider signed one. */
    private Conversion integer(int bits, boolean signed) {
        Type type = switch (signed ? bits : 2 * bits) {
            case 8 -> Type.TINYINT;
            case 16 -> Type.SMALLINT;
            case 32 -> Type.INTEGER;
            case 64 -> Type.BIGINT;
            case 128 -> Type.decimal(20, 0);
            default -> throw misplaced("INT(" + bits + ")");
        };
        Conversion.Step unsigned = storage == INT64 ? Conversion::unsignedLong : Conversion::unsignedInt;
        boolean suits = isInteger() && (signed || bits == 64 || storage == INT32);
        return checked(suits, "INT(" + bits + ")", new Conversion(type, signed ? Conversion.SAME : unsigned));
    }

    private static Conversion same(Type type) {
        return new Conversion(type, Conversion.SAME);
    }

    private boolean isInteger() {
        return storage == INT32 || storage == INT64;
    }

    private boolean isBytes() {
        return storage == BYTE_ARRAY || storage == FIXED_LEN_BYTE_ARRAY;
    }

    private boolean isFixed(int length) {
        return storage == FIXED_LEN_BYTE_ARRAY && leaf.getType_length() == length;
    }

    private Conversion checked(boolean suitsStorage, String name, Conversion conversion) {
        if (!suitsStorage) {
            throw misplaced(name);
        }
        return conversion;
    }

    private TufaException misplaced(String name) {
        return TufaException.unsupported("the Parquet type " + name + " stored as " + storage);
    }
}

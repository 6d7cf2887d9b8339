package dev.tufa.planner.type;

import dev.tufa.exec.error.TufaException;
import dev.tufa.exec.type.Field;
import dev.tufa.exec.type.Kind;
import dev.tufa.exec.type.Schema;
import dev.tufa.exec.type.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeFactory;
import org.apache.calcite.rel.type.RelDataTypeField;
import org.apache.calcite.rel.type.RelDataTypeFieldImpl;
import org.apache.calcite.sql.type.SqlTypeName;

/**
 * Maps between Tufa's types and Calcite's. Calcite sees all text as VARCHAR without a length, and all times with
 * six places.
 */
public final class Types {
    /** The one type factory, which all statements and threads share. */
    public static final RelDataTypeFactory FACTORY = new TypeFactory();

    /** The type of a bare NULL, which takes the type of whatever it meets. */
    public static final RelDataType NULL = FACTORY.createSqlType(SqlTypeName.NULL);

    /** Calcite builds and interns a description of a type each time that it is asked for one. */
    private static final Map<Type, RelDataType> CONVERTED = new ConcurrentHashMap<>();

    private Types() {}

    /** Returns Calcite's form of a type, with the same nullability. */
    public static RelDataType toCalcite(Type type) {
        Type key = type.kind() == Kind.VARCHAR ? Type.VARCHAR.withNullable(type.nullable()) : type.unrounded();
        RelDataType known = CONVERTED.get(key);
        return known != null
                ? known
                : CONVERTED.computeIfAbsent(key, k -> FACTORY.createTypeWithNullability(create(k), k.nullable()));
    }

    /** Returns Tufa's form of a type, always nullable. A column of bare NULLs is text. */
    public static Type toTufa(RelDataType type) {
        if (type instanceof OpaqueType opaque) {
            return opaque.type();
        }
        return switch (type.getSqlTypeName()) {
            case BOOLEAN -> Type.BOOLEAN;
            case TINYINT -> Type.TINYINT;
            case SMALLINT -> Type.SMALLINT;
            case INTEGER -> Type.INTEGER;
            case BIGINT -> Type.BIGINT;
            case REAL -> Type.REAL;
            case DOUBLE, FLOAT -> Type.DOUBLE;
            case DECIMAL -> Type.decimal(type.getPrecision(), type.getScale());
            case VARCHAR -> type.getPrecision() > 0 ? Type.varchar(type.getPrecision()) : Type.VARCHAR;
            case CHAR, NULL -> Type.VARCHAR;
            case DATE -> Type.DATE;
            case TIMESTAMP -> Type.TIMESTAMP;
            default -> throw TufaException.unsupported("the type " + type.getSqlTypeName());
        };
    }

    public static RelDataType rowType(Schema schema) {
        List<RelDataTypeField> fields = new ArrayList<>(schema.size());
        for (Field field : schema.fields()) {
            fields.add(new RelDataTypeFieldImpl(field.name(), fields.size(), toCalcite(field.type())));
        }
        return new RowType(fields, false);
    }

    /** Whether Calcite knows nothing of a type but its name. */
    public static boolean isOpaque(RelDataType type) {
        return type instanceof OpaqueType;
    }

    public static boolean isNull(RelDataType type) {
        return type.getSqlTypeName() == SqlTypeName.NULL;
    }

    private static RelDataType create(Type type) {
        return switch (type.kind()) {
            case BOOLEAN, TINYINT, SMALLINT, INTEGER, BIGINT, REAL, DOUBLE, VARCHAR, DATE, TIMESTAMP ->
                FACTORY.createSqlType(SqlTypeName.valueOf(type.kind().name()));
            case DECIMAL -> FACTORY.createSqlType(SqlTypeName.DECIMAL, type.precision(), type.scale());
            case INTERVAL, TIME, TIMESTAMP_TZ, VARBINARY, UUID, LIST, MAP, STRUCT -> new OpaqueType(type);
        };
    }
}

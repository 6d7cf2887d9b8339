package dev.tufa.jdbc.internal.value;

import dev.tufa.exec.type.Interval;
import dev.tufa.exec.type.Kind;
import dev.tufa.exec.type.Schema;
import dev.tufa.exec.type.Type;
import java.math.BigDecimal;
import java.sql.Date;
import java.sql.ResultSetMetaData;
import java.sql.Timestamp;
import java.sql.Types;
import java.time.OffsetDateTime;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.apache.calcite.avatica.AvaticaParameter;
import org.apache.calcite.avatica.ColumnMetaData;
import org.apache.calcite.avatica.Meta;

/**
 * How JDBC describes a type.
 *
 * @param code a constant of {@link Types}
 * @param name the name without precision or scale
 * @param javaClass what {@code getObject} returns
 * @param precision the most digits of a number, or characters of anything else
 */
public record JdbcType(int code, String name, Class<?> javaClass, int precision, int scale) {
    private static final int UNLIMITED = Integer.MAX_VALUE;

    /** A parameter of which nothing is known before a value is bound to it. */
    private static final AvaticaParameter ANY_PARAMETER =
            new AvaticaParameter(true, 0, 0, Types.OTHER, "ANY", Object.class.getName(), "?");

    public static JdbcType of(Type type) {
        String name = type.kind().name();
        return switch (type.kind()) {
            case BOOLEAN -> new JdbcType(Types.BOOLEAN, name, Boolean.class, 1, 0);
            case TINYINT -> new JdbcType(Types.TINYINT, name, Integer.class, 3, 0);
            case SMALLINT -> new JdbcType(Types.SMALLINT, name, Integer.class, 5, 0);
            case INTEGER -> new JdbcType(Types.INTEGER, name, Integer.class, 10, 0);
            case BIGINT -> new JdbcType(Types.BIGINT, name, Long.class, 19, 0);
            case REAL -> new JdbcType(Types.REAL, name, Float.class, 9, 0);
            case DOUBLE -> new JdbcType(Types.DOUBLE, name, Double.class, 17, 0);
            case DECIMAL -> new JdbcType(Types.DECIMAL, name, BigDecimal.class, type.precision(), type.scale());
            case VARCHAR ->
                new JdbcType(Types.VARCHAR, name, String.class, type.precision() > 0 ? type.precision() : UNLIMITED, 0);
            case DATE -> new JdbcType(Types.DATE, name, Date.class, 10, 0);
            case TIMESTAMP -> new JdbcType(Types.TIMESTAMP, name, Timestamp.class, 26, 6);

            case INTERVAL -> new JdbcType(Types.OTHER, "INTERVAL", Interval.class, 64, 6);
            case TIMESTAMP_TZ ->
                new JdbcType(Types.TIMESTAMP_WITH_TIMEZONE, type.sqlName(), OffsetDateTime.class, 35, 6);
            case TIME -> new JdbcType(Types.TIME, name, java.sql.Time.class, 15, 6);
            case VARBINARY -> new JdbcType(Types.VARBINARY, name, byte[].class, UNLIMITED, 0);
            case UUID -> new JdbcType(Types.OTHER, name, java.util.UUID.class, 36, 0);
            case LIST -> new JdbcType(Types.ARRAY, type.sqlName(), java.sql.Array.class, UNLIMITED, 0);
            case STRUCT -> new JdbcType(Types.STRUCT, type.sqlName(), java.sql.Struct.class, UNLIMITED, 0);
            case MAP -> new JdbcType(Types.OTHER, type.sqlName(), Map.class, UNLIMITED, 0);
        };
    }

    /** Describes a statement's result and parameters in Avatica's terms. */
    public static Meta.Signature signature(Schema schema, int parameterCount) {
        List<ColumnMetaData> columns = new ArrayList<>(schema.size());
        for (int i = 0; i < schema.size(); i++) {
            columns.add(describeColumn(i, schema.name(i), schema.type(i)));
        }
        List<AvaticaParameter> described = Collections.nCopies(parameterCount, ANY_PARAMETER);
        return new Meta.Signature(columns, "", described, Map.of(), Meta.CursorFactory.ARRAY, null);
    }

    /** Describes a parameter by the type that it meets. */
    public static AvaticaParameter parameter(Type type) {
        JdbcType jdbc = of(type);
        return new AvaticaParameter(
                type.kind().isNumeric(),
                jdbc.precision,
                jdbc.scale,
                jdbc.code,
                jdbc.name,
                jdbc.javaClass.getName(),
                "?");
    }

    private static ColumnMetaData describeColumn(int ordinal, String label, Type type) {
        JdbcType jdbc = of(type);
        return new ColumnMetaData(
                ordinal,
                /* autoIncrement= */ false,
                /* caseSensitive= */ type.kind() == Kind.VARCHAR,
                /* searchable= */ true,
                /* currency= */ false,
                type.nullable() ? ResultSetMetaData.columnNullable : ResultSetMetaData.columnNoNulls,
                /* signed= */ type.kind().isNumeric(),
                jdbc.displaySize(type.kind()),
                label,
                /* columnName= */ label,
                /* schemaName= */ "",
                jdbc.precision,
                jdbc.scale,
                /* tableName= */ "",
                /* catalogName= */ "",
                ColumnMetaData.scalar(jdbc.code, jdbc.name, ColumnMetaData.Rep.OBJECT),
                /* readOnly= */ true,
                /* writable= */ false,
                /* definitelyWritable= */ false,
                jdbc.javaClass.getName());
    }

    private int displaySize(Kind kind) {
        if (kind.isFloating()) {
            return precision + "-.e-308".length();
        } else if (kind.isNumeric()) {
            return precision + (scale > 0 ? "-0." : "-").length();
        }
        return kind == Kind.BOOLEAN ? "false".length() : precision;
    }
}

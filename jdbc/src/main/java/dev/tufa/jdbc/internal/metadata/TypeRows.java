package dev.tufa.jdbc.internal.metadata;

import com.google.common.primitives.Ints;
import dev.tufa.exec.type.Kind;
import dev.tufa.exec.type.Type;
import dev.tufa.jdbc.internal.value.JdbcType;
import dev.tufa.planner.type.Coercion;
import java.sql.DatabaseMetaData;
import java.sql.Types;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The cells that describe a type, in the listings of types, columns and parameters. */
final class TypeRows {
    private static final int MAX_UTF8_BYTES = 4;

    /** The widest of each kind that has a name of its own. */
    private static final List<Type> TYPES = List.of(
            Type.BOOLEAN,
            Type.TINYINT,
            Type.SMALLINT,
            Type.INTEGER,
            Type.BIGINT,
            Type.REAL,
            Type.DOUBLE,
            Type.decimal(Type.MAX_PRECISION, Type.MAX_PRECISION),
            Type.VARCHAR,
            Type.VARBINARY,
            Type.UUID,
            Type.DATE,
            Type.TIME,
            Type.TIMESTAMP,
            Type.TIMESTAMP_TZ,
            Type.INTERVAL);

    private TypeRows() {}

    static Stream<Map<String, Object>> all() {
        return TYPES.stream()
                .sorted(Comparator.comparing(type -> JdbcType.of(type).code()))
                .map(TypeRows::limits);
    }

    /** Whether CAST leads from one constant of {@link Types} to another. */
    static boolean converts(int from, int to) {
        return kindsOf(from).anyMatch(source -> kindsOf(to).anyMatch(target -> Coercion.isCastable(source, target)));
    }

    private static Stream<Kind> kindsOf(int code) {
        int own = switch (code) {
            case Types.BIT -> Types.BOOLEAN;
            case Types.FLOAT -> Types.DOUBLE;
            case Types.NUMERIC -> Types.DECIMAL;
            case Types.CHAR, Types.LONGVARCHAR, Types.NCHAR, Types.NVARCHAR, Types.LONGNVARCHAR -> Types.VARCHAR;
            case Types.BINARY, Types.LONGVARBINARY -> Types.VARBINARY;
            default -> code;
        };
        return TYPES.stream()
                .filter(type -> own != Types.OTHER && JdbcType.of(type).code() == own)
                .map(Type::kind);
    }

    static Map<String, Object> ofColumn(String name, Type type) {
        JdbcType jdbc = JdbcType.of(type);
        Map<String, Object> row = of(type);
        row.put("COLUMN_NAME", name);
        row.put("COLUMN_SIZE", jdbc.precision());
        row.put("NULLABLE", type.nullable() ? DatabaseMetaData.columnNullable : DatabaseMetaData.columnNoNulls);
        row.put("IS_NULLABLE", type.nullable() ? "YES" : "NO");
        if (Coercion.isExact(type.kind()) || jdbc.scale() > 0) {
            row.put("DECIMAL_DIGITS", jdbc.scale());
            row.put("SCALE", jdbc.scale());
        } else if (type.kind() == Kind.VARCHAR) {
            row.put("CHAR_OCTET_LENGTH", Ints.saturatedCast((long) jdbc.precision() * MAX_UTF8_BYTES));
        }
        return row;
    }

    private static Map<String, Object> limits(Type widest) {
        boolean isText = widest.kind() == Kind.VARCHAR;
        Map<String, Object> row = of(widest);
        row.put("NULLABLE", DatabaseMetaData.typeNullable);
        row.put("CASE_SENSITIVE", isText);
        row.put("SEARCHABLE", isText ? DatabaseMetaData.typeSearchable : DatabaseMetaData.typePredBasic);
        row.put("UNSIGNED_ATTRIBUTE", false);
        row.put("FIXED_PREC_SCALE", widest.kind() == Kind.DECIMAL);
        row.put("AUTO_INCREMENT", false);
        row.put("MINIMUM_SCALE", 0);
        row.put("MAXIMUM_SCALE", JdbcType.of(widest).scale());
        if (!widest.kind().isNumeric() && widest.kind() != Kind.BOOLEAN) {
            row.put("LITERAL_PREFIX", isText ? "'" : widest.sqlName() + " '");
            row.put("LITERAL_SUFFIX", "'");
        }
        if (isText || widest.kind() == Kind.DECIMAL) {
            row.put("CREATE_PARAMS", isText ? "length" : "precision,scale");
        }
        return row;
    }

    private static Map<String, Object> of(Type type) {
        JdbcType jdbc = JdbcType.of(type);
        Map<String, Object> row = new HashMap<>(
                Map.of("DATA_TYPE", jdbc.code(), "TYPE_NAME", jdbc.name(), "PRECISION", jdbc.precision()));
        if (type.kind().isNumeric()) {
            row.putAll(Map.of("NUM_PREC_RADIX", 10, "RADIX", 10));
        }
        return row;
    }
}

package dev.tufa.planner.type;

import dev.tufa.exec.error.SqlState;
import dev.tufa.exec.error.TufaException;
import dev.tufa.exec.type.Field;
import dev.tufa.exec.type.Type;
import java.util.List;
import java.util.Locale;

/**
 * A type as a cast or a column definition names it.
 *
 * @param type the type of a column so declared
 * @param open whether the name was a bare NUMERIC, so that a cast fits the type to its operand
 */
public record DeclaredType(Type type, boolean open) {
    private static final Type BARE_DECIMAL = Type.decimal(Type.MAX_PRECISION, 10);
    private static final int REAL_BITS = 24;

    public DeclaredType {
        for (Field child : type.children()) {
            if (child.type().isRounded()) {
                throw TufaException.unsupported(child.type().sqlName() + " inside an array, a map or a row");
            }
        }
    }

    public static DeclaredType of(Type type) {
        return new DeclaredType(type, false);
    }

    /** Resolves a name, such as {@code double precision}, and the numbers in parentheses after it. */
    public static DeclaredType named(String name, List<Integer> sizes) {
        String lower = name.toLowerCase(Locale.ROOT);
        return switch (lower) {
            case "decimal", "dec", "numeric" -> sizes.isEmpty() ? new DeclaredType(BARE_DECIMAL, true) : decimal(sizes);
            case "varchar", "character varying", "char varying", "nvarchar", "bpchar" -> text(sizes, 0);
            case "char", "character", "nchar" -> text(sizes, 1);
            case "float" -> of(!sizes.isEmpty() && sizes.get(0) <= REAL_BITS ? Type.REAL : Type.DOUBLE);
            case "timestamp", "timestamp without time zone", "datetime" -> time(Type.TIMESTAMP, sizes);
            case "timestamptz", "timestamp with time zone" -> time(Type.TIMESTAMP_TZ, sizes);
            case "time", "time without time zone" -> time(Type.TIME, sizes);
            case "interval" -> interval(sizes);
            default -> {
                Type type = withoutSizes(lower);
                if (!sizes.isEmpty()) {
                    throw new TufaException(SqlState.SYNTAX_ERROR, "the type " + name + " takes no size");
                }
                yield of(type);
            }
        };
    }

    /** Returns the type of a row, whose fields need distinct names. */
    public static DeclaredType struct(List<Field> fields) {
        Type type = Type.struct(fields);
        for (int i = 0; i < fields.size(); i++) {
            String name = fields.get(i).name();
            if (type.indexOf(name) != i) {
                throw new TufaException(
                        SqlState.DUPLICATE_COLUMN, "a row has two fields named \"" + name + "\"; rename one");
            }
        }
        return of(type);
    }

    /** Returns the type of an array of this. */
    public DeclaredType array() {
        return of(Type.list(type));
    }

    private static Type withoutSizes(String name) {
        return switch (name) {
            case "boolean", "bool" -> Type.BOOLEAN;
            case "tinyint", "int1" -> Type.TINYINT;
            case "smallint", "int2" -> Type.SMALLINT;
            case "integer", "int", "int4" -> Type.INTEGER;
            case "bigint", "int8" -> Type.BIGINT;
            case "real", "float4" -> Type.REAL;
            case "double", "double precision", "float8" -> Type.DOUBLE;
            case "text", "string", "json" -> Type.VARCHAR;
            case "date" -> Type.DATE;

            case "bytea", "blob", "varbinary", "binary varying", "binary" -> Type.VARBINARY;
            case "uuid" -> Type.UUID;
            case "time with time zone",
                    "timetz",
                    "bit",
                    "jsonb",
                    "xml",
                    "serial",
                    "bigserial",
                    "smallserial",
                    "hugeint",
                    "money" -> throw TufaException.unsupported("the type " + name.toUpperCase(Locale.ROOT));
            default ->
                throw new TufaException(
                        SqlState.UNDEFINED_OBJECT,
                        "type \"" + name + "\" does not exist; the types are BOOLEAN, TINYINT, SMALLINT, INTEGER,"
                                + " BIGINT, REAL, DOUBLE, DECIMAL, VARCHAR, VARBINARY, UUID, DATE, TIME,"
                                + " TIMESTAMP, TIMESTAMPTZ, INTERVAL, ARRAY, MAP and ROW");
        };
    }

    private static DeclaredType decimal(List<Integer> sizes) {
        int precision = sizes.get(0);
        int scale = sizes.size() > 1 ? sizes.get(1) : 0;
        if (precision < 1 || precision > Type.MAX_PRECISION || scale > precision) {
            throw new TufaException(
                    SqlState.INVALID_PARAMETER_VALUE,
                    "DECIMAL(" + precision + "," + scale + ") needs 1 to 38 digits and a scale within them");
        }
        return of(Type.decimal(precision, scale));
    }

    private static DeclaredType text(List<Integer> sizes, int defaultLength) {
        if (sizes.size() > 1 || sizes.contains(0)) {
            throw new TufaException(SqlState.INVALID_PARAMETER_VALUE, "a text type takes one length of at least 1");
        }
        return of(Type.varchar(sizes.isEmpty() ? defaultLength : sizes.get(0)));
    }

    private static DeclaredType time(Type type, List<Integer> sizes) {
        if (sizes.size() > 1) {
            throw new TufaException(SqlState.INVALID_PARAMETER_VALUE, type.sqlName() + " takes one number of places");
        }
        return of(sizes.isEmpty() ? type : type.withPlaces(sizes.get(0)));
    }

    private static DeclaredType interval(List<Integer> sizes) {
        if (!sizes.isEmpty() && sizes.get(sizes.size() - 1) < Type.SECOND_PLACES) {
            throw TufaException.unsupported("an INTERVAL with fewer than 6 places");
        }
        return of(Type.INTERVAL);
    }
}

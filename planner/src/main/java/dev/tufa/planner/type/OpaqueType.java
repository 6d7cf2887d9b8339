package dev.tufa.planner.type;

import dev.tufa.exec.type.Field;
import dev.tufa.exec.type.Type;
import org.apache.calcite.sql.type.AbstractSqlType;
import org.apache.calcite.sql.type.SqlTypeName;

/**
 * One of Tufa's types that Calcite only carries along. Its own arrays, rows and zoned times come with rules, such as
 * flattening a row into columns, that our operators do not follow.
 */
final class OpaqueType extends AbstractSqlType {
    private static final long serialVersionUID = 1;

    private final Type type;

    OpaqueType(Type type) {
        super(SqlTypeName.VARBINARY, type.nullable(), null);
        this.type = type.withNullable(true);
        computeDigest();
    }

    /** Returns the type, always nullable. */
    Type type() {
        return type;
    }

    @Override
    protected void generateTypeString(StringBuilder text, boolean withDetail) {
        text.append(withDetail ? digest(type) : type.sqlName());
    }

    /** Calcite tells types apart by this text, so it must not be ambiguous whatever the fields are called. */
    private static String digest(Type type) {
        StringBuilder text = new StringBuilder(type.kind() + "(" + type.precision() + "," + type.scale());
        for (Field child : type.children()) {
            text.append(",\"").append(child.name().replace("\"", "\"\"")).append('"');
            text.append(digest(child.type())).append(child.type().nullable() ? "" : "!");
        }
        return text.append(')').toString();
    }
}

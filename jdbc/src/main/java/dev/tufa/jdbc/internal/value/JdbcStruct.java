package dev.tufa.jdbc.internal.value;

import dev.tufa.exec.type.Kind;
import dev.tufa.exec.type.Type;
import dev.tufa.planner.parse.ParsedStatement;
import java.sql.SQLException;
import java.sql.Struct;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A ROW value: its fields in order. */
public record JdbcStruct(Type type, List<@Nullable Object> fields) implements Struct {
    /** Makes a row to bind. */
    public static JdbcStruct toBind(@Nullable String typeName, @Nullable Object @Nullable [] fields)
            throws SQLException {
        Type type = Errors.guard(() -> ParsedStatement.parseType(Errors.notNull(typeName, "type")));
        if (fields == null || type.kind() != Kind.STRUCT || type.children().size() != fields.length) {
            throw Errors.invalid("a struct needs a type such as ROW(a INTEGER, b DATE), and a value for each field");
        }
        return new JdbcStruct(type, Arrays.asList(fields.clone()));
    }

    @Override
    public String getSQLTypeName() {
        return type.sqlName();
    }

    @Override
    public @Nullable Object[] getAttributes() {
        return fields.toArray();
    }

    @Override
    public @Nullable Object[] getAttributes(Map<String, Class<?>> types) {
        return getAttributes();
    }

    @Override
    public String toString() {
        return fields.toString();
    }
}

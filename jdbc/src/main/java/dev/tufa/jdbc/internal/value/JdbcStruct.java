package dev.tufa.jdbc.internal.value;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A ROW value. */
record JdbcStruct(String typeName, List<@Nullable Object> fields) implements java.sql.Struct {
    @Override
    public String getSQLTypeName() {
        return typeName;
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

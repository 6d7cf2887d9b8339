package dev.tufa.jdbc.internal.value;

import dev.tufa.exec.error.SqlState;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** An ARRAY value, held whole in memory. */
public final class JdbcArray implements java.sql.Array {
    private final JdbcType elementType;
    private final @Nullable Object[] elements;

    JdbcArray(JdbcType elementType, @Nullable Object[] elements) {
        this.elementType = elementType;
        this.elements = elements;
    }

    /** Makes an array to bind. Like any parameter, it takes its SQL type from its values. */
    public static JdbcArray toBind(String typeName, @Nullable Object @Nullable [] elements) throws SQLException {
        if (elements == null) {
            throw Errors.of(SqlState.NULL_VALUE_NOT_ALLOWED, "an array needs elements; bind a NULL array with setNull");
        }
        return new JdbcArray(new JdbcType(java.sql.Types.OTHER, typeName, Object.class, 0, 0), elements.clone());
    }

    @Override
    public String getBaseTypeName() {
        return elementType.name();
    }

    @Override
    public int getBaseType() {
        return elementType.code();
    }

    @Override
    public Object getArray() {
        return elements.clone();
    }

    @Override
    public Object getArray(Map<String, Class<?>> types) {
        return getArray();
    }

    @Override
    public Object getArray(long first, int count) throws SQLException {
        if (first < 1 || first > elements.length + 1L || count < 0) {
            throw Errors.of(
                    SqlState.ARRAY_SUBSCRIPT_ERROR,
                    "cannot read %d elements from number %d on; the array has %d"
                            .formatted(count, first, elements.length));
        }
        return Arrays.copyOfRange(elements, (int) first - 1, (int) Math.min(elements.length, first - 1 + count));
    }

    @Override
    public Object getArray(long first, int count, Map<String, Class<?>> types) throws SQLException {
        return getArray(first, count);
    }

    @Override
    public ResultSet getResultSet() throws SQLException {
        throw Errors.unsupported("reading an array as a result set");
    }

    @Override
    public ResultSet getResultSet(Map<String, Class<?>> types) throws SQLException {
        return getResultSet();
    }

    @Override
    public ResultSet getResultSet(long first, int count) throws SQLException {
        return getResultSet();
    }

    @Override
    public ResultSet getResultSet(long first, int count, Map<String, Class<?>> types) throws SQLException {
        return getResultSet();
    }

    @Override
    public void free() {}

    @Override
    public String toString() {
        return Arrays.deepToString(elements);
    }
}

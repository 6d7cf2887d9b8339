package dev.tufa.adapter.remote;

import com.google.common.base.CharMatcher;
import dev.tufa.exec.error.TufaException;
import dev.tufa.exec.type.Type;
import dev.tufa.exec.value.Ranges;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.sql.Types;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** What JDBC alone tells of a database. A subclass adds what is known of one product. */
class Dialect {
    /** The scale of a NUMERIC that declares none, as in our own tables. */
    private static final int DEFAULT_SCALE = 10;

    private static final int UNSIGNED_LONG_DIGITS = 20;
    private static final int NANOS_PER_MICRO = 1000;

    static Dialect of(Connection connection) throws SQLException {
        return switch (connection.getMetaData().getDatabaseProductName()) {
            case "PostgreSQL" -> new PostgreSqlDialect();
            case "H2" -> new H2Dialect();
            case "SQLite" -> new SqliteDialect();
            default -> new Dialect();
        };
    }

    /** Sets up a new connection. Most drivers stream a result only within a transaction. */
    void prepare(Connection connection) throws SQLException {
        try {
            connection.setReadOnly(true);
        } catch (SQLException ignored) {
            // It is a hint, which some drivers refuse. Only queries are sent.
        }
        if (connection.getMetaData().supportsTransactions()) {
            connection.setAutoCommit(false);
        }
    }

    /** Stops a statement that another thread is running, or fetching from. */
    void cancel(Connection connection, Statement statement) throws SQLException {
        statement.cancel();
    }

    /** Returns the clause that limits a query to a parameter's number of rows, or null if only the driver can. */
    @Nullable
    String limitClause() {
        return null;
    }

    /** Returns about how many rows a table has, without counting them, or a negative number if that is not known. */
    long estimateRows(Link link, RemoteName table, String quoted) throws SQLException {
        return -1;
    }

    List<RemoteColumn> columns(Link link, RemoteName table, String quoted) throws SQLException {
        PreparedStatement none = link.prepare("SELECT * FROM " + quoted + " WHERE 1 = 0", List.of());
        // Running it would take the right to read every column, but not every driver can describe it otherwise.
        ResultSetMetaData described = none.getMetaData();
        if (described == null) {
            described = none.executeQuery().getMetaData();
        }
        List<RemoteColumn> columns = new ArrayList<>();
        for (int column = 1; column <= described.getColumnCount(); column++) {
            columns.add(column(described, column));
        }
        return columns;
    }

    /** Returns a column that the user has asked to read as text. */
    RemoteColumn asText(String name) {
        return RemoteColumn.text(name);
    }

    /** Whether a column of a result is still what {@link #columns} found. */
    boolean isUnchanged(RemoteColumn expected, ResultSetMetaData result, int column) throws SQLException {
        boolean anyWillDo = expected.comparison() == RemoteColumn.Comparison.UNKNOWN; // It is read as printed.
        return anyWillDo || column(result, column).type().equals(expected.type());
    }

    /** Maps a column by its JDBC type. Only exact numbers are sure to compare alike everywhere. */
    RemoteColumn column(ResultSetMetaData described, int column) throws SQLException {
        String name = described.getColumnLabel(column);
        return switch (described.getColumnType(column)) {
            case Types.BOOLEAN -> plain(name, Type.BOOLEAN);
            case Types.BIT ->
                described.getPrecision(column) > 1
                        ? RemoteColumn.text(name)
                        : new RemoteColumn(name, Type.BOOLEAN, Dialect::readBit, RemoteColumn.Comparison.NULLS_ONLY);
            case Types.TINYINT -> exact(name, described.isSigned(column) ? Type.TINYINT : Type.SMALLINT);
            case Types.SMALLINT -> exact(name, described.isSigned(column) ? Type.SMALLINT : Type.INTEGER);
            case Types.INTEGER -> exact(name, described.isSigned(column) ? Type.INTEGER : Type.BIGINT);
            case Types.BIGINT ->
                exact(name, described.isSigned(column) ? Type.BIGINT : Type.decimal(UNSIGNED_LONG_DIGITS, 0));
            case Types.NUMERIC, Types.DECIMAL ->
                exact(name, decimal(described.getPrecision(column), described.getScale(column)));
            case Types.REAL -> plain(name, Type.REAL);
            case Types.FLOAT, Types.DOUBLE -> plain(name, Type.DOUBLE);
            case Types.CHAR, Types.NCHAR ->
                new RemoteColumn(name, Type.VARCHAR, Dialect::readPadded, RemoteColumn.Comparison.NULLS_ONLY);
            case Types.VARCHAR, Types.NVARCHAR -> plain(name, Type.VARCHAR);
            case Types.BINARY, Types.VARBINARY, Types.LONGVARBINARY, Types.BLOB -> plain(name, Type.VARBINARY);
            case Types.DATE -> plain(name, Type.DATE);
            case Types.TIME -> new RemoteColumn(name, Type.TIME, Dialect::readTime, RemoteColumn.Comparison.NULLS_ONLY);
            case Types.TIMESTAMP -> plain(name, Type.TIMESTAMP);
            case Types.TIMESTAMP_WITH_TIMEZONE -> plain(name, Type.TIMESTAMP_TZ);
            case Types.ARRAY, Types.STRUCT, Types.REF, Types.REF_CURSOR, Types.JAVA_OBJECT ->
                unreadable(name, described.getColumnTypeName(column));
            default -> RemoteColumn.text(name);
        };
    }

    /** Returns the nearest DECIMAL. A value that it cannot hold exactly is an error when it is read. */
    static Type decimal(int precision, int scale) {
        return precision <= 0 || scale < 0 || scale > Type.MAX_PRECISION
                ? Type.decimal(Type.MAX_PRECISION, DEFAULT_SCALE)
                : Type.decimal(Math.min(Math.max(precision, scale), Type.MAX_PRECISION), scale);
    }

    /** Returns a column that is read with JDBC's own getter for its type. */
    static RemoteColumn plain(String name, Type type) {
        return new RemoteColumn(name, type, readerOf(type), RemoteColumn.Comparison.NULLS_ONLY);
    }

    static RemoteColumn exact(String name, Type type) {
        return plain(name, type).compared(RemoteColumn.Comparison.SAME);
    }

    /** The table's other columns stay readable. */
    private static RemoteColumn unreadable(String name, String typeName) {
        RemoteColumn.Reader refusal = (row, column) -> {
            throw TufaException.unsupported("the type " + typeName);
        };
        return new RemoteColumn(name, Type.VARCHAR, refusal, RemoteColumn.Comparison.UNKNOWN);
    }

    private static RemoteColumn.Reader readerOf(Type type) {
        return switch (type.kind()) {
            case BOOLEAN -> (row, column) -> unlessNull(row.getBoolean(column), row);
            case TINYINT, SMALLINT, INTEGER, BIGINT -> (row, column) -> unlessNull(row.getLong(column), row);
            case REAL -> (row, column) -> unlessNull(row.getFloat(column), row);
            case DOUBLE -> (row, column) -> unlessNull(row.getDouble(column), row);
            case DECIMAL -> ResultSet::getBigDecimal;
            case VARBINARY -> ResultSet::getBytes;
            case UUID -> (row, column) -> row.getObject(column, UUID.class);
            case DATE -> (row, column) -> row.getObject(column, LocalDate.class);
            case TIME -> (row, column) -> row.getObject(column, LocalTime.class);
            case TIMESTAMP -> (row, column) -> row.getObject(column, LocalDateTime.class);
            case TIMESTAMP_TZ -> Dialect::readInstant;
            default -> ResultSet::getString;
        };
    }

    private static @Nullable Object unlessNull(Object value, ResultSet row) throws SQLException {
        return row.wasNull() ? null : value;
    }

    /** MySQL reports a TINYINT(1) as a bit, whatever it holds. */
    private static @Nullable Object readBit(ResultSet row, int column) throws SQLException {
        return unlessNull(truthOf(row.getLong(column)), row);
    }

    /** Returns 0 and 1 as truth values, and any other number as it is. */
    static Object truthOf(long number) {
        return number == 0 || number == 1 ? (Object) (number == 1) : (Object) number;
    }

    /** Padding is no part of a CHAR's value, and our comparisons would not ignore it. */
    static @Nullable Object readPadded(ResultSet row, int column) throws SQLException {
        String text = row.getString(column);
        return text == null ? null : CharMatcher.is(' ').trimTrailingFrom(text);
    }

    /** The last nanosecond of the day would otherwise pass for 24:00. */
    private static @Nullable Object readTime(ResultSet row, int column) throws SQLException {
        LocalTime time = row.getObject(column, LocalTime.class);
        if (time != null && time.toNanoOfDay() % NANOS_PER_MICRO != 0) {
            throw Ranges.exceeded(time.toString(), Type.TIME);
        }
        return time;
    }

    private static @Nullable Object readInstant(ResultSet row, int column) throws SQLException {
        OffsetDateTime time = row.getObject(column, OffsetDateTime.class);
        return time == null ? null : time.toInstant();
    }

    /** Calls a chain of a driver's own methods, from its connection on. Gives null if this driver lacks one. */
    static @Nullable Object callDriver(Connection connection, String... methods) throws SQLException {
        Object target = connection.unwrap(Connection.class);
        try {
            for (String method : methods) {
                target = target.getClass().getMethod(method).invoke(target);
            }
            return target;
        } catch (ReflectiveOperationException e) {
            return null;
        }
    }

    /** Returns the number that a query gives first, or -1 if it gives none. */
    static long number(Link link, String sql, Object... values) throws SQLException {
        try (ResultSet rows = link.prepare(sql, List.of(values)).executeQuery()) {
            return rows.next() && rows.getObject(1) instanceof Number number ? number.longValue() : -1;
        }
    }
}

package dev.tufa.sqllogictest;

import java.sql.Array;
import java.sql.Blob;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.sql.Struct;
import java.sql.Timestamp;
import java.sql.Types;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import org.duckdb.DuckDBResultSet;

/** Reads a result as text that is the same for Tufa and DuckDB, with nested values in full and every bit of a float. */
final class ExactRows {
    private ExactRows() {}

    static List<String> of(Connection connection, String sql) throws SQLException {
        try (Statement statement = connection.createStatement();
                ResultSet result = statement.executeQuery(sql)) {
            int width = result.getMetaData().getColumnCount();
            List<String> rows = new ArrayList<>();
            while (result.next()) {
                StringJoiner row = new StringJoiner(" | ");
                for (int column = 1; column <= width; column++) {
                    row.add(text(cell(result, column)));
                }
                rows.add(row.toString());
            }
            return rows;
        }
    }

    /** The old classes of JDBC have another calendar, and a TIME of theirs has no fraction. */
    static Object cell(ResultSet result, int column) throws SQLException {
        return switch (result.getMetaData().getColumnType(column)) {
            case Types.TIMESTAMP -> result.getObject(column, LocalDateTime.class);
            // DuckDB gives a LocalDate unasked, and goes by way of the old class when it is asked for one.
            case Types.DATE ->
                result instanceof DuckDBResultSet
                        ? result.getObject(column)
                        : result.getObject(column, LocalDate.class);
            case Types.TIME -> result.getObject(column, LocalTime.class);
            default -> result.getObject(column);
        };
    }

    private static String text(Object value) throws SQLException {
        if (value instanceof Array array) {
            return text(array.getArray());
        } else if (value instanceof Struct struct) {
            return text(struct.getAttributes());
        } else if (value instanceof Object[] items) {
            StringJoiner list = new StringJoiner(", ", "[", "]");
            for (Object item : items) {
                list.add(text(item));
            }
            return list.toString();
        } else if (value instanceof Map<?, ?> map) {
            List<String> entries = new ArrayList<>();
            for (Map.Entry<?, ?> entry : map.entrySet()) {
                entries.add(text(entry.getKey()) + "=" + text(entry.getValue()));
            }
            return entries.stream().sorted().collect(Collectors.joining(", ", "{", "}"));
        } else if (value instanceof Blob blob) {
            return text(blob.getBytes(1, (int) blob.length()));
        } else if (value instanceof byte[] bytes) {
            return "x" + HexFormat.of().formatHex(bytes);
        } else if (value instanceof Timestamp timestamp) {
            return timestamp.toLocalDateTime().toString();
        } else if (value instanceof OffsetDateTime instant) {
            return instant.toInstant().toString();
        }
        return value instanceof String string ? "'" + string + "'" : String.valueOf(value);
    }
}

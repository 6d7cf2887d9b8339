package dev.tufa.sqllogictest;

import java.math.BigDecimal;
import java.sql.Array;
import java.sql.Blob;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.sql.Struct;
import java.time.OffsetDateTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What an engine made of a query: its rows, or an error.
 *
 * @param error the SQLSTATE and the message, or empty
 */
record Answer(List<String> rows, String error) {
    private static final int TIMEOUT_SECONDS = 10;

    /** Runs a query. Its rows are sorted unless it is {@code ordered}. */
    static Answer of(Connection connection, String sql, boolean ordered) {
        Answer first = attempt(connection, sql, ordered);
        // One timeout may be the machine's doing.
        return first.error.startsWith("57014") ? attempt(connection, sql, ordered) : first;
    }

    private static Answer attempt(Connection connection, String sql, boolean ordered) {
        try (Statement statement = connection.createStatement()) {
            statement.setQueryTimeout(TIMEOUT_SECONDS);
            try (ResultSet result = statement.executeQuery(sql)) {
                List<String> rows = read(result);
                return new Answer(ordered ? rows : rows.stream().sorted().toList(), "");
            }
        } catch (SQLException e) {
            return new Answer(List.of(), (Objects.toString(e.getSQLState(), "") + " " + e.getMessage()).strip());
        }
    }

    private static List<String> read(ResultSet result) throws SQLException {
        int width = result.getMetaData().getColumnCount();
        List<String> rows = new ArrayList<>();
        while (result.next()) {
            StringJoiner row = new StringJoiner(" ");
            for (int column = 1; column <= width; column++) {
                row.add(cell(result, column));
            }
            rows.add(row.toString());
        }
        return rows;
    }

    /** Writes every digit of a number, but not its type or scale, nor the sign of a zero. */
    private static String cell(ResultSet result, int column) throws SQLException {
        boolean zoned = result.getMetaData().getColumnTypeName(column).equals("timestamptz");
        Object value = zoned ? result.getObject(column, OffsetDateTime.class) : ExactRows.cell(result, column);
        if (value == null) {
            return "NULL";
        } else if (value instanceof Double number) {
            return Double.isFinite(number) ? plain(BigDecimal.valueOf(number)) : number.toString();
        } else if (value instanceof BigDecimal number) {
            return plain(number);
        } else if (value instanceof OffsetDateTime instant) {
            return instant.toInstant().toString();
        } else if (value instanceof byte[] || value instanceof Blob) {
            return Arrays.toString(result.getBytes(column));
        } else if (value instanceof Struct row) {
            // As PostgreSQL writes a row, since its driver gives only that text.
            return Stream.of(row.getAttributes())
                    .map(field -> field == null ? "" : field.equals("") ? "\"\"" : field.toString())
                    .collect(Collectors.joining(",", "(", ")"));
        } else if (value instanceof Array array) {
            return Arrays.toString((Object[]) array.getArray());
        }
        return value.equals("") ? "(empty)" : value.toString();
    }

    private static String plain(BigDecimal number) {
        BigDecimal stripped = number.stripTrailingZeros();
        return Math.abs(stripped.scale()) > 40 ? stripped.toString() : stripped.toPlainString();
    }

    boolean failed() {
        return !error.isEmpty();
    }

    /** The error's code and first words, without the numbers in them. Empty if there is no error. */
    String kindOfError() {
        String words = error.lines().findFirst().orElse("").replaceAll("(?<=.{6})\\d+", "");
        return words.substring(0, Math.min(words.length(), 50));
    }

    /** A line that shows the error, or the rows from the first that is not the same in {@code other}. */
    String shownAgainst(Answer other) {
        if (failed()) {
            return error.lines().findFirst().orElseThrow();
        }
        int first = Math.max(0, Arrays.mismatch(rows.toArray(), other.rows.toArray()));
        return "%d rows; from row %d: %s"
                .formatted(rows.size(), first + 1, rows.subList(first, Math.min(rows.size(), first + 8)));
    }
}

package dev.tufa.adapter.remote;

import com.google.common.collect.Maps;
import dev.tufa.exec.column.Cells;
import dev.tufa.exec.error.SqlState;
import dev.tufa.exec.error.TufaException;
import dev.tufa.exec.type.Kind;
import dev.tufa.exec.type.Type;
import java.nio.charset.StandardCharsets;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * SQLite, where a column may hold values of any type. Each value is read as it is stored, and must fit the column's
 * type exactly. Where the declared type leaves open how values are stored, the first rows decide.
 */
final class SqliteDialect extends Dialect {
    private static final int SAMPLE_ROWS = 1000;
    private static final Pattern DECIMAL =
            Pattern.compile("(?:NUMERIC|DECIMAL) *\\( *(\\d{1,4}) *(?:, *(\\d{1,4}) *)?\\)");
    private static final List<Type> UNTYPED = List.of(Type.BIGINT, Type.DOUBLE, Type.VARBINARY, Type.VARCHAR);
    private static final char REPLACEMENT = '\uFFFD';

    /** The driver streams, and the file was opened read-only. */
    @Override
    void prepare(Connection connection) {}

    @Override
    String limitClause() {
        return "LIMIT ?";
    }

    @Override
    long estimateRows(Link link, RemoteName table, String quoted) {
        try {
            return table.isView()
                    ? -1
                    : number(
                            link, "SELECT max(_rowid_) - (SELECT min(_rowid_) FROM " + quoted + ") + 1 FROM " + quoted);
        } catch (SQLException withoutRowId) {
            return -1;
        }
    }

    /** Every value is checked as it is read. */
    @Override
    boolean isUnchanged(RemoteColumn expected, ResultSetMetaData result, int column) {
        return true;
    }

    @Override
    List<RemoteColumn> columns(Link link, RemoteName table, String quoted) throws SQLException {
        Map<String, List<Type>> candidates = new LinkedHashMap<>();
        String sql = "SELECT name, upper(type) FROM pragma_table_xinfo(?) WHERE hidden <> 1";
        try (ResultSet rows = link.prepare(sql, List.of(table.table())).executeQuery()) {
            while (rows.next()) {
                candidates.put(rows.getString(1), new ArrayList<>(candidatesFor(rows.getString(2))));
            }
        }
        Set<String> declaredText = Set.copyOf(
                Maps.filterValues(candidates, List.of(Type.VARCHAR)::equals).keySet());
        if (candidates.values().stream().anyMatch(types -> types.size() > 1)) {
            narrow(List.copyOf(candidates.values()), link, quoted);
        }
        // No value fits all of these, so there were only NULLs.
        candidates.replaceAll((name, types) -> types.equals(UNTYPED) ? List.of(Type.VARCHAR) : types);
        List<RemoteColumn> columns = new ArrayList<>();
        // Only a table's TEXT column turns the numbers that it is given into text.
        candidates.forEach((name, types) ->
                columns.add(column(name, types.get(0), !table.isView() && declaredText.contains(name))));
        return columns;
    }

    /** Returns the types to try, best first. The first four cases are SQLite's rules for a column's affinity. */
    private static List<Type> candidatesFor(String declared) {
        Matcher decimal = DECIMAL.matcher(declared);
        if (declared.contains("INT")) {
            return List.of(Type.BIGINT);
        } else if (Stream.of("CHAR", "CLOB", "TEXT").anyMatch(declared::contains)) {
            return List.of(Type.VARCHAR);
        } else if (declared.contains("BLOB")) {
            // A view's computed column may be reported as a BLOB, whatever it holds.
            return List.of(Type.VARBINARY, Type.BIGINT, Type.DOUBLE, Type.VARCHAR);
        } else if (Stream.of("REAL", "FLOA", "DOUB").anyMatch(declared::contains)) {
            return List.of(Type.DOUBLE);
        } else if (decimal.matches()) {
            int scale = decimal.group(2) == null ? 0 : Integer.parseInt(decimal.group(2));
            return List.of(decimal(Integer.parseInt(decimal.group(1)), scale), Type.DOUBLE, Type.VARCHAR);
        }
        return switch (declared) {
            case "BOOL", "BOOLEAN" -> List.of(Type.BOOLEAN, Type.BIGINT, Type.VARCHAR);
            case "DATE" -> List.of(Type.DATE, Type.TIMESTAMP, Type.BIGINT, Type.DOUBLE, Type.VARCHAR);
            case "DATETIME", "TIMESTAMP" -> List.of(Type.TIMESTAMP, Type.BIGINT, Type.DOUBLE, Type.VARCHAR);
            // Whole numbers come as integers, so a few of them say nothing of the rest.
            case "NUMERIC", "DECIMAL" -> List.of(decimal(0, 0), Type.DOUBLE, Type.VARCHAR);
            default -> UNTYPED;
        };
    }

    /** Removes the candidates that a value in the first rows does not fit, but never a column's last. */
    private static void narrow(List<List<Type>> candidates, Link link, String quoted) throws SQLException {
        try (ResultSet rows = link.prepare("SELECT * FROM " + quoted + " LIMIT ?", List.of(SAMPLE_ROWS))
                .executeQuery()) {
            while (rows.next()) {
                for (int column = 0; column < candidates.size(); column++) {
                    List<Type> types = candidates.get(column);
                    if (types.size() > 1) {
                        Object stored = rows.getObject(column + 1);
                        types.subList(0, types.size() - 1).removeIf(type -> !fits(stored, type));
                    }
                }
            }
        }
    }

    private static boolean fits(@Nullable Object stored, Type type) {
        try {
            Cells.toPhysical(type, convert(stored, type));
            return true;
        } catch (TufaException misfit) {
            return false;
        }
    }

    private static RemoteColumn column(String name, Type type, boolean holdsOnlyText) {
        // Integers and floating-point numbers compare by value, and there is no NaN.
        RemoteColumn.Comparison comparison = type.equals(Type.BIGINT) || type.equals(Type.DOUBLE)
                ? RemoteColumn.Comparison.SAME
                : holdsOnlyText ? RemoteColumn.Comparison.LOOSE_EQUALITY : RemoteColumn.Comparison.NULLS_ONLY;
        return new RemoteColumn(name, type, (row, column) -> convert(stored(row, column), type), comparison);
    }

    @Override
    RemoteColumn asText(String name) {
        return column(name, Type.VARCHAR, false);
    }

    private static @Nullable Object stored(ResultSet row, int column) throws SQLException {
        Object value = row.getObject(column);
        // The driver replaces bytes that are not UTF-8.
        boolean replaced = value instanceof String text
                && text.indexOf(REPLACEMENT) >= 0
                && !Arrays.equals(text.getBytes(StandardCharsets.UTF_8), row.getBytes(column));
        if (replaced) {
            throw new TufaException(SqlState.INVALID_ENCODING, "the text is not UTF-8");
        }
        return value;
    }

    /** Returns a stored value as one of the type, or else as it is. */
    private static @Nullable Object convert(@Nullable Object stored, Type type) {
        try {
            if (stored instanceof Integer number && type.kind() == Kind.BOOLEAN) {
                return truthOf(number);
            } else if (stored instanceof Number && type.kind() == Kind.VARCHAR) {
                return stored.toString();
            } else if (stored instanceof String text && type.kind() == Kind.DATE) {
                return LocalDate.parse(text);
            } else if (stored instanceof String text && type.kind() == Kind.TIMESTAMP) {
                return LocalDateTime.parse(text.contains(":") ? text.replace(' ', 'T') : text + "T00:00");
            }
            return stored;
        } catch (DateTimeException notIso) {
            return stored;
        }
    }
}

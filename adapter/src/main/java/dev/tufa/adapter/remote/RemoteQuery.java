package dev.tufa.adapter.remote;

import dev.tufa.exec.table.ColumnFilter;
import dev.tufa.exec.table.ScanRequest;
import dev.tufa.exec.type.Kind;
import dev.tufa.exec.type.Type;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.time.temporal.TemporalAccessor;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.StringJoiner;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** The SELECT that one scan sends. It holds the filters and the limit only where they mean the same there. */
final class RemoteQuery {
    /** Below what any common database allows in a statement or in one IN list. */
    private static final int MAX_VALUES = 900;

    private static final int LAST_YEAR = 9999;

    private final StringJoiner conditions = new StringJoiner(" AND ", " WHERE ", "").setEmptyValue("");
    private final List<Object> values = new ArrayList<>();
    private final String sql;
    private long maxRows;

    RemoteQuery(String table, List<RemoteColumn> columns, Quoting quoting, Dialect dialect, ScanRequest request) {
        // SQLite takes a quoted name that has no qualifier for a string, if no column has it.
        IntFunction<String> reference =
                column -> "t." + quoting.quote(columns.get(column).name());
        StringJoiner selected = new StringJoiner(", ").setEmptyValue("1");
        request.columns().forEach(column -> selected.add(reference.apply(column)));
        boolean exact = true;
        for (ColumnFilter filter : request.filters()) {
            exact &= add(filter, reference.apply(filter.column()), columns.get(filter.column()));
        }
        String limit = "";
        if (exact && request.limit().isPresent()) {
            limit = limit(request.limit().getAsLong(), dialect.limitClause());
        }
        this.sql = "SELECT " + selected + " FROM " + table + " t" + conditions + limit;
    }

    PreparedStatement prepare(Link link) throws SQLException {
        PreparedStatement statement = link.prepare(sql, values);
        if (maxRows > 0 && maxRows <= Integer.MAX_VALUE) {
            statement.setMaxRows((int) maxRows);
        }
        return statement;
    }

    private String limit(long rows, @Nullable String clause) {
        if (clause == null) {
            maxRows = rows;
            return "";
        }
        values.add(rows);
        return " " + clause;
    }

    /** Adds a filter if that loses no wanted row, and returns whether only wanted rows will come. */
    private boolean add(ColumnFilter filter, String reference, RemoteColumn column) {
        ColumnFilter.Test test = filter.test();
        boolean nullTest = filter.values().isEmpty();
        boolean safe = switch (column.comparison()) {
            case SAME -> true;
            case LOOSE_EQUALITY -> nullTest || test == ColumnFilter.Test.EQUAL || test == ColumnFilter.Test.IN;
            case NULLS_ONLY -> nullTest;
            case UNKNOWN -> false;
        };
        if (!safe
                || values.size() + filter.values().size() > MAX_VALUES
                || !filter.values().stream().allMatch(RemoteQuery::travelsUnchanged)) {
            return false;
        }
        Type type = column.type();
        String marker = travelsAsText(type) ? "CAST(? AS " + type.sqlName() + ")" : "?";
        String markers = String.join(", ", Collections.nCopies(filter.values().size(), marker));
        conditions.add(reference + " " + operator(test).formatted(markers));
        filter.values().forEach(value -> values.add(bound(value, type)));
        return nullTest || column.comparison() == RemoteColumn.Comparison.SAME;
    }

    private static String operator(ColumnFilter.Test test) {
        return switch (test) {
            case EQUAL -> "= %s";
            case NOT_EQUAL -> "<> %s";
            case LESS -> "< %s";
            case LESS_OR_EQUAL -> "<= %s";
            case GREATER -> "> %s";
            case GREATER_OR_EQUAL -> ">= %s";
            case IN -> "IN (%s)";
            case IS_NULL -> "IS NULL";
            case IS_NOT_NULL -> "IS NOT NULL";
        };
    }

    /** SQLite binds NaN as NULL, PostgreSQL refuses a NUL, and each writes the years beyond four digits its own way. */
    private static boolean travelsUnchanged(Object value) {
        if (value instanceof Double || value instanceof Float) {
            return Double.isFinite(((Number) value).doubleValue());
        } else if (value instanceof String text) {
            return text.indexOf('\0') < 0;
        } else if (value instanceof Instant instant) {
            return travelsUnchanged(instant.atOffset(ZoneOffset.UTC));
        } else if (value instanceof TemporalAccessor time) {
            int year = LocalDate.from(time).getYear();
            return year >= 1 && year <= LAST_YEAR;
        }
        return true;
    }

    /** Drivers pass a date or time through the JVM's zone, which moves one that falls into a gap. */
    private static boolean travelsAsText(Type type) {
        return type.kind().isDatetime() || type.kind() == Kind.UUID;
    }

    private static Object bound(Object value, Type type) {
        if (travelsAsText(type)) {
            return value.toString();
        } else if (type.kind().isInteger()) {
            return ((Number) value).longValue();
        } else if (type.kind().isFloating()) {
            return ((Number) value).doubleValue();
        }
        return value;
    }
}

package dev.tufa.adapter.remote;

import dev.tufa.exec.type.Type;
import java.sql.Connection;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;

/** PostgreSQL. Types go by name, since its driver reports money as a DOUBLE and an enum as a VARCHAR. */
final class PostgreSqlDialect extends Dialect {
    @Override
    void cancel(Connection connection, Statement statement) throws SQLException {
        // Statement.cancel does nothing while a later part of the result is being fetched.
        callDriver(connection, "cancelQuery");
        statement.cancel();
    }

    @Override
    String limitClause() {
        return "LIMIT ?";
    }

    @Override
    long estimateRows(Link link, RemoteName table, String quoted) throws SQLException {
        return table.isView()
                ? -1
                : number(link, "SELECT reltuples FROM pg_catalog.pg_class WHERE oid = to_regclass(?)", quoted);
    }

    @Override
    List<RemoteColumn> columns(Link link, RemoteName table, String quoted) throws SQLException {
        List<RemoteColumn> columns = super.columns(link, table, quoted);
        if (number(link, "SELECT 1 WHERE current_setting('server_encoding') = 'UTF8'") == 1) {
            return columns;
        }
        // Text that the server's encoding cannot hold would be an error there, where here it equals nothing.
        return columns.stream()
                .map(column -> column.comparison() == RemoteColumn.Comparison.LOOSE_EQUALITY
                        ? column.compared(RemoteColumn.Comparison.NULLS_ONLY)
                        : column)
                .toList();
    }

    @Override
    RemoteColumn column(ResultSetMetaData described, int column) throws SQLException {
        String name = described.getColumnLabel(column);
        return switch (described.getColumnTypeName(column)) {
            case "bool" -> exact(name, Type.BOOLEAN);
            case "int2", "smallserial" -> exact(name, Type.SMALLINT);
            case "int4", "serial" -> exact(name, Type.INTEGER);
            case "int8", "bigserial" -> exact(name, Type.BIGINT);
            case "oid" -> plain(name, Type.BIGINT);
            // As here, NaN equals itself and is above all numbers, and the two zeros are equal.
            case "float4" -> exact(name, Type.REAL);
            case "float8" -> exact(name, Type.DOUBLE);
            case "numeric" -> exact(name, decimal(described.getPrecision(column), described.getScale(column)));
            case "text", "varchar" -> plain(name, Type.VARCHAR).compared(RemoteColumn.Comparison.LOOSE_EQUALITY);
            case "bpchar" ->
                new RemoteColumn(name, Type.VARCHAR, Dialect::readPadded, RemoteColumn.Comparison.LOOSE_EQUALITY);
            case "bytea" -> plain(name, Type.VARBINARY);
            case "uuid" -> exact(name, Type.UUID);
            case "date" -> exact(name, Type.DATE);
            case "time" -> plain(name, Type.TIME);
            case "timestamp" -> exact(name, Type.TIMESTAMP);
            case "timestamptz" -> exact(name, Type.TIMESTAMP_TZ);
            default -> RemoteColumn.text(name);
        };
    }
}

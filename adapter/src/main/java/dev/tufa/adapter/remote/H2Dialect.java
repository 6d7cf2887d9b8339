package dev.tufa.adapter.remote;

import dev.tufa.exec.type.Type;
import java.sql.Connection;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Statement;

/** H2. */
final class H2Dialect extends Dialect {
    @Override
    void prepare(Connection connection) throws SQLException {
        super.prepare(connection);
        // H2 computes a whole result before it gives the first row. A server may: there a lazy query cannot be stopped.
        if (Boolean.FALSE.equals(callDriver(connection, "getSession", "isRemote"))) {
            try (Statement statement = connection.createStatement()) {
                statement.execute("SET LAZY_QUERY_EXECUTION TRUE");
            }
        }
    }

    @Override
    void cancel(Connection connection, Statement statement) throws SQLException {
        // A lazy query of a view heeds only its session.
        callDriver(connection, "getSession", "cancel");
        statement.cancel();
    }

    @Override
    String limitClause() {
        return "FETCH FIRST ? ROWS ONLY";
    }

    @Override
    long estimateRows(Link link, RemoteName table, String quoted) throws SQLException {
        String sql = "SELECT ROW_COUNT_ESTIMATE FROM INFORMATION_SCHEMA.TABLES"
                + " WHERE TABLE_SCHEMA = ? AND TABLE_NAME = ?";
        return table.isView() ? -1 : number(link, sql, table.schemaLabel(), table.table());
    }

    @Override
    RemoteColumn column(ResultSetMetaData described, int column) throws SQLException {
        RemoteColumn general = super.column(described, column);
        return switch (described.getColumnTypeName(column)) {
            case "BOOLEAN", "DOUBLE PRECISION", "DATE", "TIMESTAMP", "TIMESTAMP WITH TIME ZONE" ->
                general.compared(RemoteColumn.Comparison.SAME);
            case "CHARACTER", "CHARACTER VARYING", "VARCHAR_IGNORECASE" ->
                general.compared(RemoteColumn.Comparison.LOOSE_EQUALITY);
            case "REAL" -> plain(general.name(), Type.REAL);
            case "DECFLOAT" -> plain(general.name(), decimal(0, 0));
            case "UUID" -> plain(general.name(), Type.UUID).compared(RemoteColumn.Comparison.LOOSE_EQUALITY);
            default -> general;
        };
    }
}

package dev.tufa.jdbc;

import dev.tufa.exec.column.Backend;
import java.sql.Connection;
import java.sql.SQLException;
import org.jspecify.annotations.Nullable;

/** What a connection offers beyond JDBC. Get one with {@code connection.unwrap(TufaConnection.class)}. */
public interface TufaConnection extends Connection {
    /**
     * Runs a query and returns its result as batches of columns.
     *
     * @param parameters a value for each {@code ?}, of any class that {@code PreparedStatement.setObject} takes
     */
    BatchStream query(String sql, @Nullable Object... parameters) throws SQLException;

    /** Returns the backend that builds the database's columns. */
    Backend backend() throws SQLException;

    /** Returns the bytes that the database's running queries and open results have reserved. Tables do not count. */
    long reservedBytes() throws SQLException;
}

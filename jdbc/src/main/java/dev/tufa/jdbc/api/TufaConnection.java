package dev.tufa.jdbc.api;

import dev.tufa.exec.column.Backend;
import dev.tufa.exec.column.MaterializedBatch;
import dev.tufa.exec.table.Table;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Collection;
import java.util.List;
import java.util.function.BinaryOperator;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.vector.ipc.ArrowReader;
import org.jspecify.annotations.Nullable;

/**
 * What a connection offers beyond JDBC. Get one with {@code connection.unwrap(TufaConnection.class)}.
 *
 * <p>Registered tables and defined functions belong to this connection alone, and go when it is closed. An exception
 * from their code is the cause of an SQLException with the SQLSTATE 38000.
 */
public interface TufaConnection extends Connection {
    /**
     * Runs a query and returns its result as batches of columns.
     *
     * @param parameters a value for each {@code ?}, of any class that {@code PreparedStatement.setObject} takes
     */
    BatchStream query(String sql, @Nullable Object... parameters) throws SQLException;

    /** Runs a query and returns all its rows as records; see {@link BatchStream#nextRecords}. */
    <R extends Record> List<R> queryRecords(Class<R> type, String sql, @Nullable Object... parameters)
            throws SQLException;

    /**
     * Runs a query and returns its result as Arrow batches, which are computed as they are loaded. The caller closes
     * the reader, and must not write to its vectors, which may share the buffers of the Arrow backend.
     */
    ArrowReader queryArrow(String sql, @Nullable Object... parameters) throws SQLException;

    /** As the other {@code queryArrow}, but always copies, into the buffers of an allocator. */
    ArrowReader queryArrow(BufferAllocator allocator, String sql, @Nullable Object... parameters) throws SQLException;

    /**
     * Lets SQL read the records that a collection now holds, as a temporary table with a column for each component.
     * Like every {@code register}, it replaces a table that was registered under the name, and hides a lasting one.
     */
    <R extends Record> void register(String name, Class<R> type, Collection<? extends R> records) throws SQLException;

    /** Lets SQL read a table of your own. Its schema and statistics are asked for once, now. */
    void register(String name, Table table) throws SQLException;

    /** Lets SQL read batches of one schema. The caller still closes them, which it may do at once. */
    void registerBatches(String name, List<MaterializedBatch> batches) throws SQLException;

    /** Lets SQL scan the batches of a reader once. The connection closes the reader after that, or with the table. */
    void registerArrow(String name, ArrowReader reader) throws SQLException;

    /** Drops a registered table, with any views that read it, and returns whether there was one. */
    boolean unregister(String name) throws SQLException;

    /**
     * Inserts all records or none, as one INSERT does, and returns how many. Components find their columns by name,
     * and the other columns get their defaults.
     *
     * @param table a name as SQL writes it, with any schema and quotes
     */
    <R extends Record> long append(String table, Class<R> type, Collection<? extends R> records) throws SQLException;

    /** As {@link #append}, for batches of one schema. The caller still closes them. */
    long appendBatches(String table, List<MaterializedBatch> batches) throws SQLException;

    /** Starts to collect rows for the given columns of a table, or for all if none is given. The caller closes it. */
    Appender appender(String table, String... columns) throws SQLException;

    /** Defines a scalar function. It overloads one of the same name with other parameters, and replaces any other. */
    void defineFunction(String name, ScalarFunction function) throws SQLException;

    /** Defines an aggregate, which also works over a window. */
    void defineAggregate(String name, Aggregate<?, ?, ?> aggregate) throws SQLException;

    /** Defines an aggregate that combines a group's values two at a time, in any order and grouping. */
    <T> void defineAggregate(String name, Class<T> type, BinaryOperator<T> combine) throws SQLException;

    /** Defines a table function without parameters. */
    <R> void defineTableFunction(String name, Class<R> row, Supplier<? extends Stream<? extends R>> code)
            throws SQLException;

    /**
     * Defines a function for FROM. Its stream is read only as far as the query needs, and is always closed. A NULL
     * argument gives no rows, without a call.
     *
     * @param parameter the class of the one parameter, or a record with a component for each
     * @param row the class of the one column, or a record with a component for each
     */
    <A, R> void defineTableFunction(
            String name, Class<A> parameter, Class<R> row, Function<? super A, ? extends Stream<? extends R>> code)
            throws SQLException;

    /** Drops the defined functions of a name, and returns whether there were any. */
    boolean dropFunction(String name) throws SQLException;

    /** Returns the backend that builds the database's columns. */
    Backend backend() throws SQLException;

    /** Returns the bytes that the database's running queries and open results have reserved. Tables do not count. */
    long reservedBytes() throws SQLException;
}

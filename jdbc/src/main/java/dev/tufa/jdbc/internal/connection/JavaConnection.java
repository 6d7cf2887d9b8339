package dev.tufa.jdbc.internal.connection;

import dev.tufa.exec.column.Backend;
import dev.tufa.exec.column.MaterializedBatch;
import dev.tufa.exec.error.SqlState;
import dev.tufa.exec.error.TufaException;
import dev.tufa.exec.memory.Owner;
import dev.tufa.exec.registry.UserFunction;
import dev.tufa.exec.table.Table;
import dev.tufa.exec.type.Schema;
import dev.tufa.jdbc.api.Aggregate;
import dev.tufa.jdbc.api.Appender;
import dev.tufa.jdbc.api.BatchStream;
import dev.tufa.jdbc.api.ScalarFunction;
import dev.tufa.jdbc.api.TufaConnection;
import dev.tufa.jdbc.internal.extension.AggregateStates;
import dev.tufa.jdbc.internal.extension.ArrowTable;
import dev.tufa.jdbc.internal.extension.BatchTable;
import dev.tufa.jdbc.internal.extension.GuardedTable;
import dev.tufa.jdbc.internal.extension.RecordTable;
import dev.tufa.jdbc.internal.extension.StreamedRows;
import dev.tufa.jdbc.internal.mapping.ColumnMatch;
import dev.tufa.jdbc.internal.result.ArrowResult;
import dev.tufa.jdbc.internal.value.Errors;
import dev.tufa.planner.session.Extensions;
import dev.tufa.planner.session.Session;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.function.BinaryOperator;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.vector.ipc.ArrowReader;
import org.apache.calcite.avatica.AvaticaFactory;
import org.apache.calcite.avatica.UnregisteredDriver;
import org.jspecify.annotations.Nullable;

/** The part of a connection that works with Java's objects and with Arrow. */
abstract class JavaConnection extends StrictConnection implements TufaConnection {
    JavaConnection(UnregisteredDriver driver, AvaticaFactory factory, String url) {
        super(driver, factory, url);
    }

    abstract Session session();

    abstract Holdings holdings();

    private Extensions extensions() throws SQLException {
        checkOpen();
        return session().extensions();
    }

    @Override
    public <R extends Record> List<R> queryRecords(Class<R> type, String sql, @Nullable Object... parameters)
            throws SQLException {
        List<R> all = new ArrayList<>();
        try (BatchStream stream = query(sql, parameters)) {
            for (List<R> some = stream.nextRecords(type); some != null; some = stream.nextRecords(type)) {
                all.addAll(some);
            }
        }
        return all;
    }

    @Override
    public ArrowReader queryArrow(String sql, @Nullable Object... parameters) throws SQLException {
        Backend backend = backend();
        return Errors.guard(() -> ArrowResult.of(query(sql, parameters), backend, null));
    }

    @Override
    public ArrowReader queryArrow(BufferAllocator allocator, String sql, @Nullable Object... parameters)
            throws SQLException {
        Errors.notNull(allocator, "allocator");
        Backend backend = backend();
        return Errors.guard(() -> ArrowResult.of(query(sql, parameters), backend, allocator));
    }

    @Override
    public <R extends Record> void register(String name, Class<R> type, Collection<? extends R> records)
            throws SQLException {
        registerOwned(name, owner -> tableOf(type, records));
    }

    @Override
    public void register(String name, Table table) throws SQLException {
        registerOwned(name, owner -> GuardedTable.of(name, Errors.notNull(table, "table")));
    }

    @Override
    public void registerBatches(String name, List<MaterializedBatch> batches) throws SQLException {
        registerOwned(name, owner -> tableOf(batches).adoptedBy(backend(), owner));
    }

    @Override
    public void registerArrow(String name, ArrowReader reader) throws SQLException {
        registerOwned(name, owner -> {
            ArrowTable table = new ArrowTable(name, Errors.notNull(reader, "reader"));
            owner.onRelease(table::release);
            return table;
        });
    }

    /** Makes a table, which gives the owner whatever must be released with it. */
    private interface TableMaker {
        Table make(Owner owner) throws SQLException;
    }

    private void registerOwned(String name, TableMaker table) throws SQLException {
        try (Owner owner = new Owner()) {
            Errors.run(() -> extensions().register(Errors.notNull(name, "name"), table.make(owner), owner));
        }
    }

    private static Table tableOf(Class<? extends Record> type, Collection<? extends Record> records)
            throws SQLException {
        return new RecordTable(Errors.notNull(type, "class"), Errors.notNull(records, "collection"));
    }

    private static BatchTable tableOf(List<MaterializedBatch> batches) throws SQLException {
        return BatchTable.of(Errors.notNull(batches, "list of batches"));
    }

    @Override
    public boolean unregister(String name) throws SQLException {
        return Errors.guard(() -> extensions().unregister(Errors.notNull(name, "name")));
    }

    @Override
    public <R extends Record> long append(String table, Class<R> type, Collection<? extends R> records)
            throws SQLException {
        return appendRows(table, () -> tableOf(type, records));
    }

    @Override
    public long appendBatches(String table, List<MaterializedBatch> batches) throws SQLException {
        if (Errors.notNull(batches, "list of batches").isEmpty()) {
            return appendRows(table, () -> new BatchTable(columnsOf(table), batches));
        }
        return appendRows(table, () -> tableOf(batches));
    }

    /** Runs as a statement, which closing the connection cancels. */
    long appendRows(String table, Errors.EngineCall<Table> source) throws SQLException {
        Errors.notNull(table, "table");
        Table rows = Errors.guard(source);
        try (JdbcStatement statement = (JdbcStatement) createStatement()) {
            return statement.runner.run(cancellation -> session()
                    .extensions()
                    .append(table, rows, columns -> targets(rows.schema().names(), table, columns), cancellation));
        }
    }

    @Override
    public Appender appender(String table, String... columns) throws SQLException {
        List<String> names = Arrays.asList(Errors.notNull(columns, "array of columns"));
        return Errors.guard(() -> {
            Schema all = columnsOf(table);
            return new TableAppender(this, table, names.isEmpty() ? all : all.select(targets(names, table, all)));
        });
    }

    /** Leaves NOT NULL for the insertion to check. */
    private Schema columnsOf(String table) throws SQLException {
        return BatchTable.nullable(extensions().columnsOf(Errors.notNull(table, "table")));
    }

    private static List<Integer> targets(List<String> names, String table, Schema columns) {
        List<Integer> targets = new ArrayList<>();
        for (String name : names) {
            int column = ColumnMatch.find(name, columns.names(), "table " + table);
            if (targets.contains(column)) {
                throw new TufaException(
                        SqlState.DUPLICATE_COLUMN, "column \"%s\" is given twice".formatted(columns.name(column)));
            }
            targets.add(column);
        }
        return targets;
    }

    @Override
    public void defineFunction(String name, ScalarFunction function) throws SQLException {
        define(name, function, lower -> function.named(lower));
    }

    @Override
    public void defineAggregate(String name, Aggregate<?, ?, ?> aggregate) throws SQLException {
        define(name, aggregate, lower -> AggregateStates.define(lower, aggregate));
    }

    @Override
    public <T> void defineAggregate(String name, Class<T> type, BinaryOperator<T> combine) throws SQLException {
        define(name, combine, lower -> AggregateStates.define(lower, type, combine));
    }

    @Override
    public <R> void defineTableFunction(String name, Class<R> row, Supplier<? extends Stream<? extends R>> code)
            throws SQLException {
        define(name, code, lower -> StreamedRows.define(lower, row, code));
    }

    @Override
    public <A, R> void defineTableFunction(
            String name, Class<A> parameter, Class<R> row, Function<? super A, ? extends Stream<? extends R>> code)
            throws SQLException {
        define(name, code, lower -> StreamedRows.define(lower, parameter, row, code));
    }

    private void define(String name, Object code, Function<String, UserFunction> function) throws SQLException {
        Errors.notNull(code, "function");
        String lower = Errors.notNull(name, "name").toLowerCase(Locale.ROOT);
        Errors.run(() -> extensions().define(function.apply(lower)));
    }

    @Override
    public boolean dropFunction(String name) throws SQLException {
        return extensions().undefine(Errors.notNull(name, "name"));
    }
}

package dev.tufa.jdbc.internal.connection;

import com.google.common.base.Strings;
import dev.tufa.adapter.catalog.QualifiedName;
import dev.tufa.exec.column.Backend;
import dev.tufa.exec.error.SqlState;
import dev.tufa.exec.table.BatchReader;
import dev.tufa.exec.type.Schema;
import dev.tufa.jdbc.api.BatchStream;
import dev.tufa.jdbc.internal.metadata.Listings;
import dev.tufa.jdbc.internal.value.Errors;
import dev.tufa.jdbc.internal.value.Parameters;
import dev.tufa.planner.session.Description;
import dev.tufa.planner.session.Session;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicBoolean;
import org.apache.calcite.avatica.AvaticaFactory;
import org.apache.calcite.avatica.AvaticaStatement;
import org.apache.calcite.avatica.Meta;
import org.apache.calcite.avatica.QueryState;
import org.apache.calcite.avatica.UnregisteredDriver;
import org.jspecify.annotations.Nullable;

/** A connection to a {@link Session}. */
final class JdbcConnection extends TransactionalConnection {
    private final Url address;
    private final Session session;
    private final Holdings holdings;
    private final OpenConnections.Watch watch;
    private final Set<StatementRunner> runners = ConcurrentHashMap.newKeySet();
    private final AtomicBoolean closed = new AtomicBoolean();

    JdbcConnection(UnregisteredDriver driver, AvaticaFactory factory, String url, Url address) {
        super(driver, factory, url);
        this.address = address;
        this.session = OpenDatabases.connect(address);
        this.holdings = new Holdings(address, session);
        this.watch = OpenConnections.watch(this, holdings::abandon);
    }

    @Override
    Session session() {
        return session;
    }

    @Override
    Holdings holdings() {
        return holdings;
    }

    boolean hasFolder() {
        return address.location() instanceof Location.Folder;
    }

    /** Returns a statement's runner, which closes with the connection at the latest. */
    StatementRunner newRunner(AvaticaStatement statement, int resultType) {
        StatementRunner runner = new StatementRunner(this, statement, resultType != ResultSet.TYPE_FORWARD_ONLY);
        runners.add(runner);
        return runner;
    }

    void forget(StatementRunner runner) {
        runners.remove(runner);
    }

    private Description describe(String sql) throws SQLException {
        return Errors.guard(() -> session.check(Errors.notNull(sql, "SQL")));
    }

    @Override
    public BatchStream query(String sql, @Nullable Object... parameters) throws SQLException {
        List<@Nullable Object> values = new ArrayList<>();
        for (Object parameter : Errors.notNull(parameters, "array of parameters")) {
            values.add(Parameters.toLogical(parameter));
        }
        JdbcStatement statement = (JdbcStatement) createStatement();
        try {
            return statement.runner.queryBatches(sql, values, statement::close);
        } catch (SQLException e) {
            statement.close();
            throw e;
        }
    }

    @Override
    public Backend backend() throws SQLException {
        checkOpen();
        return session.database().backend();
    }

    @Override
    public long reservedBytes() throws SQLException {
        checkOpen();
        return session.database().reservedBytes();
    }

    @Override
    public AvaticaStatement createStatement(int type, int concurrency, int holdability) throws SQLException {
        checkResultKind(type, concurrency);
        return super.createStatement(type, concurrency, holdability);
    }

    @Override
    public PreparedStatement prepareStatement(String sql, int type, int concurrency, int holdability)
            throws SQLException {
        checkResultKind(type, concurrency);
        return new JdbcPreparedStatement(this, sql, describe(sql), type, holdability);
    }

    @Override
    public PreparedStatement prepareStatement(String sql, int generatedKeys) throws SQLException {
        Errors.checkGeneratedKeys(generatedKeys);
        return prepareStatement(sql);
    }

    private void checkResultKind(int type, int concurrency) throws SQLException {
        checkOpen();
        if (!metaData.supportsResultSetConcurrency(type, concurrency)) {
            throw Errors.unsupported("an updatable or scroll-sensitive result set");
        }
    }

    @Override
    protected ResultSet createResultSet(Meta.MetaResultSet listing, QueryState state) throws SQLException {
        Schema schema = Listings.schemaOf(listing);
        return present(schema, Listings.rowsOf(listing, schema));
    }

    /** Gives rows that no query computed as the result of a statement that closes with it. */
    ResultSet present(Schema schema, BatchReader rows) throws SQLException {
        JdbcStatement statement = (JdbcStatement) createStatement();
        statement.closeOnCompletion();
        return statement.runner.present(schema, rows);
    }

    @Override
    public void commit() throws SQLException {
        super.commit();
        for (StatementRunner runner : runners) {
            runner.committed();
        }
    }

    @Override
    public void setReadOnly(boolean readOnly) throws SQLException {
        checkOpen();
        session.setReadOnly(readOnly);
    }

    @Override
    public boolean isReadOnly() throws SQLException {
        checkOpen();
        return session.isReadOnly();
    }

    @Override
    public String getCatalog() throws SQLException {
        checkOpen();
        return QualifiedName.CATALOG;
    }

    @Override
    public void setCatalog(@Nullable String catalog) throws SQLException {
        if (!getCatalog().equalsIgnoreCase(catalog) && !Strings.isNullOrEmpty(catalog)) {
            throw Errors.of(
                    SqlState.UNDEFINED_DATABASE,
                    "only tufa can be the current catalog; write an attached database's name before its tables");
        }
    }

    @Override
    public void setSchema(@Nullable String schema) throws SQLException {
        checkOpen();
        Errors.guard(() -> {
            session.setSearchPath(List.of(schema == null ? QualifiedName.PUBLIC : schema));
            return true;
        });
    }

    @Override
    public String getSchema() throws SQLException {
        checkOpen();
        return session.searchPath().get(0);
    }

    @Override
    public void setHoldability(int holdability) throws SQLException {
        if (!metaData.supportsResultSetHoldability(holdability)) {
            throw Errors.invalid(holdability + " is not one of ResultSet's holdability constants");
        }
        super.setHoldability(holdability);
    }

    @Override
    public String nativeSQL(String sql) throws SQLException {
        checkOpen();
        return sql;
    }

    @Override
    public Map<String, Class<?>> getTypeMap() throws SQLException {
        checkOpen();
        return new HashMap<>();
    }

    @Override
    public boolean isValid(int timeoutSeconds) throws SQLException {
        Errors.notNegative(timeoutSeconds, "timeout");
        return !isClosed();
    }

    @Override
    protected void checkOpen() throws SQLException {
        if (isClosed()) {
            throw Errors.connectionClosed();
        }
    }

    @Override
    public boolean isClosed() {
        return closed.get();
    }

    @Override
    public void abort(Executor executor) throws SQLException {
        Errors.notNull(executor, "executor");
        close();
    }

    @Override
    public void close() {
        if (closed.compareAndSet(false, true)) {
            try {
                runners.forEach(StatementRunner::cancel);
                runners.forEach(StatementRunner::close);
                holdings.closeAppenders();
            } finally {
                disconnect();
            }
        }
    }

    private void disconnect() {
        try {
            OpenDatabases.disconnect(address, session);
        } finally {
            watch.end();
        }
    }
}

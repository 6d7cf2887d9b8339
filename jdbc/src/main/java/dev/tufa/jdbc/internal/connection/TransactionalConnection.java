package dev.tufa.jdbc.internal.connection;

import dev.tufa.exec.error.SqlState;
import dev.tufa.exec.pipeline.Cancellation;
import dev.tufa.jdbc.internal.value.Errors;
import dev.tufa.planner.session.Transactions;
import java.sql.SQLException;
import java.sql.Savepoint;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.calcite.avatica.AvaticaFactory;
import org.apache.calcite.avatica.UnregisteredDriver;

/** The part of a connection that begins and ends transactions. SQL's BEGIN and COMMIT act on the same ones. */
abstract class TransactionalConnection extends JavaConnection {
    private final AtomicInteger savepoints = new AtomicInteger();

    TransactionalConnection(UnregisteredDriver driver, AvaticaFactory factory, String url) {
        super(driver, factory, url);
    }

    private Transactions transactions() throws SQLException {
        checkOpen();
        return session().transactions();
    }

    /** JDBC forbids ending a transaction in auto-commit mode, but one that BEGIN has opened may as well be ended. */
    private Transactions dueTransactions() throws SQLException {
        if (!transactions().isDue()) {
            throw Errors.of(SqlState.NO_ACTIVE_TRANSACTION, "there is no transaction; call setAutoCommit(false) first");
        }
        return transactions();
    }

    @Override
    public void setAutoCommit(boolean autoCommit) throws SQLException {
        Errors.run(() -> transactions().setAutoCommit(autoCommit, new Cancellation()));
    }

    @Override
    public boolean getAutoCommit() throws SQLException {
        return transactions().autoCommit();
    }

    @Override
    public void commit() throws SQLException {
        Errors.run(() -> dueTransactions().commit(new Cancellation()));
    }

    @Override
    public void rollback() throws SQLException {
        Errors.run(() -> dueTransactions().rollback());
    }

    @Override
    public Savepoint setSavepoint() throws SQLException {
        return Errors.guard(
                () -> new JdbcSavepoint(transactions().savepoint(null), null, savepoints.incrementAndGet()));
    }

    @Override
    public Savepoint setSavepoint(String name) throws SQLException {
        Errors.notNull(name, "savepoint's name");
        return Errors.guard(() -> new JdbcSavepoint(transactions().savepoint(name), name, 0));
    }

    @Override
    public void rollback(Savepoint savepoint) throws SQLException {
        Errors.run(() -> transactions().rollbackTo(JdbcSavepoint.placeOf(savepoint)));
    }

    @Override
    public void releaseSavepoint(Savepoint savepoint) throws SQLException {
        Errors.run(() -> transactions().release(JdbcSavepoint.placeOf(savepoint)));
    }

    /** Takes any level that snapshot isolation satisfies; JDBC lets a driver give more than is asked for. */
    @Override
    public void setTransactionIsolation(int level) throws SQLException {
        checkOpen();
        switch (level) {
            case TRANSACTION_READ_UNCOMMITTED, TRANSACTION_READ_COMMITTED, TRANSACTION_REPEATABLE_READ -> {}
            case TRANSACTION_SERIALIZABLE ->
                throw Errors.of(
                        SqlState.FEATURE_NOT_SUPPORTED,
                        "SERIALIZABLE is not supported; use TRANSACTION_REPEATABLE_READ, which is snapshot isolation");
            default -> throw Errors.invalid(level + " is not an isolation level; use TRANSACTION_REPEATABLE_READ");
        }
    }

    @Override
    public int getTransactionIsolation() throws SQLException {
        checkOpen();
        return TRANSACTION_REPEATABLE_READ;
    }
}

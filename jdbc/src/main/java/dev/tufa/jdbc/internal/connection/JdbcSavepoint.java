package dev.tufa.jdbc.internal.connection;

import dev.tufa.exec.error.SqlState;
import dev.tufa.jdbc.internal.value.Errors;
import dev.tufa.planner.session.Transactions;
import java.sql.SQLException;
import java.sql.Savepoint;
import org.jspecify.annotations.Nullable;

/** A savepoint, which has a name or else a number. */
record JdbcSavepoint(Transactions.Savepoint place, @Nullable String name, int number) implements Savepoint {
    static Transactions.Savepoint placeOf(@Nullable Savepoint savepoint) throws SQLException {
        if (savepoint instanceof JdbcSavepoint own) {
            return own.place;
        }
        throw Errors.of(SqlState.INVALID_SAVEPOINT, "the savepoint is not one that setSavepoint returned");
    }

    @Override
    public int getSavepointId() throws SQLException {
        if (name != null) {
            throw Errors.of(SqlState.INVALID_SAVEPOINT, "the savepoint has a name, and so no number");
        }
        return number;
    }

    @Override
    public String getSavepointName() throws SQLException {
        if (name == null) {
            throw Errors.of(SqlState.INVALID_SAVEPOINT, "the savepoint has a number, and so no name");
        }
        return name;
    }
}

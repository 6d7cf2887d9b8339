package dev.tufa.jdbc.internal.connection;

import dev.tufa.jdbc.internal.value.Errors;
import dev.tufa.planner.session.Batch;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;

/** A statement that is given its SQL when it runs. */
final class JdbcStatement extends StrictStatement {
    JdbcStatement(JdbcConnection connection, int type, int holdability) {
        super(connection, type, holdability);
    }

    @Override
    public boolean execute(String sql) throws SQLException {
        return runner.execute(sql, List.of());
    }

    @Override
    public ResultSet executeQuery(String sql) throws SQLException {
        return runner.query(sql, List.of());
    }

    @Override
    public long executeLargeUpdate(String sql) throws SQLException {
        return runner.update(sql, List.of());
    }

    @Override
    public void addBatch(String sql) throws SQLException {
        checkOpen();
        batch.add(new Batch.Entry(Errors.notNull(sql, "SQL"), List.of()));
    }
}

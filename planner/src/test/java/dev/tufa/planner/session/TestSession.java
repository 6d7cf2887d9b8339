package dev.tufa.planner.session;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.tufa.exec.column.MaterializedBatch;
import dev.tufa.exec.error.SqlState;
import dev.tufa.exec.error.TufaException;
import dev.tufa.exec.pipeline.Cancellation;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** A private database with one connection, which must have given all query memory back when it is closed. */
final class TestSession implements AutoCloseable {
    final Database database;
    final Session session;

    TestSession() {
        this(Settings.DEFAULT);
    }

    TestSession(Settings settings) {
        database = Database.open(settings);
        session = database.connect(settings);
    }

    static TufaException failure(SqlState state, Runnable action) {
        TufaException error = catchThrowableOfType(TufaException.class, action::run);
        assertThat(error).as("an error with SQLSTATE %s", state.code()).isNotNull();
        assertThat(error.state()).as(error.getMessage()).isEqualTo(state);
        return error;
    }

    /** Returns a query's rows, or one row with a statement's count. */
    List<List<Object>> run(String sql, Object... values) {
        Result result = session.execute(sql, Arrays.asList(values), new Cancellation());
        if (result instanceof Result.Count count) {
            return List.of(List.of(count.rows()));
        }
        try (Result.Rows rows = (Result.Rows) result) {
            List<List<Object>> all = new ArrayList<>();
            for (MaterializedBatch batch = rows.next(); batch != null; batch = rows.next()) {
                all.addAll(batch.intoRows());
            }
            return all;
        }
    }

    Object value(String sql, Object... values) {
        List<List<Object>> rows = run(sql, values);
        assertThat(rows).hasSize(1);
        return rows.get(0).get(0);
    }

    TufaException fails(SqlState state, String sql, Object... values) {
        return failure(state, () -> run(sql, values));
    }

    @Override
    public void close() {
        assertThat(database.reservedBytes()).isZero();
        session.close();
        database.close();
    }
}

package dev.tufa.jdbc.internal.connection;

import dev.tufa.planner.session.Session;
import java.sql.Connection;

/** Lets the shell reach behind a connection, where it gets typed batches and a statement's progress. */
public final class Sessions {
    private Sessions() {}

    /** Returns the session of one of this driver's connections. */
    public static Session of(Connection connection) {
        return ((JdbcConnection) connection).session();
    }
}

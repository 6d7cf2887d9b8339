package dev.tufa.jdbc;

import dev.tufa.jdbc.api.TufaConnection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.List;

/** A connection with the Java API at hand. */
abstract class JavaApiTestBase extends JdbcTestBase {
    /** Settings under which small inputs already take many batches, splits and workers, and spill. */
    static final String TINY = "threads=4;internal.batch_rows=7;internal.segment_rows=20;internal.poison_scratch=true;"
            + "internal.check_backend=true;internal.plan_round_trip=true;internal.force_spill=true";

    TufaConnection tufa() throws SQLException {
        return connection.unwrap(TufaConnection.class);
    }

    void reconnect(String settings) throws SQLException {
        connection.close();
        connection = DriverManager.getConnection("jdbc:tufa:;" + settings);
        statement = connection.createStatement();
    }

    List<String> query(String sql) throws SQLException {
        return lines(statement.executeQuery(sql));
    }
}

package dev.tufa.sqllogictest;

import com.google.common.base.Joiner;
import dev.tufa.sqllogictest.generator.Sql;
import dev.tufa.sqllogictest.generator.Table;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.function.UnaryOperator;

/** An engine with its settings, on which generated queries run. */
record Engine(String name, Opener opener, UnaryOperator<String> spelling) {
    static final Engine DUCKDB = new Engine("DuckDB", Databases::openDuckDb);

    Engine(String name, Opener opener) {
        this(name, opener, UnaryOperator.identity());
    }

    /** Opens an empty database. */
    interface Opener {
        Connection open() throws SQLException;
    }

    /** Tufa in a configuration, with one more setting. */
    static Engine tufa(Configuration configuration, String setting, String value) {
        return tufa(configuration, Map.of(setting, value));
    }

    static Engine tufa(Configuration configuration, Map<String, String> settings) {
        Properties properties = configuration.properties();
        properties.putAll(settings);
        return new Engine(
                "Tufa --config " + configuration + " --set "
                        + Joiner.on(" --set ").withKeyValueSeparator('=').join(settings),
                () -> DriverManager.getConnection("jdbc:tufa:", properties));
    }

    /** PostgreSQL, with tables that are temporary and so go when the connection does. */
    static Engine postgreSql(String url) {
        return new Engine(
                "PostgreSQL",
                () -> {
                    Connection connection = DriverManager.getConnection(url);
                    Databases.execute(
                            connection, "SET search_path = pg_temp; SET jit = off; " + Databases.POSTGRESQL_TYPES);
                    Databases.execute(connection, "CREATE TYPE pair AS (x integer, y varchar)");
                    return connection;
                },
                Table::forPostgreSql);
    }

    Answer answer(Connection connection, Sql query, boolean ordered) {
        return Answer.of(connection, spelling.apply(query.toString()), ordered);
    }

    Connection load(List<Table> tables) throws SQLException {
        Connection connection = opener.open();
        try {
            Databases.execute(connection, "SET TIME ZONE 'America/New_York'");
            for (Table table : tables) {
                for (String sql : table.statements()) {
                    Databases.execute(connection, spelling.apply(sql));
                }
            }
            return connection;
        } catch (SQLException e) {
            connection.close();
            throw e;
        }
    }
}

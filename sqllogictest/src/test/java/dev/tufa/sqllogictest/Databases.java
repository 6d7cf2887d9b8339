package dev.tufa.sqllogictest;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import dev.tufa.exec.column.Backend;
import dev.tufa.jdbc.api.TufaConnection;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.duckdb.DuckDBConnection;

/** Runs a script on a new, empty database of one of the engines. */
final class Databases {
    static final String POSTGRESQL_TYPES = "CREATE DOMAIN double AS float8; CREATE DOMAIN tinyint AS smallint";

    private static final Pattern CONNECTION_STATE = Pattern.compile(
            "(?im)(^|; *)(SET|ATTACH|BEGIN|START|connection)\\b|\\b(TEMP|TEMPORARY|pg_temp|STORE_REJECTS)\\b");

    private Databases() {}

    /** Runs on Tufa. Memory or temporary files that are left behind count as failures. */
    static Outcome runOnTufa(Script script, Properties properties) throws IOException, SQLException {
        try (Folder files = new Folder();
                Folder spills = new Folder()) {
            properties.setProperty("temp_directory", spills.path().toString());
            Outcome outcome;
            Backend backend;
            List<Failure> failures = new ArrayList<>();
            String url = "jdbc:tufa:mem:" + files.path().getFileName();
            ScriptRunner.Connector connector = () -> DriverManager.getConnection(url, properties);
            try (Connection connection = connector.connect()) {
                outcome = ScriptRunner.run(script, connection, connector, Dialect.TUFA, files.path());
                failures.addAll(outcome.failures());
                TufaConnection tufa = connection.unwrap(TufaConnection.class);
                backend = tufa.backend();
                expectNone(tufa.reservedBytes(), script, "bytes reserved", failures);
                if (!properties.containsKey("internal.evict_chunks")) {
                    expectNone(spills.countFiles(), script, "temporary files", failures);
                }
            }
            expectNone(spills.countFiles(), script, "temporary files after closing", failures);
            expectNone(backend.allocatedBytes(), script, "bytes allocated by the backend", failures);
            return new Outcome(outcome.records(), outcome.queries(), failures);
        }
    }

    /**
     * Runs on a durable database. Unless the script keeps state in its connection, the database is reopened after each
     * statement, and every third time first written anew by a checkpoint.
     */
    static Outcome runOnTufaDurably(Script script, Properties properties) throws IOException, SQLException {
        try (Folder files = new Folder();
                Folder database = new Folder()) {
            ScriptRunner.Connector plain =
                    () -> DriverManager.getConnection("jdbc:tufa:" + database.path(), properties);
            if (CONNECTION_STATE.matcher(script.text()).find()) {
                try (Connection connection = plain.connect()) {
                    return ScriptRunner.run(script, connection, plain, Dialect.TUFA, files.path());
                }
            }
            AtomicInteger opens = new AtomicInteger();
            ScriptRunner.Connector checkpointing = () -> {
                if (opens.incrementAndGet() % 3 == 0) {
                    try (Connection connection = plain.connect()) {
                        execute(connection, "CHECKPOINT");
                    }
                }
                return plain.connect();
            };
            return ScriptRunner.runReconnecting(script, checkpointing, Dialect.TUFA, files.path());
        }
    }

    private static void expectNone(long count, Script script, String what, List<Failure> failures) {
        if (count != 0) {
            failures.add(new Failure(script.name(), 0, "", "left " + count + " " + what));
        }
    }

    static Outcome runOnDuckDb(Script script) throws IOException, SQLException {
        try (Folder files = new Folder();
                Connection connection = openDuckDb()) {
            return ScriptRunner.run(
                    script,
                    connection,
                    connection.unwrap(DuckDBConnection.class)::duplicate,
                    Dialect.DUCKDB,
                    files.path());
        }
    }

    /** Opens DuckDB, set to divide integers and order NULLs as PostgreSQL does. */
    static Connection openDuckDb() throws SQLException {
        Properties properties = new Properties();
        properties.setProperty("autoinstall_known_extensions", "false");
        Connection connection = DriverManager.getConnection("jdbc:duckdb:", properties);
        execute(connection, "SET integer_division = true; SET default_null_order = 'nulls_last_on_asc_first_on_desc'");
        execute(connection, "SET order_by_non_integer_literal = true");
        return connection;
    }

    /** Runs in a schema of its own on a PostgreSQL server on this machine, whose database has the C collation. */
    static Outcome runOnPostgreSql(Script script, String url) throws IOException, SQLException {
        String schema = "sqllogictest_" + ProcessHandle.current().pid() + "_"
                + Thread.currentThread().getId();
        try (Folder files = new Folder();
                Connection connection = DriverManager.getConnection(url)) {
            // COPY reads files as the server's user.
            Files.setPosixFilePermissions(files.path(), PosixFilePermissions.fromString("rwxr-xr-x"));
            execute(connection, "CREATE SCHEMA " + schema + "; SET search_path = " + schema);
            try {
                execute(connection, POSTGRESQL_TYPES);
                // A statement that waits for another of the script's connections would wait for ever.
                Properties others = new Properties();
                others.setProperty("options", "-c lock_timeout=2s -c search_path=" + schema);
                return ScriptRunner.run(
                        script,
                        connection,
                        () -> DriverManager.getConnection(url, others),
                        Dialect.POSTGRESQL,
                        files.path());
            } finally {
                execute(connection, "DROP SCHEMA " + schema + " CASCADE");
            }
        }
    }

    static void execute(Connection connection, String sql) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            statement.execute(sql);
        }
    }

    /** A temporary folder, which closing deletes. */
    private record Folder(Path path) implements AutoCloseable {
        Folder() throws IOException {
            this(Files.createTempDirectory("sqllogictest"));
        }

        long countFiles() throws IOException {
            try (Stream<Path> files = Files.walk(path)) {
                return files.filter(Files::isRegularFile).count();
            }
        }

        @Override
        public void close() throws IOException {
            MoreFiles.deleteRecursively(path, RecursiveDeleteOption.ALLOW_INSECURE);
        }
    }
}

package dev.tufa.bench.engine;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import dev.tufa.bench.answer.Answer;
import dev.tufa.bench.answer.Reading;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Map;
import java.util.Properties;

/** An engine in this process, and the connection to it. Closing deletes its files. */
public abstract sealed class Connected extends Engine permits Tufa, DuckDb {
    private final Path folder;
    private final Storage storage;
    private final String url;
    private final Properties settings;
    private Connection connection;

    /** Opens a new database, with its files and temporary files in a new folder. */
    Connected(String name, String urlPrefix, String memoryPrefix, Storage storage, Map<String, String> given)
            throws SQLException, IOException {
        super(name);
        this.folder = Files.createTempDirectory("bench");
        this.storage = storage;
        this.url = urlPrefix + (storage == Storage.FILE ? database().toString() : memoryPrefix + folder.getFileName());
        this.settings = new Properties();
        settings.setProperty("temp_directory", folder.resolve("spill").toString());
        settings.putAll(given);
        this.connection = DriverManager.getConnection(url, settings);
    }

    private Path database() {
        return folder.resolve("bench.db");
    }

    final Connection connection() {
        return connection;
    }

    /** A durable database is then checkpointed and opened again, so that queries start from its files. */
    @Override
    public void load(List<String> statements) throws SQLException {
        super.load(statements);
        if (storage == Storage.FILE) {
            execute("CHECKPOINT");
            connection.close();
            connection = DriverManager.getConnection(url, settings);
        }
    }

    @Override
    public final Run run(String sql, Reading reading) throws SQLException {
        return run(connection, sql, reading);
    }

    /** Opens one more connection to the same database. */
    final Connection connectAgain() throws SQLException {
        return DriverManager.getConnection(url, settings);
    }

    static Run run(Connection connection, String sql, Reading reading) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            long start = System.nanoTime();
            try (ResultSet result = statement.executeQuery(sql)) {
                Answer answer = reading.read(result);
                return new Run(answer, (System.nanoTime() - start) / 1e6);
            }
        }
    }

    @Override
    public final void execute(String sql) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            statement.execute(sql);
        }
    }

    @Override
    public final long diskBytes() {
        long bytes = 0;
        for (Path path : MoreFiles.fileTraverser().breadthFirst(database())) {
            bytes += Files.isRegularFile(path) ? path.toFile().length() : 0;
        }
        return bytes;
    }

    @Override
    public final void close() throws SQLException, IOException {
        connection.close();
        MoreFiles.deleteRecursively(folder, RecursiveDeleteOption.ALLOW_INSECURE);
    }
}

package dev.tufa.bench.engine;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.List;
import java.util.Objects;
import java.util.Properties;

/** DuckDB with default settings, but for the two that make its answers PostgreSQL's. */
public final class DuckDb extends Connected {
    /** Where the tables are. A checkpointed file is compressed, which makes some queries faster and others slower. */
    public enum Storage {
        MEMORY,
        FILE
    }

    private final Path folder;

    private DuckDb(String name, Connection connection, Path folder) {
        super(name, connection);
        this.folder = folder;
    }

    /** Opens a new database, which closing deletes. */
    public static DuckDb open(Storage storage, int threads) throws SQLException, IOException {
        Path folder = Files.createTempDirectory("bench-duckdb");
        Properties settings = new Properties();
        settings.setProperty("autoinstall_known_extensions", "false");
        settings.setProperty("threads", Integer.toString(threads));
        settings.setProperty("temp_directory", folder.resolve("spill").toString());
        DuckDb engine = switch (storage) {
            case MEMORY -> new DuckDb("DuckDB memory", DriverManager.getConnection("jdbc:duckdb:", settings), folder);
            case FILE ->
                new DuckDb(
                        "DuckDB file",
                        DriverManager.getConnection("jdbc:duckdb:" + folder.resolve("bench.db"), settings),
                        folder);
        };
        engine.execute("SET integer_division = true");
        engine.execute("SET default_null_order = 'nulls_last_on_asc_first_on_desc'");
        return engine;
    }

    @Override
    public void load(List<String> statements) throws SQLException {
        super.load(statements);
        if (Files.exists(folder.resolve("bench.db"))) {
            execute("CHECKPOINT");
        }
    }

    /** What DuckDB says that it holds. For a file that is only the part in its buffer pool. */
    @Override
    public long memoryBytes() throws SQLException {
        Object bytes = run("SELECT sum(memory_usage_bytes) FROM duckdb_memory()")
                .answer()
                .rows()
                .get(0)
                .get(0);
        return ((Number) Objects.requireNonNull(bytes)).longValue();
    }

    @Override
    public void close() throws SQLException, IOException {
        super.close();
        MoreFiles.deleteRecursively(folder, RecursiveDeleteOption.ALLOW_INSECURE);
    }
}

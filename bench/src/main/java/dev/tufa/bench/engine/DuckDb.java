package dev.tufa.bench.engine;

import java.io.IOException;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** DuckDB with default settings, but for the two that make its answers PostgreSQL's. */
public final class DuckDb extends Connected {
    /** Opens a new database, with a {@code memory_limit} unless that is null. */
    public DuckDb(Storage storage, int threads, @Nullable String memoryLimit) throws SQLException, IOException {
        super(
                "DuckDB " + storage.name().toLowerCase(Locale.ROOT),
                "jdbc:duckdb:",
                ":memory:",
                storage,
                settings(threads, memoryLimit));
    }

    private static Map<String, String> settings(int threads, @Nullable String memoryLimit) {
        Map<String, String> settings = new HashMap<>();
        settings.put("autoinstall_known_extensions", "false");
        settings.put("threads", Integer.toString(threads));
        settings.put("integer_division", "true");
        settings.put("default_null_order", "nulls_last_on_asc_first_on_desc");
        if (memoryLimit != null) {
            settings.put("memory_limit", memoryLimit);
        }
        return settings;
    }

    /** Opens a new database without a memory limit of ours. */
    public static DuckDb open(Storage storage, int threads) throws SQLException, IOException {
        return new DuckDb(storage, threads, null);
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
}

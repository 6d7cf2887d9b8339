package dev.tufa.bench.suite;

import dev.tufa.bench.engine.DuckDb;
import dev.tufa.bench.engine.Storage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.sql.SQLException;
import java.util.List;

/** The folder that caches a suite's rows as files, which DuckDB writes with its default settings. */
record DataFiles(Suite suite, Path data) {
    /** Writes a table's file unless an earlier run has, and returns the statement that makes a view of it. */
    String view(Table table, String extension) throws IOException, SQLException {
        String name = table.name() + extension;
        write(table, table.name(), name);
        return "CREATE VIEW %s AS SELECT * FROM %s".formatted(table.name(), quoted(name));
    }

    /** Writes a table, or a subquery on it, unless an earlier run has. */
    void write(Table table, String rows, String name) throws IOException, SQLException {
        if (Files.exists(file(name))) {
            return;
        }
        Path folder = data.resolve(suite.name());
        table.generate(folder);
        Files.createDirectories(file(""));
        try (DuckDb writer = DuckDb.open(Storage.MEMORY, Runtime.getRuntime().availableProcessors())) {
            writer.load(List.of(table.createStatement(false), table.copyStatement(folder)));
            writer.load(List.of("COPY %s TO %s".formatted(rows, quoted("partial-" + name))));
        }
        Files.move(file("partial-" + name), file(name), StandardCopyOption.ATOMIC_MOVE);
    }

    Path file(String name) {
        return data.resolve(suite.name() + "-files").resolve(name).toAbsolutePath();
    }

    String quoted(String name) {
        return "'" + (file("") + "/" + name).replace("'", "''") + "'";
    }
}

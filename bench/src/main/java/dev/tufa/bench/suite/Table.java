package dev.tufa.bench.suite;

import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * A table of a suite.
 *
 * @param columns the column definitions of CREATE TABLE
 * @param key the columns of the primary key, separated by commas; empty if there is none
 * @param lines generates the rows, with fields separated by {@code |} and NULL as an empty field
 */
public record Table(String name, String columns, String key, Supplier<Stream<String>> lines) {
    /** The statement that creates the table, with or without its primary key. */
    public String createStatement(boolean withKey) {
        return "CREATE TABLE %s (%s%s)"
                .formatted(name, columns, withKey && !key.isEmpty() ? ", PRIMARY KEY (" + key + ")" : "");
    }

    /** The statement that loads the file which {@link #generate} left in {@code folder}. */
    public String copyStatement(Path folder) {
        String path = file(folder).toAbsolutePath().toString().replace("'", "''");
        return "COPY %s FROM '%s' (DELIMITER '|', HEADER false)".formatted(name, path);
    }

    /** Writes the table's file into {@code folder}, unless an earlier run has. */
    public void generate(Path folder) throws IOException {
        if (Files.exists(file(folder))) {
            return;
        }
        // Renamed once whole, so that an interrupted run leaves no short file to be taken for the table.
        Path partial = Files.createDirectories(folder).resolve(name + ".partial");
        try (Writer out = Files.newBufferedWriter(partial);
                Stream<String> rows = lines.get()) {
            for (String line : (Iterable<String>) rows::iterator) {
                out.append(line).append('\n');
            }
        }
        Files.move(partial, file(folder), StandardCopyOption.ATOMIC_MOVE);
    }

    private Path file(Path folder) {
        return folder.resolve(name + ".csv");
    }
}

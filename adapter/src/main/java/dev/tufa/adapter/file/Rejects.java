package dev.tufa.adapter.file;

import dev.tufa.exec.type.Field;
import dev.tufa.exec.type.Schema;
import dev.tufa.exec.type.Type;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The rows that one statement's files were told to set aside, rather than fail on. Thread-safe. */
public final class Rejects {
    /** The name of the temporary table that shows them. */
    public static final String TABLE = "reject_errors";

    public static final Schema COLUMNS = Schema.of(
            new Field("file", Type.VARCHAR),
            new Field("line", Type.BIGINT),
            new Field("column_name", Type.VARCHAR),
            new Field("csv_line", Type.VARCHAR),
            new Field("error_message", Type.VARCHAR));

    private final Map<String, List<Row>> byFile = new TreeMap<>();

    /**
     * One bad row.
     *
     * @param column null if the row as a whole is at fault
     */
    public record Row(long line, @Nullable String column, String text, String problem) {}

    /** Gives all the bad rows of a file, which may be none. */
    public synchronized void put(String file, List<Row> rows) {
        byFile.put(file, rows);
    }

    /** Whether any file was read in this way. */
    public synchronized boolean areCollected() {
        return !byFile.isEmpty();
    }

    /** Returns the rows of the table. */
    public synchronized List<List<@Nullable Object>> toRows() {
        List<List<@Nullable Object>> table = new ArrayList<>();
        byFile.forEach((file, rows) -> rows.forEach(
                row -> table.add(Arrays.asList(file, row.line(), row.column(), row.text(), row.problem()))));
        return table;
    }
}

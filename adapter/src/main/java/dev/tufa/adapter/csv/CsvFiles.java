package dev.tufa.adapter.csv;

import dev.tufa.adapter.file.FileSource;
import dev.tufa.exec.pipeline.Cancellation;
import dev.tufa.exec.pipeline.Environment;
import dev.tufa.exec.pipeline.Tuning;
import dev.tufa.exec.plan.TableRef;
import dev.tufa.exec.table.Table;
import dev.tufa.exec.type.Schema;
import java.time.ZoneOffset;
import java.util.Map;

/** Describes CSV files to the planner and opens them for scans. Options are DELIMITER, HEADER, QUOTE and NULL. */
public final class CsvFiles {
    /** The format of a {@link TableRef.File} that this class opens. */
    public static final String FORMAT = "csv";

    private CsvFiles() {}

    /** Reads a whole file, in parallel, to find its types, and its delimiter and header unless they are given. */
    public static FileSource describe(
            String path, Map<String, String> options, Environment environment, Cancellation cancellation) {
        return new Sniffer(CsvFile.of(path, CsvOptions.parse(options)), environment, cancellation).describe();
    }

    /** Describes a file as having exactly the given columns. By default it is comma-separated and has no header. */
    public static FileSource forCopy(String path, Map<String, String> options, Schema columns) {
        CsvFile file = CsvFile.of(path, CsvOptions.parse(options));
        return source(file, columns, file.estimateRows(file.size()));
    }

    static FileSource source(CsvFile file, Schema schema, long rows) {
        TableRef.File ref =
                new TableRef.File(file.input().name(), FORMAT, file.options().toMap(), schema);
        return new FileSource(ref, rows, file.stamp());
    }

    /** Returns a described file as a table. */
    public static Table open(TableRef.File ref, Tuning tuning) {
        return new CsvTable(
                CsvFile.of(ref.name(), CsvOptions.parse(ref.options())), ref.schema(), tuning);
    }
}

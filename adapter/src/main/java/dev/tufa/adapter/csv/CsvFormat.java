package dev.tufa.adapter.csv;

import dev.tufa.adapter.file.FileContext;
import dev.tufa.adapter.file.FileDescription;
import dev.tufa.adapter.file.FileFormat;
import dev.tufa.adapter.file.FileOptions;
import dev.tufa.adapter.file.InputFile;
import dev.tufa.adapter.file.Option;
import dev.tufa.exec.table.Table;
import dev.tufa.exec.type.Schema;
import java.util.List;

/** CSV files. */
public final class CsvFormat implements FileFormat {
    @Override
    public List<Option> readOptions() {
        return List.of(
                Option.of("delimiter", "delim", "sep"),
                Option.of("header"),
                Option.of("quote"),
                Option.of("null", "nullstr"));
    }

    @Override
    public boolean isText() {
        return true;
    }

    /** Reads a whole file, in parallel, to find its types, and its delimiter and header unless they are given. */
    @Override
    public FileDescription describe(InputFile file, FileOptions options, FileContext context) {
        return new Sniffer(CsvFile.of(file, CsvOptions.parse(options)), context.environment(), context.cancellation())
                .describe();
    }

    /** By default the file is comma-separated and has no header. */
    @Override
    public FileDescription describeFor(Schema columns, InputFile input, FileOptions options, FileContext context) {
        CsvFile file = CsvFile.of(input, CsvOptions.parse(options));
        return description(file, columns, file.estimateRows(file.size()));
    }

    static FileDescription description(CsvFile file, Schema schema, long rows) {
        return new FileDescription(schema, rows, file.options().resolved());
    }

    @Override
    public Table open(InputFile input, FileDescription description, FileContext context) {
        CsvFile file = CsvFile.of(input, CsvOptions.parse(description.options()));
        return new CsvTable(file, description.schema(), context.tuning());
    }
}

package dev.tufa.adapter.csv;

import static java.util.Objects.requireNonNull;

import dev.tufa.adapter.file.FileContext;
import dev.tufa.adapter.file.FileDescription;
import dev.tufa.adapter.file.FileFormat;
import dev.tufa.adapter.file.FileOptions;
import dev.tufa.adapter.file.FileWriter;
import dev.tufa.adapter.file.InputFile;
import dev.tufa.adapter.file.Option;
import dev.tufa.exec.table.Table;
import dev.tufa.exec.type.Schema;
import java.io.OutputStream;
import java.io.Serializable;
import java.util.List;

/** CSV files. */
public record CsvFormat() implements FileFormat, Serializable {
    @Override
    public List<Option> readOptions() {
        return CsvOptions.READING;
    }

    @Override
    public boolean isText() {
        return true;
    }

    @Override
    public FileDescription describe(InputFile file, FileOptions options, FileContext context) {
        if (new CsvOptions(options, context).storesRejects()) {
            // The bad rows are found along with the types, so a remembered description would not do.
            return new CsvGuess(file, options, null, context).description();
        }
        return context.guesses()
                .describe(this, file, options, context, () -> new CsvGuess(file, options, null, context));
    }

    @Override
    public FileDescription describeFor(Schema columns, InputFile file, FileOptions options, FileContext context) {
        return new CsvGuess(file, options, columns, context).description();
    }

    @Override
    public Table open(InputFile file, FileDescription description, FileContext context) {
        CsvGuess.Details details = (CsvGuess.Details) requireNonNull(description.details());
        CsvText text = CsvText.of(file, new CsvOptions(description.options(), context).charset());
        CsvGuess guess = (CsvGuess) context.guesses().pending(file, description);
        return new CsvTable(text, details.layout(), details.readings(), description.schema(), guess);
    }

    @Override
    public List<Option> writeOptions() {
        return CsvOptions.WRITING;
    }

    @Override
    public FileWriter writer(Schema columns, FileOptions options, OutputStream out, FileContext context) {
        return new CsvWriter(columns, new CsvOptions(options, context), out, context.zone());
    }
}

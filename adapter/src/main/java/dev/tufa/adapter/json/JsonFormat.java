package dev.tufa.adapter.json;

import dev.tufa.adapter.file.FileContext;
import dev.tufa.adapter.file.FileDescription;
import dev.tufa.adapter.file.FileFormat;
import dev.tufa.adapter.file.FileOptions;
import dev.tufa.adapter.file.FileWriter;
import dev.tufa.adapter.file.InputFile;
import dev.tufa.adapter.file.Option;
import dev.tufa.adapter.file.UniqueNames;
import dev.tufa.exec.table.Table;
import dev.tufa.exec.type.Field;
import dev.tufa.exec.type.Schema;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;

/** JSON and JSON Lines files. */
public final class JsonFormat implements FileFormat {
    private static final String ARRAY = "array";

    @Override
    public List<Option> readOptions() {
        return JsonOptions.READING;
    }

    @Override
    public boolean isText() {
        return true;
    }

    @Override
    public FileDescription describe(InputFile file, FileOptions options, FileContext context) {
        List<Field> columns = new ArrayList<>();
        options.entries(JsonOptions.COLUMNS)
                .forEach((name, type) -> columns.add(new Field(name, context.types().apply(type))));
        if (!columns.isEmpty()) {
            return describeFor(new Schema(columns), file, options, context);
        }
        return new JsonGuess(file, options, context).settle(context);
    }

    @Override
    public FileDescription describeFor(Schema columns, InputFile file, FileOptions options, FileContext context) {
        if (!UniqueNames.of(columns.names()).equals(columns.names())) {
            throw FileOptions.invalid(JsonOptions.COLUMNS, "names that differ in more than letter case", columns.names());
        }
        Survey sample = JsonGuess.sample(file, options, context);
        return new FileDescription(
                columns, sample.estimatedRows(), sample.resolve(options).with(JsonOptions.DECLARED, "true"));
    }

    @Override
    public Table open(InputFile file, FileDescription description, FileContext context) {
        Layout layout = JsonOptions.layouts(description.options()).get(0);
        return new JsonTable(JsonFile.of(file, layout, context.tuning()), description, null);
    }

    @Override
    public List<Option> writeOptions() {
        return List.of(Option.of(ARRAY));
    }

    @Override
    public FileWriter writer(Schema columns, FileOptions options, OutputStream out, FileContext context) {
        return new JsonWriter(columns, options.flag(ARRAY, false), context.zone(), out);
    }
}

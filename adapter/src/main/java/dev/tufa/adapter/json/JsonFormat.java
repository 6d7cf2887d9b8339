package dev.tufa.adapter.json;

import dev.tufa.adapter.file.FileContext;
import dev.tufa.adapter.file.FileDescription;
import dev.tufa.adapter.file.FileFormat;
import dev.tufa.adapter.file.FileOptions;
import dev.tufa.adapter.file.FileWriter;
import dev.tufa.adapter.file.Guess;
import dev.tufa.adapter.file.InputFile;
import dev.tufa.adapter.file.Option;
import dev.tufa.adapter.file.UniqueNames;
import dev.tufa.exec.table.Table;
import dev.tufa.exec.type.Field;
import dev.tufa.exec.type.Schema;
import dev.tufa.exec.type.Type;
import java.io.OutputStream;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;

/** JSON and JSON Lines files. */
public record JsonFormat() implements FileFormat, Serializable {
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
                .forEach((name, type) ->
                        columns.add(new Field(name, context.types().apply(type))));
        if (!columns.isEmpty()) {
            return describeFor(new Schema(columns), file, options, context);
        }
        return context.guesses().describe(this, file, options, context, () -> new JsonGuess(file, options, context));
    }

    @Override
    public FileDescription describeFor(Schema columns, InputFile file, FileOptions options, FileContext context) {
        if (!UniqueNames.of(columns.names()).equals(columns.names())) {
            throw FileOptions.invalid(
                    JsonOptions.COLUMNS, "names that differ in more than letter case", columns.names());
        }
        return JsonGuess.sample(file, options, context).describe(columns, options);
    }

    @Override
    public Type seenType(FileDescription description, int column) {
        Schema schema = description.schema();
        return JsonOptions.hints(description).seenType(schema.type(column), Hints.field("", schema.name(column)));
    }

    @Override
    public Table open(InputFile file, FileDescription description, FileContext context) {
        JsonFile json = JsonFile.of(file, JsonOptions.hints(description).layout(), context.tuning());
        Guess pending = context.guesses().pending(file, description);
        return new JsonTable(
                json, description, pending instanceof JsonGuess guess && guess.isCheckable() ? guess : null);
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

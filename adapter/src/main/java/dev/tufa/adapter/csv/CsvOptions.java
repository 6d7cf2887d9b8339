package dev.tufa.adapter.csv;

import com.google.common.base.Ascii;
import com.google.common.collect.ImmutableList;
import com.google.common.collect.Iterables;
import dev.tufa.adapter.file.FileContext;
import dev.tufa.adapter.file.FileOptions;
import dev.tufa.adapter.file.Option;
import dev.tufa.adapter.file.OptionValue;
import dev.tufa.adapter.file.UniqueNames;
import dev.tufa.adapter.text.Notation;
import dev.tufa.exec.error.SqlState;
import dev.tufa.exec.error.TufaException;
import dev.tufa.exec.type.Field;
import dev.tufa.exec.type.Schema;
import dev.tufa.exec.type.Type;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The options that a user gave for a CSV file. A faulty value is an error when it is asked for. */
record CsvOptions(FileOptions given, FileContext context) {
    private static final ImmutableList<Option> SHARED = ImmutableList.of(
            Option.of("delimiter", "delim", "sep", "separator"),
            Option.of("header"),
            Option.of("quote"),
            Option.of("escape"),
            Option.of("nullstr", "null"),
            Option.of("decimal_separator"),
            Option.of("dateformat", "date_format"),
            Option.of("timestampformat", "timestamp_format"));
    static final ImmutableList<Option> READING = ImmutableList.<Option>builder()
            .addAll(SHARED)
            .add(Option.of("encoding"), Option.of("skip"), Option.of("trim"), Option.of("thousands"))
            .add(Option.of("columns"), Option.of("names", "column_names"), Option.of("types", "dtypes", "column_types"))
            .add(Option.of("all_varchar"), Option.of("auto_detect"), Option.of("sample_size"))
            .add(Option.of("skip_empty_rows"), Option.of("skip_totals"), Option.of("skip_units"))
            .add(Option.of("null_padding"))
            .add(Option.of("ignore_errors"), Option.of("store_rejects"))
            .build();
    static final ImmutableList<Option> WRITING = ImmutableList.<Option>builder()
            .addAll(SHARED)
            .add(Option.of("force_quote"), Option.of("spreadsheet"))
            .build();

    private static final int SAMPLE_ROWS = 20_480;

    /** Returns the dialect, with a comma unless a delimiter was given. */
    Dialect dialect() {
        byte quote = character("quote", (byte) '"');
        byte escape = character("escape", quote);
        byte delimiter = character("delimiter", (byte) ',');
        if (delimiter == Dialect.NO_QUOTE) {
            throw FileOptions.invalid("delimiter", "one ASCII character", "");
        } else if (delimiter == quote || delimiter == escape) {
            throw new TufaException(
                    SqlState.INVALID_PARAMETER_VALUE,
                    "the delimiter '%c' is also the quote or the escape; make them differ".formatted((char) delimiter));
        }
        return new Dialect(delimiter, quote, escape == Dialect.NO_QUOTE ? quote : escape, false);
    }

    private byte character(String option, byte otherwise) {
        String value = given.text(option, "");
        if (value.isEmpty()) {
            return given.has(option) ? Dialect.NO_QUOTE : otherwise;
        } else if (value.equals("\\t")) {
            return '\t';
        } else if (value.length() != 1 || value.charAt(0) > Ascii.MAX || Dialect.isLineBreak(value.charAt(0))) {
            throw FileOptions.invalid(option, "one ASCII character other than a line break", value);
        }
        return (byte) value.charAt(0);
    }

    /** Whether an option is left to be found from the file. */
    boolean detects(String option) {
        return !given.has(option) && given.flag("auto_detect", true);
    }

    boolean flag(String option) {
        return given.flag(option, false);
    }

    List<String> nullTexts() {
        return given.has("nullstr") ? given.list("nullstr") : List.of("");
    }

    Charset charset() {
        String name = given.text("encoding", "utf-8");
        try {
            return Charset.forName(name.equalsIgnoreCase("latin-1") ? "latin1" : name);
        } catch (IllegalArgumentException unknown) {
            throw FileOptions.invalid("encoding", "the name of a character set, such as 'windows-1252'", name);
        }
    }

    Notation notation() {
        String thousands = given.has("thousands") ? given.choice("thousands", ",", ".", " ", "'") : "";
        String mark = given.has("decimal_separator")
                ? given.choice("decimal_separator", ".", ",")
                : thousands.equals(",") ? "." : thousands.equals(".") ? "," : String.valueOf(Notation.UNKNOWN);
        if (mark.equals(thousands)) {
            throw FileOptions.invalid("thousands", "other than decimal_separator", thousands);
        }
        return new Notation(true, mark.charAt(0), !thousands.isEmpty(), text("dateformat"), text("timestampformat"));
    }

    private @Nullable String text(String option) {
        return given.has(option) ? given.text(option, "") : null;
    }

    /** Returns how many rows the types are first taken from, or -1 for all. */
    long sampleRows() {
        return given.number("sample_size", -1, Long.MAX_VALUE, SAMPLE_ROWS);
    }

    boolean storesRejects() {
        return flag("store_rejects");
    }

    /** Returns the file's columns, if they were given. */
    @Nullable
    Schema columns() {
        Map<String, String> types = given.entries("columns");
        List<Field> fields = new ArrayList<>();
        List<String> names = UniqueNames.of(List.copyOf(types.keySet()));
        types.values().forEach(type -> fields.add(new Field(names.get(fields.size()), typeNamed(type))));
        return fields.isEmpty() ? null : new Schema(fields);
    }

    /** Returns the types that were given, by column. */
    Map<Integer, Type> declaredTypes(List<String> names, @Nullable Schema columns) {
        Map<Integer, Type> types = new HashMap<>();
        for (int column = 0; column < names.size() && (columns != null || flag("all_varchar")); column++) {
            types.put(column, columns != null ? columns.type(column) : Type.VARCHAR);
        }
        OptionValue value = given.values().getOrDefault("types", OptionValue.of(List.of()));
        for (String option : List.of("types", "names")) {
            if (columns != null && given.has(option)) {
                throw new TufaException(
                        SqlState.INVALID_PARAMETER_VALUE,
                        "the option %s does not go with COPY or columns, which give names and types".formatted(option));
            }
        }
        for (int index = 0; index < value.items().size(); index++) {
            String key = value.keys().isEmpty() ? null : value.keys().get(index);
            int column = key == null ? index : Iterables.indexOf(names, key::equalsIgnoreCase);
            if (column < 0 || column >= names.size()) {
                throw FileOptions.invalid("types", "for the columns " + names, key == null ? value.items() : key);
            }
            types.put(column, typeNamed(value.items().get(index)));
        }
        return types;
    }

    private Type typeNamed(String name) {
        return context.types().apply(name).withNullable(true);
    }
}

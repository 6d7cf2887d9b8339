package dev.tufa.adapter.csv;

import com.google.common.base.Ascii;
import dev.tufa.adapter.file.FileOptions;
import dev.tufa.exec.error.SqlState;
import dev.tufa.exec.error.TufaException;
import org.jspecify.annotations.Nullable;

/**
 * How a CSV file is spelt. Where the user gave no delimiter or header, a query detects it and COPY takes the default.
 *
 * @param nullText the unquoted field that stands for NULL
 */
record CsvOptions(
        @Nullable Character givenDelimiter, @Nullable Boolean givenHeader, char quote, String nullText) {
    CsvOptions {
        char separator = givenDelimiter == null ? ',' : givenDelimiter;
        if (separator == quote) {
            throw invalid("DELIMITER and QUOTE are both '%c'; make them differ".formatted(quote));
        }
    }

    static CsvOptions parse(FileOptions options) {
        String delimiter = options.text("delimiter", ",");
        return new CsvOptions(
                options.has("delimiter") ? character("DELIMITER", delimiter.equals("\\t") ? "\t" : delimiter) : null,
                options.has("header") ? options.flag("header", false) : null,
                character("QUOTE", options.text("quote", "\"")),
                options.text("null", ""));
    }

    private static char character(String option, String value) {
        if (value.length() != 1 || value.charAt(0) > Ascii.MAX || value.equals("\n") || value.equals("\r")) {
            throw invalid("%s must be one ASCII character other than a line break, not '%s'".formatted(option, value));
        }
        return value.charAt(0);
    }

    private static TufaException invalid(String message) {
        return new TufaException(SqlState.INVALID_PARAMETER_VALUE, message);
    }

    char delimiter() {
        return givenDelimiter == null ? ',' : givenDelimiter;
    }

    boolean header() {
        return givenHeader != null && givenHeader;
    }

    CsvOptions withDelimiter(char delimiter) {
        return new CsvOptions(delimiter, givenHeader, quote, nullText);
    }

    CsvOptions withHeader(boolean header) {
        return new CsvOptions(givenDelimiter, header, quote, nullText);
    }

    /** Returns every option, in the form that {@link #parse} reads. */
    FileOptions resolved() {
        return FileOptions.NONE
                .with("delimiter", String.valueOf(delimiter()))
                .with("header", String.valueOf(header()))
                .with("quote", String.valueOf(quote))
                .with("null", nullText);
    }
}

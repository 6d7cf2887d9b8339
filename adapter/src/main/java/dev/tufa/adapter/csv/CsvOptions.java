package dev.tufa.adapter.csv;

import com.google.common.base.Ascii;
import dev.tufa.exec.error.SqlState;
import dev.tufa.exec.error.TufaException;
import java.util.Locale;
import java.util.Map;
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

    /** Reads options by name, in any case. */
    static CsvOptions parse(Map<String, String> options) {
        Character delimiter = null;
        Boolean header = null;
        char quote = '"';
        String nullText = "";
        for (Map.Entry<String, String> option : options.entrySet()) {
            String value = option.getValue();
            switch (option.getKey().toUpperCase(Locale.ROOT)) {
                case "DELIMITER" -> delimiter = character("DELIMITER", value.equals("\\t") ? "\t" : value);
                case "HEADER" -> header = truth(value);
                case "QUOTE" -> quote = character("QUOTE", value);
                case "NULL" -> nullText = value;
                case "FORMAT" -> checkFormat(value);
                default ->
                    throw new TufaException(
                            SqlState.SYNTAX_ERROR,
                            "unknown CSV option \"%s\"; the options are DELIMITER, HEADER, QUOTE, NULL and FORMAT"
                                    .formatted(option.getKey()));
            }
        }
        return new CsvOptions(delimiter, header, quote, nullText);
    }

    private static char character(String option, String value) {
        if (value.length() != 1 || value.charAt(0) > Ascii.MAX || value.equals("\n") || value.equals("\r")) {
            throw invalid("%s must be one ASCII character other than a line break, not '%s'".formatted(option, value));
        }
        return value.charAt(0);
    }

    private static boolean truth(String value) {
        return switch (value.toLowerCase(Locale.ROOT)) {
            case "", "true", "on", "1" -> true;
            case "false", "off", "0" -> false;
            default -> throw invalid("HEADER must be true or false, not '%s'".formatted(value));
        };
    }

    private static void checkFormat(String format) {
        if (!format.equalsIgnoreCase(CsvFiles.FORMAT)) {
            throw TufaException.unsupported("the file format " + format);
        }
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
    Map<String, String> toMap() {
        return Map.of(
                "DELIMITER", String.valueOf(delimiter()),
                "HEADER", String.valueOf(header()),
                "QUOTE", String.valueOf(quote),
                "NULL", nullText);
    }
}

package dev.tufa.adapter.csv;

import com.google.common.base.CharMatcher;
import dev.tufa.adapter.file.FileOptions;
import dev.tufa.adapter.text.Notation;
import dev.tufa.exec.type.Schema;
import java.util.HashSet;
import java.util.Set;

/**
 * The options of a file that is written, checked.
 *
 * @param quoted the columns whose values are always in quotes
 * @param oneColumn whether no delimiter was given and none will be written, so that a reader could take any for it
 */
record WritingStyle(
        Dialect dialect,
        boolean header,
        String nullText,
        Notation notation,
        Set<Integer> quoted,
        boolean spreadsheet,
        boolean oneColumn) {
    static WritingStyle of(CsvOptions options, Schema columns) {
        Dialect dialect = options.dialect();
        if (dialect.quote() == Dialect.NO_QUOTE) {
            throw FileOptions.invalid("quote", "one ASCII character when writing", "");
        }
        String nullText = options.given().text("nullstr", "");
        if (CharMatcher.anyOf("\r\n" + (char) dialect.delimiter() + (char) dialect.quote())
                .matchesAnyOf(nullText)) {
            throw FileOptions.invalid("nullstr", "free of delimiters, quotes and line breaks", nullText);
        }
        Set<Integer> quoted = new HashSet<>();
        for (String name : options.given().list("force_quote")) {
            int before = quoted.size();
            for (int column = 0; column < columns.size(); column++) {
                if (name.equals("*") || name.equalsIgnoreCase(columns.name(column))) {
                    quoted.add(column);
                }
            }
            if (quoted.size() == before) {
                throw FileOptions.invalid("force_quote", "'*' or some of " + columns.names(), name);
            }
        }
        return new WritingStyle(
                dialect,
                options.given().flag("header", true),
                nullText,
                options.notation(),
                quoted,
                options.flag("spreadsheet"),
                columns.size() == 1 && !options.given().has("delimiter"));
    }

    /** Whether the text of a number or a time could hold a delimiter or a quote, or be the spelling of NULL. */
    boolean mayQuoteAnyValue() {
        String unusual = "" + (char) dialect.delimiter() + (char) dialect.quote() + (char) dialect.escape();
        return !CharMatcher.anyOf(",;|\t\"'\\").matchesAllOf(unusual)
                || !nullText.isEmpty()
                || notation.decimalMark() == ',';
    }
}

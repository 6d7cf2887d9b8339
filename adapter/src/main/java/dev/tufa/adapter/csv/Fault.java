package dev.tufa.adapter.csv;

import dev.tufa.exec.error.SqlState;
import org.jspecify.annotations.Nullable;

/**
 * What is wrong with a record.
 *
 * @param offset where it starts in the text
 */
record Fault(long offset, @Nullable String column, SqlState state, String problem) {
    static Fault ofLayout(long offset, String problem) {
        return new Fault(offset, null, SqlState.BAD_FILE_FORMAT, problem);
    }

    static Fault ofEncoding(long offset, @Nullable String column, String shown) {
        return new Fault(
                offset,
                column,
                SqlState.INVALID_ENCODING,
                shown + " is not valid UTF-8 text; name the file's encoding in the option encoding, such as"
                        + " 'windows-1252' or 'utf-16'");
    }

    static Fault ofQuotes(long offset) {
        return ofLayout(
                offset,
                "a quoted field has text after its closing quote; double each quote inside quotes, or set the option"
                        + " quote or escape");
    }
}

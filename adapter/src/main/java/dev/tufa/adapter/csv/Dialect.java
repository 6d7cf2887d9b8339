package dev.tufa.adapter.csv;

import java.io.Serializable;

/**
 * What decides where fields and records end. The characters are ASCII.
 *
 * @param quote or {@link #NO_QUOTE}
 * @param escape within quotes, makes a quote or itself an ordinary character; usually the quote
 * @param padded whether spaces may come before an opening quote
 */
record Dialect(byte delimiter, byte quote, byte escape, boolean padded) implements Serializable {
    /** A line break is never taken for a quote. */
    static final byte NO_QUOTE = '\n';

    static boolean isLineBreak(int unit) {
        return unit == '\n' || unit == '\r';
    }

    Dialect withDelimiter(char other) {
        return new Dialect((byte) other, quote, escape, padded && other != ' ');
    }

    Dialect withPadding(boolean allowed) {
        return new Dialect(delimiter, quote, escape, allowed && delimiter != ' ');
    }
}

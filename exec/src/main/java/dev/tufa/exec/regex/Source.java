package dev.tufa.exec.regex;

import com.google.common.base.Ascii;
import dev.tufa.exec.error.SqlState;
import dev.tufa.exec.error.TufaException;

/** A pattern's text, and how far it has been read. */
final class Source {
    static final int END = -1;

    private static final int MOST_SHOWN = 100;

    private final String text;
    private int at;

    Source(String text) {
        this.text = text;
    }

    int peek() {
        return at < text.length() ? text.codePointAt(at) : END;
    }

    /** Returns the character after the next one, which must be ASCII. */
    int peekSecond() {
        return at + 1 < text.length() ? text.codePointAt(at + 1) : END;
    }

    int next() {
        int c = peek();
        if (c == END) {
            throw invalid("it ends too soon");
        }
        at += Character.charCount(c);
        return c;
    }

    boolean take(String expected) {
        boolean found = text.startsWith(expected, at);
        at += found ? expected.length() : 0;
        return found;
    }

    /** Returns what comes before a delimiter, and moves past both. */
    String takeUntil(String delimiter) {
        int end = text.indexOf(delimiter, at);
        if (end < 0) {
            throw invalid("a " + delimiter + " is missing");
        }
        String taken = text.substring(at, end);
        at = end + delimiter.length();
        return taken;
    }

    /** Reads from {@code fewest} to {@code most} digits. A number too large for an int gives the largest. */
    int number(int radix, int fewest, int most) {
        long value = 0;
        int digits = 0;
        for (; digits < most && peek() < 0x80 && Character.digit(peek(), radix) >= 0; digits++) {
            value = Math.min(Integer.MAX_VALUE, value * radix + Character.digit(next(), radix));
        }
        if (digits < fewest) {
            throw invalid("a digit is missing");
        }
        return (int) value;
    }

    void skipSpaceAndComments() {
        while (peek() == '#' || Character.isWhitespace(peek())) {
            int lineEnd = peek() == '#' ? text.indexOf('\n', at) : at;
            at = lineEnd < 0 ? text.length() : lineEnd + 1;
        }
    }

    TufaException invalid(String problem) {
        return new TufaException(
                SqlState.INVALID_REGULAR_EXPRESSION,
                "invalid regular expression '%s' at character %s: %s"
                        .formatted(Ascii.truncate(text, MOST_SHOWN, "..."), text.codePointCount(0, at), problem));
    }
}

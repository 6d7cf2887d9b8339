package dev.tufa.exec.regex;

import dev.tufa.exec.error.SqlState;
import dev.tufa.exec.error.TufaException;

/** Translates the patterns of {@code SIMILAR TO}. */
public final class Similar {
    private Similar() {}

    /**
     * Returns a regular expression for the whole text. If the pattern marks a part with escaped double quotes, that is
     * its only group.
     *
     * @param escape one character, or none
     */
    public static String toRegex(String pattern, String escape) {
        if (escape.codePointCount(0, escape.length()) > 1) {
            throw new TufaException(
                    SqlState.INVALID_ESCAPE_SEQUENCE, "invalid escape string '" + escape + "'; use one character");
        }
        int escapeCharacter = escape.isEmpty() ? Source.END : escape.codePointAt(0);
        StringBuilder regex = new StringBuilder("^(?:");
        Source source = new Source(pattern);
        int quotes = 0;
        while (source.peek() != Source.END) {
            int c = source.next();
            if (c == escapeCharacter && source.take("\"")) {
                if (++quotes > 2) {
                    throw source.invalid("it has more than two escaped double quotes");
                }
                regex.append(quotes == 1 ? "){1,1}?(" : "){1,1}(?:");
            } else if (c == escapeCharacter) {
                appendEscaped(source, regex);
            } else if (c == '[') {
                copyBrackets(source, escapeCharacter, regex);
            } else {
                regex.append(translate(c));
            }
        }
        return regex.append(")$").toString();
    }

    private static String translate(int c) {
        return switch (c) {
            case '%' -> ".*";
            case '_' -> ".";
            case '(' -> "(?:";
            case '\\', '.', '^', '$' -> "\\" + (char) c;
            default -> Character.toString(c);
        };
    }

    private static void appendEscaped(Source source, StringBuilder regex) {
        if (source.peek() != Source.END) {
            regex.append('\\').appendCodePoint(source.next());
        }
    }

    private static void copyBrackets(Source source, int escapeCharacter, StringBuilder regex) {
        regex.append(source.take("^") ? "[^" : "[");
        do {
            int c = source.next();
            if (c == escapeCharacter) {
                appendEscaped(source, regex);
            } else if (c == '[' && source.take(":")) {
                regex.append("[:").append(source.takeUntil(":]")).append(":]");
            } else {
                regex.append(c == '\\' ? "\\\\" : Character.toString(c));
            }
        } while (!source.take("]"));
        regex.append(']');
    }
}

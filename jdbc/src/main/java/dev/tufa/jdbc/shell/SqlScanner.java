package dev.tufa.jdbc.shell;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds the semicolon that ends a statement, skipping quotes and comments, which may span calls. */
final class SqlScanner {
    private static final Pattern DOLLAR_TAG = Pattern.compile("\\$(?:[A-Za-z_\\xC0-\\uFFFF][\\w\\xC0-\\uFFFF]*)?\\$");

    /** The text that closes the current quote or line comment; empty outside one. */
    private String closer = "";

    private boolean backslashEscapes;
    private int commentDepth;
    private boolean sawCode;

    /** Whether the text holds no statement that lacks its semicolon, and no open quote or comment. */
    static boolean isComplete(String text) {
        SqlScanner scanner = new SqlScanner();
        String lines = text + "\n";
        for (int end = scanner.findSemicolon(lines, 0); end >= 0; end = scanner.findSemicolon(lines, end + 1)) {
            scanner.sawCode = false;
        }
        return !scanner.sawCode && !scanner.isOpen();
    }

    /** Whether a character can be part of an unquoted name. */
    static boolean isNamePart(char character) {
        return Character.isLetterOrDigit(character) || character == '_' || character == '$';
    }

    /** Returns the index of the next semicolon outside quotes and comments, or -1. The text must hold whole lines. */
    int findSemicolon(String text, int from) {
        int at = from;
        while (at < text.length()) {
            if (!closer.isEmpty()) {
                at = scanQuoted(text, at);
            } else if (text.startsWith("/*", at)) {
                commentDepth++;
                at += 2;
            } else if (commentDepth > 0) {
                boolean closes = text.startsWith("*/", at);
                commentDepth -= closes ? 1 : 0;
                at += closes ? 2 : 1;
            } else if (text.charAt(at) == ';') {
                return at;
            } else {
                at = scanCode(text, at);
            }
        }
        return -1;
    }

    private int scanQuoted(String text, int at) {
        if (backslashEscapes && (text.charAt(at) == '\\' || text.startsWith("''", at))) {
            return at + 2;
        } else if (!text.startsWith(closer, at) && !(closer.equals("\n") && text.charAt(at) == '\r')) {
            return at + 1;
        }
        // Without escapes, a doubled quote reads as one quoted text after another, which ends in the same place.
        int end = at + closer.length();
        closer = "";
        backslashEscapes = false;
        return end;
    }

    private int scanCode(String text, int at) {
        if (text.startsWith("--", at)) {
            closer = "\n";
            return at + 2;
        }
        char current = text.charAt(at);
        sawCode |= !Character.isWhitespace(current);
        if (current == '\'' || current == '"') {
            closer = String.valueOf(current);
        } else if (at > 0 && isNamePart(text.charAt(at - 1))) {
            return at + 1;
        } else if (text.regionMatches(true, at, "E'", 0, 2)) {
            closer = "'";
            backslashEscapes = true;
            return at + 2;
        } else if (current == '$') {
            Matcher tag = DOLLAR_TAG.matcher(text).region(at, text.length());
            closer = tag.lookingAt() ? tag.group() : "";
        }
        return at + Math.max(1, closer.length());
    }

    /** Whether the text so far ends inside a quote or comment. */
    boolean isOpen() {
        return !closer.isEmpty() || commentDepth > 0;
    }

    /** Whether the text so far holds more than blanks and comments. */
    boolean sawCode() {
        return sawCode;
    }
}

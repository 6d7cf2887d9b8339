package dev.tufa.jdbc.shell;

/** Finds the semicolon that ends a statement, skipping quotes and comments, which may span calls. */
final class SqlScanner {
    /** The text that closes the current quote or comment; empty outside one. */
    private String closer = "";

    private boolean sawCode;

    /** Returns the index of the first semicolon outside quotes and comments, or -1. */
    int findSemicolon(String text) {
        int at = 0;
        while (at < text.length()) {
            if (isOpen()) {
                int end = text.indexOf(closer, at);
                if (end < 0) {
                    return -1;
                }
                at = end + closer.length();
                closer = "";
            } else if (text.charAt(at) == ';') {
                return at;
            } else {
                at = scanCode(text, at);
            }
        }
        return -1;
    }

    private int scanCode(String text, int at) {
        if (text.startsWith("--", at) || text.startsWith("/*", at)) {
            closer = text.charAt(at) == '-' ? "\n" : "*/";
            return at + 2;
        }
        char current = text.charAt(at);
        if (current == '\'' || current == '"') {
            // A doubled quote reads as one quoted text after another, which ends in the same place.
            closer = String.valueOf(current);
        }
        sawCode |= !Character.isWhitespace(current);
        return at + 1;
    }

    /** Whether the text so far ends inside a quote or comment. */
    boolean isOpen() {
        return !closer.isEmpty();
    }

    /** Whether the text so far holds more than blanks and comments. */
    boolean sawCode() {
        return sawCode;
    }
}

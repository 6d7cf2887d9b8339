package dev.tufa.exec.regex;

import dev.tufa.exec.error.SqlState;
import dev.tufa.exec.error.TufaException;

/**
 * How to read and match a pattern.
 *
 * @param dotAll whether {@code .} matches a line feed; in PostgreSQL's syntax this goes for {@code [^a]} too
 * @param multiline whether {@code ^} and {@code $} match at each line
 * @param expanded whether white space and {@code #} comments in the pattern mean nothing
 * @param literal whether the pattern is plain text
 */
public record Options(
        Syntax syntax, boolean ignoreCase, boolean dotAll, boolean multiline, boolean expanded, boolean literal) {

    /** Whose patterns. */
    public enum Syntax {
        /** The longest match wins, or the shortest if the first quantifier is lazy. */
        POSTGRESQL,
        /** DuckDB's: the first alternative wins, {@code \b} is a word's edge, and classes are ASCII. */
        RE2
    }

    /** Returns the options that a function's flags ask for. */
    public static Options of(Syntax syntax, String flags) {
        Options options = new Options(syntax, false, syntax == Syntax.POSTGRESQL, false, false, false);
        for (int flag : flags.codePoints().toArray()) {
            options = options.with(flag);
        }
        return options;
    }

    boolean isPosix() {
        return syntax == Syntax.POSTGRESQL;
    }

    Options with(int flag) {
        return switch (flag) {
            case 'i', 'c' -> new Options(syntax, flag == 'i', dotAll, multiline, expanded, literal);
            case 'x', 't' -> new Options(syntax, ignoreCase, dotAll, multiline, flag == 'x', literal);
            case 'q', 'l' -> new Options(syntax, ignoreCase, dotAll, multiline, expanded, true);
            case 's' -> withLines(true, false);
            case 'm', 'n' -> withLines(false, isPosix());
            case 'p' -> withLines(false, false);
            case 'w' -> withLines(true, true);
            case 'b', 'e' -> throw TufaException.unsupported("the regular expression option " + (char) flag);
            default ->
                throw new TufaException(
                        SqlState.INVALID_PARAMETER_VALUE,
                        "invalid regular expression option '" + Character.toString(flag)
                                + "'; use c, i, m, n, p, q, s, t, w or x, or g to replace every match");
        };
    }

    Options withLines(boolean dotMatchesLineFeed, boolean anchorsAtLines) {
        return new Options(syntax, ignoreCase, dotMatchesLineFeed, anchorsAtLines, expanded, literal);
    }
}

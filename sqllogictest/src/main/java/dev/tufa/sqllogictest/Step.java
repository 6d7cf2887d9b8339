package dev.tufa.sqllogictest;

import java.util.List;
import java.util.OptionalLong;
import java.util.regex.Pattern;

/** A record of a script: something to do, and what must come of it. */
sealed interface Step {
    /** The line of the script on which the record starts. */
    int line();

    /** A statement that must succeed, and change {@code count} rows if that is given. */
    record Succeed(int line, String sql, OptionalLong count) implements Step {}

    /** A statement or query that must fail. An empty {@code sqlState} stands for any. */
    record Fail(int line, String sql, String sqlState, Pattern message) implements Step {}

    /**
     * A query and the lines that it must give.
     *
     * @param types a letter for each column: I, R or T
     * @param label if not empty, all queries with this label must give the same result
     */
    record Query(int line, String sql, String types, Mode mode, String label, List<String> expected) implements Step {}

    /** Makes the records after it run on the connection of this name. */
    record UseConnection(int line, String name) implements Step {}

    /** A file to write into the script's temporary folder. */
    record WriteFile(int line, String name, String content) implements Step {}

    /** How a query's result is compared with the expected lines. */
    enum Mode {
        NOSORT,
        ROWSORT,
        VALUESORT,
        /** Each line is a regular expression that the result must contain, or after {@code !} must not. */
        MATCHES
    }
}

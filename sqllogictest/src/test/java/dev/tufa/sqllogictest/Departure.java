package dev.tufa.sqllogictest;

import java.util.Optional;
import java.util.stream.Stream;

import java.util.regex.Pattern;

/** The kinds of record in the corpus that expect what SQLite does and PostgreSQL does not. */
enum Departure {
    DIVISION_BY_ZERO("failed with 22012", "", "SQLite gives NULL for a division by zero"),
    OVERFLOW("failed with 22003 .*INTEGER", "", "SQLite computes in 64 bits, and so does not overflow an INTEGER"),
    TYPE_OF_EACH_VALUE(
            "expected \\[",
            "(?=.*(AVG|REAL))(?=.*(CASE|COALESCE|NULLIF)).*/",
            "SQLite types each value, so a CASE with an integer and a real branch may divide as an integer");

    private final Pattern fault;
    private final Pattern sql;
    private final String reason;

    Departure(String fault, String sql, String reason) {
        this.fault = Pattern.compile(fault, Pattern.DOTALL);
        this.sql = Pattern.compile(sql, Pattern.DOTALL);
        this.reason = reason;
    }

    /** The kind that a failure looks like, if any. */
    static Optional<Departure> of(Failure failure) {
        return Stream.of(values())
                .filter(kind -> kind.fault.matcher(failure.fault()).lookingAt() && kind.sql.matcher(failure.sql()).lookingAt())
                .findFirst();
    }

    String reason() {
        return reason;
    }
}

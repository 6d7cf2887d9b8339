package dev.tufa.sqllogictest;

import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The kinds of record in the corpus that expect what SQLite does and PostgreSQL does not. */
enum Departure {
    DIVISION_BY_ZERO("random/.*: failed with 22012", "SQLite gives NULL for a division by zero"),
    OVERFLOW(
            "(index/)?random/.*: failed with 22003 .*INTEGER",
            "SQLite computes in 64 bits, and so does not overflow an INTEGER"),
    TYPE_OF_EACH_VALUE(
            "random/.*: expected \\[(?=.*(AVG|REAL))(?=.*(CASE|COALESCE|NULLIF)).*/",
            "SQLite types each value, so a CASE with an integer and a real branch may divide as an integer"),
    TRUNCATING_CAST(
            "random/expr/.*: expected \\[.*CAST \\(.*AVG .*/.* AS INTEGER",
            "SQLite truncates a fraction that is cast to INTEGER"),
    VIEW_IN_USE("index/view/.*: failed with 2BP01", "SQLite drops a view that others depend on"),
    EMPTY_LIST("evidence/in[12].*: failed with 42601 .* IN \\(\\)", "SQLite takes IN with an empty list"),
    MIXED_TYPES(
            "evidence/in1.*: failed with (22P02|42883 .*VARBINARY, INTEGER)",
            "SQLite compares numbers with text and binary strings"),
    OWN_STATEMENTS(
            "evidence/slt_lang_(createtrigger|droptrigger|reindex|replace)",
            "SQLite's own triggers, REINDEX and REPLACE, and the queries that read what they wrote"),
    REPEATED_ASSIGNMENT(
            "evidence/slt_lang_update.*(x=3, x=4, x=5|count.*WHERE x=[45]$)",
            "SQLite lets UPDATE assign to a column more than once");

    /** Matches the start of a {@link Failure}'s text: its file, its fault and then its SQL. */
    private final Pattern pattern;

    private final String reason;

    Departure(String pattern, String reason) {
        this.pattern = Pattern.compile(pattern, Pattern.DOTALL);
        this.reason = reason;
    }

    /** The kind that a failure looks like, if any. */
    static Optional<Departure> of(Failure failure) {
        String text = failure.toString();
        return Stream.of(values())
                .filter(kind -> kind.pattern.matcher(text).lookingAt())
                .findFirst();
    }

    String reason() {
        return reason;
    }
}

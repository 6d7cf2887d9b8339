package dev.tufa.sqllogictest;

import java.sql.SQLException;
import java.util.Locale;

/** The engine that runs a script. Other engines are there to confirm that what our scripts expect is right. */
public enum Dialect {
    TUFA,
    DUCKDB,
    POSTGRESQL;

    /** The name that {@code skipif} and {@code onlyif} know this engine by. The corpus has never heard of ours. */
    String label(Script script) {
        return (script.isCorpus() ? POSTGRESQL : this).name().toLowerCase(Locale.ROOT);
    }

    /** Whether {@code error} is the expected one. Messages are Tufa's own, and DuckDB has no SQLSTATEs. */
    boolean accepts(Step.Fail expected, SQLException error) {
        String sqlState = String.valueOf(error.getSQLState());
        boolean rightState = sqlState.startsWith(expected.sqlState());
        return switch (this) {
            // A bug of ours (class XX) is never the error that a script meant.
            case TUFA ->
                rightState
                        && !sqlState.startsWith("XX")
                        && expected.message()
                                .matcher(String.valueOf(error.getMessage()))
                                .find();
            case POSTGRESQL -> rightState;
            case DUCKDB -> true;
        };
    }
}

package dev.tufa.planner.session;

import dev.tufa.exec.error.SqlState;
import dev.tufa.exec.error.TufaException;

/** The kind of {@link Result} that a caller can take. A statement that gives the other is refused before it runs. */
public enum Expected {
    ROWS,
    COUNT,
    EITHER;

    void check(boolean returnsRows) {
        if (this == ROWS && !returnsRows) {
            throw new TufaException(
                    SqlState.NOT_A_QUERY, "the statement returns no rows; run it with execute or executeUpdate");
        } else if (this == COUNT && returnsRows) {
            throw new TufaException(
                    SqlState.UNEXPECTED_QUERY, "the statement returns rows; run it with execute or executeQuery");
        }
    }
}

package dev.tufa.planner.error;

import dev.tufa.exec.error.SqlState;
import dev.tufa.exec.error.TufaException;
import org.apache.calcite.sql.parser.SqlParserPos;

/** Makes errors that begin with a line and column. */
public final class Errors {
    private Errors() {}

    public static TufaException at(SqlParserPos place, SqlState state, String message) {
        return at(place, new TufaException(state, message));
    }

    /** Returns the error with the place in front of its message, unless the place is not known. */
    public static TufaException at(SqlParserPos place, TufaException error) {
        if (place.getLineNum() == 0) {
            return error;
        }
        String prefix = "line " + place.getLineNum() + ", column " + place.getColumnNum() + ": ";
        return new TufaException(error.state(), prefix + error.getMessage(), error.getCause());
    }

    /** Refuses a feature by name. */
    public static TufaException unsupported(SqlParserPos place, String feature) {
        return at(place, TufaException.unsupported(feature));
    }
}

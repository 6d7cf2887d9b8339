package dev.tufa.planner.error;

import dev.tufa.exec.error.Place;
import dev.tufa.exec.error.SqlState;
import dev.tufa.exec.error.TufaException;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.jspecify.annotations.Nullable;

/** Makes errors that begin with a line and column. */
public final class Errors {
    private Errors() {}

    public static TufaException at(SqlParserPos place, SqlState state, String message) {
        return at(place, new TufaException(state, message));
    }

    /** Returns the error with the place in front of its message, unless the place is not known. */
    public static TufaException at(SqlParserPos place, TufaException error) {
        Place known = known(place);
        return known == null ? error : known.locate(error);
    }

    /** Returns null for a node that was not written in the text. */
    public static @Nullable Place known(SqlParserPos place) {
        return place.getLineNum() == 0 ? null : new Place(place.getLineNum(), place.getColumnNum());
    }

    /** Refuses a feature by name. */
    public static TufaException unsupported(SqlParserPos place, String feature) {
        return at(place, TufaException.unsupported(feature));
    }
}

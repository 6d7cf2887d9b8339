package dev.tufa.planner.bind;

import dev.tufa.exec.error.SqlState;
import dev.tufa.exec.error.TufaException;
import dev.tufa.planner.error.Errors;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.calcite.runtime.CalciteContextException;
import org.apache.calcite.runtime.CalciteException;
import org.apache.calcite.sql.parser.SqlParserPos;

/** Gives the validator's errors an SQLSTATE and a way out. Their text is all that tells them apart. */
final class ValidationErrors {
    private record Translation(Pattern pattern, SqlState state, String wording) {}

    private static final List<Translation> TRANSLATIONS = List.of(
            when("Column '(.*)' not found in any table", SqlState.UNDEFINED_COLUMN, "column \"$1\" does not exist"),
            when(
                    "Column '(.*)' not found in table '(.*)'",
                    SqlState.UNDEFINED_COLUMN,
                    "column \"$1\" does not exist in \"$2\""),
            when("Table '(.*)' not found", SqlState.UNDEFINED_TABLE, "FROM has no table \"$1\""),
            when("Object '(.*?)' not found.*", SqlState.UNDEFINED_TABLE, "table \"$1\" does not exist"),
            when(
                    "Column '(.*)' is ambiguous",
                    SqlState.AMBIGUOUS_COLUMN,
                    "column \"$1\" is ambiguous; put its table's name in front, or give it an alias"),
            when(
                    "Expression '(.*)' is not being grouped",
                    SqlState.GROUPING_ERROR,
                    "column \"$1\" must appear in GROUP BY or be used in an aggregate function"),
            when(
                    "Expression '.*' is not in the select clause",
                    SqlState.INVALID_COLUMN_REFERENCE,
                    "with SELECT DISTINCT, every ORDER BY expression must appear in the select list"),
            when(
                    "Duplicate relation name '(.*)' in FROM clause",
                    SqlState.DUPLICATE_ALIAS,
                    "FROM names \"$1\" more than once; give each an alias"),
            when(
                    "Cannot apply '.SCALAR_QUERY'.*",
                    SqlState.SYNTAX_ERROR,
                    "a subquery used as a value must return only one column"),
            when("Duplicate name.*", SqlState.DUPLICATE_COLUMN, "$0"),
            when("(List of column aliases|Number of columns must).*", SqlState.INVALID_COLUMN_REFERENCE, "$0"),
            when("(Type mismatch|Values passed to).*", SqlState.DATATYPE_MISMATCH, "$0"),
            when(
                    "QUALIFY expression.*",
                    SqlState.WINDOWING_ERROR,
                    "QUALIFY needs a window function; use WHERE or HAVING"),
            when(
                    "ROWS value must be.*",
                    SqlState.INVALID_FRAME_OFFSET,
                    "a ROWS or GROUPS offset must be a whole number, and not negative"),
            when("(?i).*(window|\\bover\\b|\\brange\\b|frame|unbounded).*", SqlState.WINDOWING_ERROR, "$0"),
            when("(?i).*(aggregate|GROUPING operator).*", SqlState.GROUPING_ERROR, "$0"));

    private ValidationErrors() {}

    static TufaException translate(CalciteException error) {
        if (error instanceof CalciteContextException placed && error.getCause() != null) {
            SqlParserPos place = new SqlParserPos(placed.getPosLine(), placed.getPosColumn());
            return Errors.at(place, translate(String.valueOf(error.getCause().getMessage())));
        }
        return translate(String.valueOf(error.getMessage()));
    }

    private static TufaException translate(String message) {
        // Numbered column names carry a mark that users never wrote.
        String plain = message.replaceAll("\0\\d+", "");
        for (Translation translation : TRANSLATIONS) {
            Matcher matcher = translation.pattern().matcher(plain);
            if (matcher.matches()) {
                return new TufaException(translation.state(), matcher.replaceFirst(translation.wording()));
            }
        }
        return new TufaException(SqlState.SYNTAX_ERROR, plain);
    }

    private static Translation when(String pattern, SqlState state, String wording) {
        return new Translation(Pattern.compile("^" + pattern + "$", Pattern.DOTALL), state, wording);
    }
}

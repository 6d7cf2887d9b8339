package dev.tufa.planner.parse;

import dev.tufa.exec.error.SqlState;
import dev.tufa.exec.type.IntervalField;
import dev.tufa.exec.type.Type;
import dev.tufa.planner.error.Errors;
import dev.tufa.planner.function.Operators;
import dev.tufa.planner.type.DeclaredType;
import java.util.List;
import java.util.Locale;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.jspecify.annotations.Nullable;

/** The standard's spelling of intervals, such as {@code INTERVAL '1 2:30' DAY TO MINUTE}. */
final class Intervals {
    private static final List<String> UNITS = List.of("year", "month", "day", "hour", "minute", "second", "week");
    private static final int MONTH = UNITS.indexOf("month");

    private static final int SECOND = UNITS.indexOf("second");
    private static final List<String> PARAMETERS = List.of("years", "months", "weeks", "days", "hours", "mins", "secs");
    private static final Fields MINUTE_TO_SECOND = new Fields(SECOND - 1, SECOND);

    /** The fields that an interval is written with, as indexes of {@link #UNITS}. */
    record Fields(int first, int last) {}

    private Intervals() {}

    /** Returns the index of the unit that a word names, or -1. */
    static int unit(String word) {
        String lower = word.toLowerCase(Locale.ROOT);
        return UNITS.indexOf(lower.endsWith("s") ? lower.substring(0, lower.length() - 1) : lower);
    }

    static Fields fields(int first, int last, SqlParserPos place) {
        if (first != last && (last < first || last > SECOND || (first <= MONTH) != (last <= MONTH))) {
            throw Errors.at(
                    place,
                    SqlState.SYNTAX_ERROR,
                    "an interval cannot run from " + UNITS.get(first) + " to " + UNITS.get(last));
        }
        return new Fields(first, last);
    }

    /** Returns the type for a cast or column, which cuts values to the last field. */
    static DeclaredType type(Fields fields, SqlParserPos place) {
        if (fields.last() > SECOND) {
            throw Errors.at(place, SqlState.SYNTAX_ERROR, "an INTERVAL type cannot end in WEEK; use DAY");
        } else if (fields.equals(MINUTE_TO_SECOND)) {
            throw Errors.unsupported(place, "the type INTERVAL MINUTE TO SECOND");
        }
        String last = UNITS.get(fields.last()).toUpperCase(Locale.ROOT);
        return DeclaredType.of(
                fields.last() == SECOND
                        ? Type.INTERVAL
                        : IntervalField.valueOf(last).type());
    }

    /** Returns a literal. Its last field is the unit of a bare number, and anything smaller is cut off. */
    static SqlNode literal(String text, Fields fields, SqlParserPos place) {
        if (fields.last() > SECOND) {
            return Nodes.cast(Nodes.text(text + " weeks", place), Type.INTERVAL);
        } else if (fields.equals(MINUTE_TO_SECOND)) {
            // A point makes two numbers minutes and seconds.
            return Nodes.cast(
                    Nodes.text(text.replaceFirst("^(\\s*[-+]?\\d+:\\d+)\\s*$", "$1.0"), place), Type.INTERVAL);
        }
        return Nodes.cast(Nodes.cast(Nodes.text(text, place), type(fields, place), place), Type.INTERVAL);
    }

    /** Checks the places of SECOND as the type's. Any other size only bounds a field's digits, and is ignored. */
    static void checkPlaces(int unit, List<Integer> sizes, SqlParserPos place) {
        if (unit == SECOND) {
            Nodes.type("interval", sizes, place);
        }
    }

    /** Returns {@code INTERVAL amount unit}, whose amount is any number. */
    static SqlNode times(SqlNode amount, int unit, SqlParserPos place) {
        return Operators.MULTIPLY.createCall(place, literal("1", new Fields(unit, unit), place), amount);
    }

    /** Puts a named argument of make_interval in its place. */
    static void setArgument(List<@Nullable SqlNode> arguments, SqlIdentifier name, SqlNode value) {
        int index = PARAMETERS.indexOf(name.getSimple().toLowerCase(Locale.ROOT));
        while (arguments.size() < PARAMETERS.size()) {
            arguments.add(null);
        }
        if (index < 0 || arguments.set(index, value) != null) {
            throw Errors.at(
                    name.getParserPosition(),
                    SqlState.UNDEFINED_FUNCTION,
                    "make_interval cannot take \"%s\" here; name each of %s at most once"
                            .formatted(name, String.join(", ", PARAMETERS)));
        }
    }

    /** Makes zero the arguments of make_interval that were not given. */
    static void fillGaps(List<@Nullable SqlNode> arguments, SqlParserPos place) {
        arguments.replaceAll(given -> given != null ? given : SqlLiteral.createExactNumeric("0", place));
    }
}

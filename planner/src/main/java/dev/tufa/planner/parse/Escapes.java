package dev.tufa.planner.parse;

import static java.util.Objects.requireNonNull;

import dev.tufa.adapter.catalog.QualifiedName;
import dev.tufa.exec.error.SqlState;
import dev.tufa.planner.error.Errors;
import dev.tufa.planner.function.Operators;
import dev.tufa.planner.function.Subjects;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.parser.SqlParserPos;

/** The functions that JDBC defines for {@code {fn ...}}, in terms of Tufa's. Any other is called as it is. */
public final class Escapes {
    public static final String NUMERIC_FUNCTIONS = "ABS,ACOS,ASIN,ATAN,ATAN2,CEILING,COS,COT,DEGREES,EXP,FLOOR,LOG,"
            + "LOG10,MOD,PI,POWER,RADIANS,RAND,ROUND,SIGN,SIN,SQRT,TAN,TRUNCATE";
    public static final String STRING_FUNCTIONS = "ASCII,CHAR,CHAR_LENGTH,CHARACTER_LENGTH,CONCAT,INSERT,LCASE,LEFT,"
            + "LENGTH,LOCATE,LTRIM,OCTET_LENGTH,POSITION,REPEAT,REPLACE,RIGHT,RTRIM,SPACE,SUBSTRING,UCASE";
    public static final String TIME_FUNCTIONS = "CURDATE,CURRENT_DATE,CURRENT_TIME,CURRENT_TIMESTAMP,CURTIME,DAYNAME,"
            + "DAYOFMONTH,DAYOFWEEK,DAYOFYEAR,EXTRACT,HOUR,MINUTE,MONTH,MONTHNAME,NOW,QUARTER,SECOND,TIMESTAMPADD,"
            + "TIMESTAMPDIFF,WEEK,YEAR";
    public static final String SYSTEM_FUNCTIONS = "DATABASE,IFNULL,USER";

    private static final Map<String, String> RENAMED = Map.of(
            "log", "ln",
            "rand", "random",
            "truncate", "trunc",
            "char", "chr",
            "curdate", "current_date",
            "curtime", "localtime",
            "now", "localtimestamp");

    /** The functions that are written as more than one call, each with its number of arguments. */
    private static final Map<String, Integer> EXPANDED = Map.ofEntries(
            Map.entry("concat", 2),
            Map.entry("insert", 4),
            Map.entry("length", 1),
            Map.entry("locate", 2),
            Map.entry("space", 1),
            Map.entry("dayofweek", 1),
            Map.entry("timestampadd", 3),
            Map.entry("timestampdiff", 3),
            Map.entry("database", 0),
            Map.entry("user", 0),
            Map.entry("convert", 2));

    private static final String NANOSECOND = "frac_second";
    private static final List<String> UNITS =
            List.of(NANOSECOND, "second", "minute", "hour", "day", "week", "month", "quarter", "year");

    private final SqlParserPos place;

    private Escapes(SqlParserPos place) {
        this.place = place;
    }

    /** Whether JDBC means something else by a function's name than Tufa does. */
    static boolean redefines(String name) {
        String lower = name.toLowerCase(Locale.ROOT);
        return RENAMED.containsKey(lower) || EXPANDED.containsKey(lower);
    }

    /** Calls a function that JDBC {@link #redefines}. */
    static SqlNode call(String name, List<SqlNode> arguments, SqlParserPos place) {
        String lower = name.toLowerCase(Locale.ROOT);
        if (lower.equals("rand") && !arguments.isEmpty()) {
            throw Errors.unsupported(place, "a seed for RAND");
        } else if (RENAMED.containsKey(lower)) {
            return Nodes.call(RENAMED.get(lower), arguments, place);
        } else if (lower.equals("locate") && arguments.size() == 3) {
            return new Escapes(place)
                    .locateFrom(arguments.stream().map(Subjects::once).toList());
        }
        int count = requireNonNull(EXPANDED.get(lower));
        if (arguments.size() != count) {
            throw Errors.at(
                    place,
                    SqlState.UNDEFINED_FUNCTION,
                    "{fn " + name + "} takes " + count + " arguments, not " + arguments.size());
        }
        return new Escapes(place).expand(lower, arguments);
    }

    private SqlNode expand(String name, List<SqlNode> in) {
        return switch (name) {
            case "concat" -> Operators.CONCAT.createCall(place, in);
            case "insert" -> call("overlay", in.get(0), in.get(3), in.get(1), in.get(2));
            case "length" -> call("length", call("rtrim", in.get(0)));
            case "locate" -> call("strpos", in.get(1), in.get(0));
            case "space" -> call("repeat", Nodes.text(" ", place), in.get(0));
            case "dayofweek" -> add(call("dayofweek", in.get(0)), number(1));
            case "timestampadd" -> add(in.get(2), interval(unit(in.get(0)), in.get(1)));
            case "timestampdiff" -> wholeUnits(unit(in.get(0)), in.get(1), in.get(2));
            case "database" -> Nodes.text(QualifiedName.CATALOG, place);
            case "user" -> Nodes.text("", place);
            case "convert" -> Nodes.cast(in.get(0), Nodes.type(typeName(in.get(1)), List.of(), place), place);
            default -> throw new AssertionError(name);
        };
    }

    /** Takes what is sought, the text and where to start. The place that it gives counts from the text's own start. */
    private SqlNode locateFrom(List<SqlNode> in) {
        SqlNode found = call("strpos", call("substr", in.get(1), in.get(2)), in.get(0));
        SqlNode skipped = add(call("greatest", in.get(2), number(1)), number(-1));
        return Operators.CASE.createCall(
                place, Operators.EQUAL.createCall(place, found, number(0)), number(0), add(found, skipped));
    }

    private SqlNode interval(String unit, SqlNode count) {
        return unit.equals(NANOSECOND)
                ? call("to_microseconds", Operators.DIVIDE.createCall(place, count, number(1000)))
                : call("to_" + unit + "s", count);
    }

    private SqlNode wholeUnits(String unit, SqlNode from, SqlNode to) {
        return unit.equals(NANOSECOND)
                ? Operators.MULTIPLY.createCall(place, wholeUnits("microsecond", from, to), number(1000))
                : call("date_sub", Nodes.text(unit, place), from, to);
    }

    private String unit(SqlNode written) {
        String unit = word(written, "sql_tsi_");
        if (!UNITS.contains(unit)) {
            throw Errors.at(
                    written.getParserPosition(),
                    SqlState.SYNTAX_ERROR,
                    "the unit must be SQL_TSI_ followed by one of " + String.join(", ", UNITS));
        }
        return unit;
    }

    private String typeName(SqlNode written) {
        String name = word(written, "sql_");
        return switch (name) {
            case "char", "nchar", "wchar", "wvarchar", "longvarchar", "longnvarchar", "clob", "nclob" -> "varchar";
            case "longvarbinary" -> "varbinary";
            case "bit" -> "boolean";
            default -> name;
        };
    }

    /** Reads a unit's or a type's name, which was parsed as a column's, without its optional prefix. */
    private String word(SqlNode written, String prefix) {
        if (!(written instanceof SqlIdentifier name)) {
            throw Errors.at(
                    place,
                    SqlState.SYNTAX_ERROR,
                    "a name that begins with " + prefix.toUpperCase(Locale.ROOT) + " is missing");
        }
        String lower = name.toString().toLowerCase(Locale.ROOT);
        return lower.startsWith(prefix) ? lower.substring(prefix.length()) : lower;
    }

    private SqlNode call(String name, SqlNode... arguments) {
        return Nodes.call(name, List.of(arguments), place);
    }

    private SqlNode add(SqlNode left, SqlNode right) {
        return Operators.ADD.createCall(place, left, right);
    }

    private SqlNode number(int value) {
        SqlNode size = SqlLiteral.createExactNumeric(Integer.toString(Math.abs(value)), place);
        return value < 0 ? Nodes.negate(size, place) : size;
    }
}

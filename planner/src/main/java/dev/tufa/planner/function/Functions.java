package dev.tufa.planner.function;

import static dev.tufa.exec.type.Type.BIGINT;
import static dev.tufa.exec.type.Type.BOOLEAN;
import static dev.tufa.exec.type.Type.DATE;
import static dev.tufa.exec.type.Type.DOUBLE;
import static dev.tufa.exec.type.Type.INTEGER;
import static dev.tufa.exec.type.Type.TIMESTAMP;
import static dev.tufa.exec.type.Type.VARCHAR;
import static java.util.Objects.requireNonNull;

import com.google.common.collect.Sets;
import dev.tufa.exec.error.TufaException;
import dev.tufa.exec.plan.Function;
import dev.tufa.exec.type.Kind;
import dev.tufa.exec.type.Type;
import dev.tufa.planner.type.DeclaredType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.type.SqlTypeName;
import org.jspecify.annotations.Nullable;

/** The scalar functions, by their lower-case names. */
final class Functions {
    private static final Map<String, Rule> RULES = new HashMap<>();
    private static final Type WHOLE_FIELD = Type.decimal(10, 0);

    static {
        defineNumeric();
        defineText();
        defineDatetime();
        define(operands -> Logic.pick(Function.COALESCE, operands), "coalesce", "ifnull");
        define(operands -> Logic.pick(Function.GREATEST, operands), "greatest");
        define(operands -> Logic.pick(Function.LEAST, operands), "least");
        define(Comparisons::nullIf, "nullif");
    }

    private Functions() {}

    static @Nullable Rule named(String name) {
        Rule rule = RULES.get(name);
        return rule != null ? rule : Shorthands.named(name);
    }

    static Set<String> names() {
        return Sets.union(RULES.keySet(), Shorthands.names());
    }

    /** Returns the rule of a kernel with fixed parameters, of which the first {@code required} must be given. */
    static Rule fixed(Function function, Type result, int required, Type... parameters) {
        return operands -> {
            if (operands.size() < required || operands.size() > parameters.length) {
                return null;
            }
            List<RexNode> arguments = new ArrayList<>();
            for (int i = 0; i < operands.size(); i++) {
                RexNode argument = Casts.implicit(operands.get(i), parameters[i]);
                if (argument == null) {
                    return null;
                }
                arguments.add(argument);
            }
            return Kernels.call(function, result, arguments);
        };
    }

    /** The {@code ||} operator, which prints an operand that is not text if the other one is. */
    static @Nullable RexNode concatenate(List<RexNode> operands) {
        List<Kind> kinds =
                operands.stream().map(operand -> Casts.typeOf(operand).kind()).toList();
        if (kinds.contains(Kind.LIST)) {
            return Composites.concatenate(operands.get(0), operands.get(1));
        } else if (!kinds.contains(Kind.VARCHAR)
                || (kinds.contains(Kind.VARBINARY) && operands.stream().anyMatch(Casts::isUntyped))) {
            return null;
        }
        return Kernels.call(
                Function.CONCAT, VARCHAR, Casts.to(operands.get(0), VARCHAR), Casts.to(operands.get(1), VARCHAR));
    }

    private static void define(Rule rule, String... names) {
        for (String name : names) {
            RULES.put(name, rule);
        }
    }

    private static void defineNumeric() {
        define(operands -> Arithmetic.unary(Function.ABS, operands), "abs");
        define(Arithmetic::sign, "sign");
        define(operands -> Arithmetic.binary(Function.MODULO, operands), "mod");
        define(operands -> Arithmetic.round(Function.ROUND, operands), "round");
        define(operands -> Arithmetic.round(Function.TRUNC, operands), "trunc");
        define(operands -> Arithmetic.round(Function.FLOOR, operands), "floor");
        define(operands -> Arithmetic.round(Function.CEIL, operands), "ceil", "ceiling");
        define(fixed(Function.SQRT, DOUBLE, 1, DOUBLE), "sqrt");
        define(fixed(Function.POWER, DOUBLE, 2, DOUBLE, DOUBLE), "power", "pow");
        define(fixed(Function.EXP, DOUBLE, 1, DOUBLE), "exp");
        define(fixed(Function.LN, DOUBLE, 1, DOUBLE), "ln");
        define(fixed(Function.LOG10, DOUBLE, 1, DOUBLE), "log10", "log");
        define(fixed(Function.RANDOM, DOUBLE, 0), "random");
        define(operands -> operands.isEmpty() ? Literals.of(Math.PI, DOUBLE) : null, "pi");
    }

    private static void defineText() {
        Rule substring = fixed(Function.SUBSTRING, VARCHAR, 2, VARCHAR, INTEGER, INTEGER);
        define(substring, "substr");
        define(operands -> hasPattern(operands) ? null : substring.apply(operands), "substring");
        define(fixed(Function.LENGTH, INTEGER, 1, VARCHAR), "length", "char_length", "character_length");
        define(fixed(Function.UPPER, VARCHAR, 1, VARCHAR), "upper", "ucase");
        define(fixed(Function.LOWER, VARCHAR, 1, VARCHAR), "lower", "lcase");
        define(fixed(Function.TRIM, VARCHAR, 1, VARCHAR, VARCHAR), "trim", "btrim");
        define(fixed(Function.LTRIM, VARCHAR, 1, VARCHAR, VARCHAR), "ltrim");
        define(fixed(Function.RTRIM, VARCHAR, 1, VARCHAR, VARCHAR), "rtrim");
        define(fixed(Function.STRPOS, INTEGER, 2, VARCHAR, VARCHAR), "strpos");
        define(fixed(Function.REPLACE, VARCHAR, 3, VARCHAR, VARCHAR, VARCHAR), "replace");
        define(fixed(Function.LEFT, VARCHAR, 2, VARCHAR, INTEGER), "left");
        define(fixed(Function.RIGHT, VARCHAR, 2, VARCHAR, INTEGER), "right");
        define(fixed(Function.STARTS_WITH, BOOLEAN, 2, VARCHAR, VARCHAR), "starts_with");
        define(Functions::concatenateSkippingNulls, "concat");
        define(
                operands -> NamedCalls.call(
                        "concat_ws", operands.stream().map(Functions::printed).toList()),
                "concat_ws");
    }

    private static boolean hasPattern(List<RexNode> operands) {
        return operands.size() == 2 && operands.get(1).getType().getSqlTypeName() == SqlTypeName.VARCHAR;
    }

    /** Lets a function that reads the clock take the places of a second to round to. */
    private static Rule withPlaces(Rule clock) {
        return operands -> {
            if (operands.size() == 1
                    && operands.get(0) instanceof RexLiteral literal
                    && Casts.typeOf(literal).kind() == Kind.INTEGER
                    && Literals.value(literal) instanceof Number places
                    && places.intValue() >= 0) {
                RexNode time = requireNonNull(clock.apply(List.of()));
                return Casts.rounded(time, Casts.typeOf(time).withPlaces(places.intValue()));
            }
            return clock.apply(operands);
        };
    }

    private static void defineDatetime() {
        Rule now = fixed(Function.LOCAL_TIMESTAMP, TIMESTAMP, 0);
        Rule instant = fixed(Function.LOCAL_TIMESTAMP, Type.TIMESTAMP_TZ, 0);
        define(instant, "now");
        define(withPlaces(instant), "current_timestamp");
        define(withPlaces(now), "localtimestamp");
        define(withPlaces(operands -> convert(now.apply(operands), Type.TIME)), "localtime", "current_time");
        define(Functions::ageToday, "age");
        define(Zones::atZone, "timezone");
        define(operands -> convert(NamedCalls.call("to_timestamp", operands), Type.TIMESTAMP_TZ), "to_timestamp");
        define(operands -> convert(now.apply(operands), DATE), "current_date");
        define(
                operands -> operands.size() == 1 ? Casts.explicit(operands.get(0), DeclaredType.of(DATE)) : null,
                "date");
        define(Functions::extractDecimal, "extract");
        define(Functions::datePart, "date_part");
        define(Functions::truncate, "date_trunc");
        for (String field : List.of("year", "quarter", "month", "week", "day", "hour", "minute")) {
            define(operands -> operands.size() == 1 ? extract(field, operands.get(0)) : null, field);
        }
    }

    private static @Nullable RexNode ageToday(List<RexNode> operands) {
        RexNode today = Casts.to(Kernels.call(Function.LOCAL_TIMESTAMP, TIMESTAMP), DATE);
        return operands.size() == 1 ? NamedCalls.call("age", List.of(today, operands.get(0))) : null;
    }

    private static @Nullable RexNode convert(@Nullable RexNode value, Type type) {
        return value == null ? null : Casts.to(value, type);
    }

    /** Returns a value as {@code concat} prints it, which differs from a cast in a boolean being t or f. */
    private static RexNode printed(RexNode operand) {
        RexNode text = Casts.to(operand, VARCHAR);
        return Casts.typeOf(operand).kind() == Kind.BOOLEAN
                ? Kernels.call(Function.LEFT, VARCHAR, text, Literals.of(1, INTEGER))
                : text;
    }

    private static @Nullable RexNode concatenateSkippingNulls(List<RexNode> operands) {
        RexNode empty = Literals.of("", VARCHAR);
        List<RexNode> parts = operands.stream()
                .map(operand -> Kernels.call(Function.COALESCE, VARCHAR, printed(operand), empty))
                .toList();
        return switch (parts.size()) {
            case 0 -> null;
            case 1 -> parts.get(0);
            default -> Kernels.call(Function.CONCAT, VARCHAR, parts);
        };
    }

    /** A field is a decimal even if it is whole, so that {@code extract(month FROM d) / 3} keeps its fraction. */
    private static @Nullable RexNode extractDecimal(List<RexNode> operands) {
        RexNode field = extract(operands);
        if (field instanceof RexCall call && Kernels.functionOf(call) == Function.EXTRACT && isWhole(field)) {
            return Kernels.call(Function.EXTRACT, WHOLE_FIELD, call.operands);
        }
        return field != null && isWhole(field) ? Casts.to(field, WHOLE_FIELD) : field;
    }

    private static boolean isWhole(RexNode field) {
        return Casts.typeOf(field).kind() == Kind.BIGINT;
    }

    /** Unlike {@code extract}, it takes a date for its midnight when asked for a time. */
    private static @Nullable RexNode datePart(List<RexNode> operands) {
        boolean timeOfDate = operands.size() == 2
                && Casts.typeOf(operands.get(1)).kind() == Kind.DATE
                && unit(operands.get(0)).matches("hour|minute|.*seconds?");
        return convert(
                extract(timeOfDate ? List.of(operands.get(0), Casts.to(operands.get(1), TIMESTAMP)) : operands),
                DOUBLE);
    }

    static @Nullable RexNode extract(List<RexNode> operands) {
        return operands.size() == 2 ? extract(unit(operands.get(0)), operands.get(1)) : null;
    }

    private static @Nullable RexNode extract(String field, RexNode operand) {
        RexNode value = Casts.isUntyped(operand) ? Casts.to(operand, TIMESTAMP) : operand;
        Kind kind = Casts.typeOf(value).kind();
        if (kind == Kind.TIMESTAMP_TZ) {
            RexNode offset = Zones.offsetField(field, value);
            return offset != null ? offset : extract(field, Zones.forField(field, value));
        } else if (!kind.isDatetime() && kind != Kind.INTERVAL && kind != Kind.TIME) {
            return null;
        }
        Type result = switch (field) {
            case "second" -> Type.decimal(8, 6);
            case "millisecond", "milliseconds" -> Type.decimal(8, 3);
            case "epoch" -> Type.decimal(24, 6);
            default -> BIGINT;
        };
        return Kernels.call(Function.EXTRACT, result, Literals.of(field, VARCHAR), value);
    }

    private static @Nullable RexNode truncate(List<RexNode> operands) {
        if (operands.size() == 3) {
            RexNode instant = Casts.implicit(operands.get(1), Type.TIMESTAMP_TZ);
            RexNode zone = Casts.implicit(operands.get(2), VARCHAR);
            return instant == null || zone == null ? null : Zones.truncate(unit(operands.get(0)), instant, zone);
        } else if (operands.size() == 2 && Casts.typeOf(operands.get(1)).kind() == Kind.TIMESTAMP_TZ) {
            return Zones.truncate(unit(operands.get(0)), operands.get(1), null);
        } else if (operands.size() == 2 && Casts.typeOf(operands.get(1)).kind() == Kind.INTERVAL) {
            return Kernels.call(
                    Function.DATE_TRUNC, Type.INTERVAL, Literals.of(unit(operands.get(0)), VARCHAR), operands.get(1));
        }
        RexNode value = operands.size() == 2 ? Casts.implicit(operands.get(1), TIMESTAMP) : null;
        return value == null
                ? null
                : Kernels.call(Function.DATE_TRUNC, TIMESTAMP, Literals.of(unit(operands.get(0)), VARCHAR), value);
    }

    private static String unit(RexNode operand) {
        if (operand instanceof RexLiteral literal && Literals.value(literal) instanceof String name) {
            return switch (name.toLowerCase(Locale.ROOT)) {
                case "millennia", "mil", "mils" -> "millennium";
                case "centuries", "cent", "c" -> "century";
                case "dec", "decs" -> "decade";
                case "years", "yr", "yrs", "y" -> "year";
                case "quarters", "qtr" -> "quarter";
                case "months", "mon", "mons" -> "month";
                case "weeks", "w" -> "week";
                case "days", "d" -> "day";
                case "hours", "hr", "hrs", "h" -> "hour";
                case "minutes", "min", "mins", "m" -> "minute";
                case "seconds", "sec", "secs", "s" -> "second";
                case "msec", "msecs", "ms" -> "milliseconds";
                case "usec", "usecs", "us" -> "microseconds";
                default -> name.toLowerCase(Locale.ROOT);
            };
        }
        throw TufaException.unsupported("a unit of time that is not a string literal");
    }
}

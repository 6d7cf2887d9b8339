package dev.tufa.exec.plan;

import org.jspecify.annotations.Nullable;

/**
 * Scalar functions and operators, with PostgreSQL's meaning. The planner casts operands to the types given here.
 * "Alike" means the same kind and, for decimals, the same scale; any two integer kinds are alike too.
 * The result is NULL if an operand is, unless stated.
 */
public enum Function {
    /** Two or more booleans, three-valued. An operand raises no error on a row that an earlier one has decided. */
    AND,
    OR,
    NOT,
    IS_NULL,
    IS_NOT_NULL,
    /** Never NULL. IS FALSE and its relatives are written with NOT. */
    IS_TRUE,

    /** Two alike operands, as for all comparisons. */
    EQUAL,
    NOT_EQUAL,
    LESS,
    LESS_OR_EQUAL,
    GREATER,
    GREATER_OR_EQUAL,
    NOT_DISTINCT,
    /** A value, then one or more alike literals or parameters, which may be NULL. */
    IN,

    /** Condition, result, condition, result, ..., otherwise. Results are alike to the call's type. */
    CASE,
    COALESCE,
    NULLIF,
    /** Ignores NULLs. */
    GREATEST,
    LEAST,
    /** Converts its operand to the call's type. An explicit cast to VARCHAR(n) cuts longer text. */
    CAST,
    /** As CAST, for storing in a column: text that is too long is an error. */
    ASSIGN,
    /**
     * Converts one side of a comparison of exact numbers to the DECIMAL(38) of the greater scale, keeping the order
     * between the sides. A value that does not fit becomes the type's extreme; on the side that has the greater scale
     * already, the extreme moves one step towards zero.
     */
    SATURATE,
    /** Whether a bound string kept all its places in a conversion, then the converted value. FALSE is an error. */
    UNROUNDED,
    /** Rounds a time or timestamp to a multiple of its second operand, a BIGINT count of microseconds. */
    ROUND_TIME,
    /** Cuts an interval to seconds, to serve as an offset from UTC. One with months or days is an error. */
    ZONE_OFFSET,
    /** A subquery's value, of any type, then its BIGINT count of rows. A count above 1 is an error; NULL is not. */
    SINGLE_ROW,
    /** The INTEGER that a value of any type draws for approx_count_distinct; see {@code Coupons}. */
    COUPON,
    /**
     * A condition tested ahead of its proper place, as a whole conjunct of a filter. It never fails: where its operand
     * raises an error, it is true for the whole batch.
     */
    TENTATIVE,
    /** Its first operand, which is volatile. In one expression, all calls with the same second give one value. */
    SUBJECT,

    /**
     * Operands alike to the call's type, whose range is checked; or DATE and an integer (DATE); or TIMESTAMP and an
     * interval (TIMESTAMP). The date or timestamp comes first.
     */
    ADD,
    /** As ADD; also DATE - DATE (INTEGER) and TIMESTAMP - TIMESTAMP (INTERVAL). */
    SUBTRACT,
    /** Integers; floats; decimals whose scales add up to the call's; or an interval, then a DOUBLE. */
    MULTIPLY,
    /** Integers (truncating); floats; or an interval, then a DOUBLE. */
    DIVIDE,
    /** Alike integers or decimals. */
    MODULO,
    NEGATE,
    ABS,
    SIGN,
    /** A DECIMAL or DOUBLE, and optionally an INTEGER number of places; a decimal result has the call's scale. */
    ROUND,
    TRUNC,
    FLOOR,
    CEIL,
    /** DOUBLE operands, as for those that follow. */
    SQRT,
    POWER,
    EXP,
    LN,
    LOG10,
    RANDOM,

    /** Text, pattern and optionally the escape character, which is a backslash otherwise. */
    LIKE,
    ILIKE,
    /** The {@code ||} operator, on two or more strings. */
    CONCAT,
    /** Text, start and optionally length, in code points. */
    SUBSTRING,
    LENGTH,
    UPPER,
    LOWER,
    /** Text and optionally the characters to remove. */
    TRIM,
    LTRIM,
    RTRIM,
    /** Text, then what to find in it. */
    STRPOS,
    REPLACE,
    LEFT,
    RIGHT,
    STARTS_WITH,

    /**
     * A literal lower-case field name, then a DATE, TIMESTAMP or interval. The result is BIGINT, except DECIMAL with
     * scale 6 for {@code second} and {@code epoch}, and with scale 3 for {@code milliseconds}.
     */
    EXTRACT,
    /** A literal lower-case unit name, then a TIMESTAMP or an interval. */
    DATE_TRUNC,
    /**
     * A function of the registry: a literal with its name and parameter types, then its arguments. The registry says
     * how it treats NULL.
     */
    NAMED,
    /**
     * A cast to or from a type that holds TIMESTAMP_TZ, then the name of a zone. It differs by row only between
     * TIMESTAMP and TIMESTAMP_TZ.
     */
    CAST_IN_ZONE,
    /** A TIMESTAMP_TZ, an interval, and the name of the zone whose calendar counts its months or days. */
    ADD_IN_ZONE,
    /** When the statement began, as a TIMESTAMP_TZ or a local TIMESTAMP; as a VARCHAR, the connection's time zone. */
    LOCAL_TIMESTAMP;

    /** Returns the inequality that means the same with its operands exchanged, or null if this is none. */
    public @Nullable Function mirrored() {
        return switch (this) {
            case LESS -> GREATER;
            case LESS_OR_EQUAL -> GREATER_OR_EQUAL;
            case GREATER -> LESS;
            case GREATER_OR_EQUAL -> LESS_OR_EQUAL;
            default -> null;
        };
    }

    /** Returns the test that negates this one, if any. Every type is totally ordered, NaN included. */
    public @Nullable Function opposite() {
        return switch (this) {
            case EQUAL -> NOT_EQUAL;
            case NOT_EQUAL -> EQUAL;
            case LESS -> GREATER_OR_EQUAL;
            case LESS_OR_EQUAL -> GREATER;
            case GREATER -> LESS_OR_EQUAL;
            case GREATER_OR_EQUAL -> LESS;
            case IS_NULL -> IS_NOT_NULL;
            case IS_NOT_NULL -> IS_NULL;
            default -> null;
        };
    }
}

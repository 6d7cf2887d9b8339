package dev.tufa.exec.plan;

/** Aggregate functions. */
public enum AggregateFunction {
    /** Counts rows without an argument, and values with one. */
    COUNT,
    /** BIGINT for narrower integers, DECIMAL(38) with the argument's scale for other exact numbers, else its type. */
    SUM,
    /** DOUBLE for any number; an interval for an interval. */
    AVG,
    /** Any scalar type. On BOOLEAN, MIN and MAX are bool_and and bool_or. */
    MIN,
    MAX,
    ANY_VALUE,
    /** The value of a scalar subquery: more than one row is an error. */
    SINGLE_VALUE(0),
    /** The value in the first row, even if it is NULL. */
    FIRST(0),
    LAST(0),
    /** The first argument in the first row where neither of two is NULL. The call's order begins with the second. */
    ARG_FIRST(2),
    /** An integer argument, as for the next two. */
    BIT_AND,
    BIT_OR,
    BIT_XOR,
    /** The number of distinct values that are likely to have drawn the argument's coupons. Always DISTINCT. */
    APPROX_COUNT_DISTINCT,
    /** A DOUBLE argument, as for those that follow. */
    PRODUCT,
    VAR_SAMP,
    VAR_POP,
    STDDEV_SAMP,
    STDDEV_POP,
    SKEWNESS,
    KURTOSIS,
    /** Two DOUBLE arguments, y and then x, as for those that follow. */
    CORR(2),
    COVAR_POP(2),
    COVAR_SAMP(2),
    REGR_AVGX(2),
    REGR_AVGY(2),
    REGR_COUNT(2),
    REGR_INTERCEPT(2),
    REGR_R2(2),
    REGR_SLOPE(2),
    REGR_SXX(2),
    REGR_SXY(2),
    REGR_SYY(2),
    /** Interpolates between DOUBLEs, timestamps or intervals. The call is ordered by its argument, as the next two. */
    PERCENTILE_CONT,
    PERCENTILE_DISC,
    /** The first of the most frequent values. */
    MODE,
    /** Text, and the separator that goes before it. */
    STRING_AGG,
    ARRAY_AGG(0),
    /** An application's aggregate, which the call names. */
    USER;

    private final int strictArguments;

    AggregateFunction() {
        this(1);
    }

    AggregateFunction(int strictArguments) {
        this.strictArguments = strictArguments;
    }

    /** Returns how many leading arguments make the function skip a row in which they are NULL. */
    public int strictArguments() {
        return strictArguments;
    }

    /** Whether the result for no rows is 0. For every other function it is NULL. */
    public boolean isCount() {
        return this == COUNT || this == REGR_COUNT || this == APPROX_COUNT_DISTINCT;
    }

    public boolean takesFraction() {
        return this == PERCENTILE_CONT || this == PERCENTILE_DISC;
    }

    /** Whether the result depends on the order of the rows. */
    public boolean heedsOrder() {
        return switch (this) {
            case ANY_VALUE, FIRST, LAST, ARG_FIRST, PERCENTILE_CONT, PERCENTILE_DISC, MODE, STRING_AGG, ARRAY_AGG ->
                true;
            default -> false;
        };
    }

    /** Whether DISTINCT makes a difference. */
    public boolean heedsDuplicates() {
        return switch (this) {
            case MIN, MAX, ANY_VALUE, FIRST, LAST, ARG_FIRST, BIT_AND, BIT_OR -> false;
            default -> true;
        };
    }
}

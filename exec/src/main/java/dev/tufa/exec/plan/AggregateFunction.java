package dev.tufa.exec.plan;

/** Aggregate functions. All but SINGLE_VALUE ignore NULLs. */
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
    SINGLE_VALUE,
    /** A DOUBLE argument, as for those that follow. */
    VAR_SAMP,
    VAR_POP,
    STDDEV_SAMP,
    STDDEV_POP
}

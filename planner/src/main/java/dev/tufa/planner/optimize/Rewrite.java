package dev.tufa.planner.optimize;

/** The passes that a correct plan does not need. Tests compare results with each one switched off. */
public enum Rewrite {
    /** Folds constants, pushes NOT inwards and takes common factors out of OR. */
    SIMPLIFY,
    /** Runs a subquery that can fail without waiting for a row that asks for it. If it fails, the statement runs again. */
    RUN_SUBQUERIES_EARLY,
    /** Decorrelates simple subqueries without the general method. */
    PULL_UP_CORRELATION,
    /** Moves filters down, and makes outer and mark joins stricter. */
    PUSH_FILTERS,
    /** While pushing filters, derives more of them from ORs, equalities and predicates that can fail. */
    IMPLY_FILTERS,
    /** Computes columns after a limit rather than before it. */
    COMPUTE_LATE,
    /** Chooses the order of joins and their build sides. */
    ORDER_JOINS,
    /** Turns the join of a table with its own groups into a window. */
    WINDOW_SELF_JOINS,
    /** Groups below joins. */
    AGGREGATE_EARLY,
    /** Groups by a primary key alone, and not by the columns that it determines. */
    DROP_DEPENDENT_KEYS,
    /** Runs equal aggregates once. */
    SHARE_AGGREGATES
}

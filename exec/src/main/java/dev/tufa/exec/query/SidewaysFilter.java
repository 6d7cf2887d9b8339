package dev.tufa.exec.query;

import dev.tufa.exec.expression.RowFilter;
import java.util.function.IntFunction;

/**
 * A test on one column that an operator sends down its input, saying that it has no use for the rows that fail.
 *
 * @param factory makes one worker's test, given where the column is in its batches
 */
record SidewaysFilter(int column, IntFunction<RowFilter> factory, Role role) {
    enum Role {
        /** A join's keys. Applying it is optional. */
        JOIN,
        /** A join's keys, below a grouping. It must be applied to every row, or a group would be left half counted. */
        WHOLE_GROUPS,
        /** A top-N's bound, which tightens as the scan goes on. */
        BOUND
    }

    SidewaysFilter at(int newColumn) {
        return new SidewaysFilter(newColumn, factory, role);
    }

    RowFilter create() {
        RowFilter filter = factory.apply(column);
        return role == Role.JOIN ? new OptionalFilter(filter) : filter;
    }
}

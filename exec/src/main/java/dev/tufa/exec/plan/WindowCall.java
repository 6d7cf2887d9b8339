package dev.tufa.exec.plan;

import dev.tufa.exec.type.Type;
import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One window function over input columns.
 *
 * @param aggregate the aggregate, whose own arguments and filter apply, if the function is AGGREGATE
 * @param ignoreNulls whether a function that returns another row's value passes over those where that is NULL
 */
public record WindowCall(
        Operation operation,
        List<Integer> arguments,
        @Nullable AggregateCall aggregate,
        Frame frame,
        Type type,
        boolean ignoreNulls)
        implements Serializable {
    public WindowCall {
        arguments = List.copyOf(arguments);
    }

    /** Makes a call that respects NULLs. */
    public WindowCall(
            Operation operation, List<Integer> arguments, @Nullable AggregateCall aggregate, Frame frame, Type type) {
        this(operation, arguments, aggregate, frame, type, false);
    }

    /** LAG and LEAD take a value, optionally an integer offset, and optionally a default alike to the value. */
    public enum Operation {
        ROW_NUMBER,
        RANK,
        DENSE_RANK,
        PERCENT_RANK,
        CUME_DIST,
        NTILE,
        LAG,
        LEAD,
        FIRST_VALUE,
        LAST_VALUE,
        NTH_VALUE,
        AGGREGATE
    }

    /** What a frame's offsets measure. */
    public enum Unit {
        ROWS,
        RANGE,
        /** Runs of peers, which are rows that tie in the order keys. */
        GROUPS
    }

    /** What is left out of a frame. */
    public enum Exclusion {
        NO_OTHERS,
        CURRENT_ROW,
        /** The current row and its peers. */
        GROUP,
        /** The peers, but not the current row. */
        TIES
    }

    /** Where a frame starts or ends. */
    public enum Edge {
        UNBOUNDED_PRECEDING,
        PRECEDING,
        CURRENT_ROW,
        FOLLOWING,
        UNBOUNDED_FOLLOWING
    }

    /**
     * One end of a frame. PRECEDING and FOLLOWING have a constant offset: an integer for ROWS and GROUPS, and for
     * RANGE a value alike to the one order key, or an interval if that is a TIMESTAMP.
     */
    public record Bound(Edge edge, @Nullable Expr offset) implements Serializable {}

    /** The rows that the function sees. */
    public record Frame(Unit unit, Bound start, Bound end, Exclusion exclusion) implements Serializable {
        public Frame(Unit unit, Bound start, Bound end) {
            this(unit, start, end, Exclusion.NO_OTHERS);
        }

        /** Whether it reaches from the first row of the partition to the last. */
        public boolean isUnbounded() {
            return start.edge() == Edge.UNBOUNDED_PRECEDING && end.edge() == Edge.UNBOUNDED_FOLLOWING;
        }
    }
}

package dev.tufa.planner.function;

import java.util.List;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/** What a scalar operator or function means. */
@FunctionalInterface
interface Rule {
    /** Returns the expression to run for these operands, or null if their number or types do not fit. */
    @Nullable
    RexNode apply(List<RexNode> operands);
}

package dev.tufa.planner.function;

import java.util.List;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlSpecialOperator;
import org.jspecify.annotations.Nullable;

/**
 * Inside a subquery, a column of the row for which an enclosing subquery is evaluated. It stands in for Calcite's
 * correlation variables, which get lost in HAVING and misnumbered after GROUP BY. The right side of a join counts as
 * a subquery of its left side.
 */
public final class OuterReference extends SqlSpecialOperator {
    private final int distance;
    private final int column;

    private OuterReference(int distance, int column) {
        super("$outer" + distance + "." + column, SqlKind.OTHER_FUNCTION);
        this.distance = distance;
        this.column = column;
    }

    public static RexNode to(int distance, RexInputRef column) {
        return ExpressionFactory.INSTANCE.makeCall(
                column.getType(), new OuterReference(distance, column.getIndex()), List.of());
    }

    /** Returns the reference that an expression is, or null. */
    public static @Nullable OuterReference of(RexNode node) {
        return node instanceof RexCall call && call.getOperator() instanceof OuterReference reference
                ? reference
                : null;
    }

    /** Returns how many subqueries further out the row is: 0 for that of the innermost one. */
    public int distance() {
        return distance;
    }

    /** Returns the column, in the input of the operator whose expression holds that subquery. */
    public int column() {
        return column;
    }
}

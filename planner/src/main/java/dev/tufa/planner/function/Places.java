package dev.tufa.planner.function;

import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.parser.SqlParserPos;

/** Gives calls the place in the text that an error at run time will name. It has no part in their equality. */
public final class Places {
    private Places() {}

    /** Gives a place to the calls at the top of an expression that have none yet. */
    static RexNode mark(RexNode node, SqlParserPos place) {
        return place.getLineNum() == 0 ? node : replace(node, false, place);
    }

    /** Takes the places from the calls at the top of an expression that was not written in the statement itself. */
    public static RexNode erase(RexNode node) {
        return replace(node, true, SqlParserPos.ZERO);
    }

    private static RexNode replace(RexNode node, boolean marked, SqlParserPos place) {
        // Subqueries and windows are subclasses, which hold more than their operands.
        if (node.getClass() != RexCall.class) {
            return node;
        }
        RexCall call = (RexCall) node;
        if ((call.getParserPosition().getLineNum() != 0) != marked) {
            return call;
        }
        List<RexNode> operands = new ArrayList<>(call.operands.size());
        for (RexNode operand : call.operands) {
            operands.add(replace(operand, marked, place));
        }
        return ExpressionFactory.INSTANCE.makeCall(place, call.getType(), call.getOperator(), operands);
    }
}

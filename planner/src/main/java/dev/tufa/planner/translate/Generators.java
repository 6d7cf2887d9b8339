package dev.tufa.planner.translate;

import dev.tufa.exec.error.TufaException;
import dev.tufa.planner.function.Marker;
import dev.tufa.planner.logical.Node;
import dev.tufa.planner.logical.Nodes;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlKind;
import org.jspecify.annotations.Nullable;

/** Finds and places the functions that give many rows. */
public final class Generators {
    private Generators() {}

    /** Returns the outermost calls of such functions in a select list. */
    public static List<RexCall> within(List<RexNode> expressions) {
        List<RexCall> calls = new ArrayList<>();
        for (RexNode expression : expressions) {
            if (expression instanceof RexCall call) {
                List<RexCall> found = Marker.generatorOf(call) != null ? List.of(call) : within(call.getOperands());
                if (!found.isEmpty() && call.isA(List.of(SqlKind.CASE, SqlKind.COALESCE))) {
                    throw TufaException.unsupported("a function that gives many rows, inside CASE or COALESCE,");
                }
                calls.addAll(found);
            }
        }
        return Nodes.distinct(calls);
    }

    /**
     * Returns a lateral table function run directly over the left rows, which needs no join and keeps their order.
     * Returns null if the right input is anything else.
     */
    static @Nullable Node graft(Node right, Node left) {
        Node node = right;
        boolean generates = false;
        while (node instanceof Node.Compute || node instanceof Node.Filter || node instanceof Node.Generate) {
            generates |= node instanceof Node.Generate;
            node = node.inputs().get(0);
        }
        return generates && node instanceof Node.Values values && values.rows().size() == 1 ? over(right, left) : null;
    }

    private static Node over(Node right, Node left) {
        return right instanceof Node.Values row
                ? Node.Compute.of(left, row.ids(), row.rows().get(0))
                : right.mapInputs(input -> over(input, left));
    }
}

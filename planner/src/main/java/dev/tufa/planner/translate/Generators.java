package dev.tufa.planner.translate;

import dev.tufa.exec.error.TufaException;
import dev.tufa.exec.plan.Expr;
import dev.tufa.exec.plan.Function;
import dev.tufa.exec.plan.Generator;
import dev.tufa.exec.registry.Registry;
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
    /** Each item is a column, and a batch of all of them is held at once. */
    private static final int MOST_LISTED_ITEMS = 32;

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

    /** Returns the items of an array that is made only to be unnested, and so need not be made; or else none. */
    static List<Expr> listedItems(RexCall call, List<Expr> operands) {
        boolean listed = Marker.generatorOf(call) == Generator.Operation.UNNEST
                && operands.get(0) instanceof Expr.Call list
                && list.function() == Function.NAMED
                && Registry.of(list).name().equals("list_value");
        List<Expr> items = listed ? Registry.arguments((Expr.Call) operands.get(0)) : List.of();
        return items.size() <= MOST_LISTED_ITEMS ? items : List.of();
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

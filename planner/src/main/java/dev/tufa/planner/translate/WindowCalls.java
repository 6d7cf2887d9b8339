package dev.tufa.planner.translate;

import dev.tufa.exec.error.TufaException;
import dev.tufa.exec.plan.SortKey;
import dev.tufa.exec.plan.WindowCall;
import dev.tufa.planner.function.AggregateOperator;
import dev.tufa.planner.function.RexTranslator;
import dev.tufa.planner.logical.Columns;
import dev.tufa.planner.logical.Node;
import dev.tufa.planner.logical.Nodes;
import dev.tufa.planner.type.Types;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexOver;
import org.apache.calcite.rex.RexWindow;
import org.apache.calcite.rex.RexWindowBound;

/** Gathers the OVER calls of one select list into a window for each way of partitioning and ordering. */
final class WindowCalls {
    private record Arrangement(List<Integer> partition, List<SortKey> order) {}

    private final Columns columns;
    private final java.util.function.Function<RexNode, Integer> columnOf;
    private final Map<Arrangement, Map<Integer, WindowCall>> windows = new LinkedHashMap<>();

    /** Takes a function that gives the column for each of the calls' {@link #inputsOf inputs}. */
    WindowCalls(Columns columns, java.util.function.Function<RexNode, Integer> columnOf) {
        this.columns = columns;
        this.columnOf = columnOf;
    }

    /** Returns the call's arguments and keys. */
    static List<RexNode> inputsOf(RexOver over) {
        List<RexNode> inputs = Nodes.concat(over.getOperands(), over.getWindow().partitionKeys);
        inputs.addAll(Nodes.map(over.getWindow().orderKeys, key -> key.left));
        return inputs;
    }

    /** Adds a call, and returns the column of its result. */
    int add(RexOver over) {
        RexWindow window = over.getWindow();
        List<SortKey> order = Nodes.map(
                window.orderKeys,
                key -> RelTranslator.sortKey(columnOf.apply(key.left), key.getDirection(), key.getNullDirection()));
        WindowCall call = call(over);
        int id = columns.add(call.type());
        windows.computeIfAbsent(
                        new Arrangement(Nodes.map(window.partitionKeys, columnOf), order), key -> new LinkedHashMap<>())
                .put(id, call);
        return id;
    }

    private WindowCall call(RexOver over) {
        RexWindow window = over.getWindow();
        if (!(over.getAggOperator() instanceof AggregateOperator operator)) {
            throw TufaException.unsupported(
                    "the window function " + over.getAggOperator().getName());
        }
        return operator.toWindowCall(
                Nodes.map(over.getOperands(), columnOf),
                over.getOperands(),
                bound(window.getLowerBound()),
                bound(window.getUpperBound()),
                Types.toTufa(over.getType()));
    }

    private static WindowCall.Bound bound(RexWindowBound bound) {
        RexNode offset = bound.getOffset();
        if (offset != null) {
            WindowCall.Edge edge = bound.isPreceding() ? WindowCall.Edge.PRECEDING : WindowCall.Edge.FOLLOWING;
            return new WindowCall.Bound(edge, RexTranslator.translateConstant(offset));
        } else if (bound.isCurrentRow()) {
            return new WindowCall.Bound(WindowCall.Edge.CURRENT_ROW, null);
        }
        return new WindowCall.Bound(
                bound.isPreceding() ? WindowCall.Edge.UNBOUNDED_PRECEDING : WindowCall.Edge.UNBOUNDED_FOLLOWING, null);
    }

    /** Returns the input with every call's result added. */
    Node over(Node input) {
        Node node = input;
        for (Map.Entry<Arrangement, Map<Integer, WindowCall>> window : windows.entrySet()) {
            Map<Integer, WindowCall> calls = window.getValue();
            node = new Node.Window(
                    node,
                    window.getKey().partition,
                    window.getKey().order,
                    List.copyOf(calls.keySet()),
                    List.copyOf(calls.values()));
        }
        return node;
    }
}

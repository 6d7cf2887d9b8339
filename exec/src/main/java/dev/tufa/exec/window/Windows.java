package dev.tufa.exec.window;

import dev.tufa.exec.pipeline.Context;
import dev.tufa.exec.pipeline.Flow;
import dev.tufa.exec.plan.PlanNode;
import dev.tufa.exec.plan.SortKey;
import dev.tufa.exec.plan.WindowCall;
import dev.tufa.exec.sort.SortedRows;
import dev.tufa.exec.sort.Sorter;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Evaluates the calls of one window. */
public final class Windows {
    private Windows() {}

    /** Consumes the input, and returns its columns followed by one for each call. */
    public static Flow evaluate(Context context, Flow input, PlanNode.Window node) {
        if (WholePartitions.suits(node)) {
            return WholePartitions.evaluate(context, input, node);
        }
        Map<WindowCall.Frame, Framing> framings = new HashMap<>();
        for (WindowCall call : node.calls()) {
            framings.computeIfAbsent(call.frame(), frame -> new Framing(frame, node.orderKeys(), context.bindings()));
        }
        List<SortKey> keys = new ArrayList<>();
        node.partitionKeys().forEach(column -> keys.add(new SortKey(column, false, false)));
        keys.addAll(node.orderKeys());
        SortedRows sorted = Sorter.sortGroups(
                context, input, node.input().types(), keys, node.partitionKeys().size());
        Flow shared = SharedChunk.evaluate(context, node, framings, sorted);
        return shared != null ? shared : sorted.flow(stretch -> new WindowReader(context, node, framings, stretch));
    }
}

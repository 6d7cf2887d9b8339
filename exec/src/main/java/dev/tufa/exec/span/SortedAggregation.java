package dev.tufa.exec.span;

import dev.tufa.exec.pipeline.Context;
import dev.tufa.exec.pipeline.Flow;
import dev.tufa.exec.pipeline.Steps;
import dev.tufa.exec.plan.AggregateCall;
import dev.tufa.exec.plan.AggregateFunction;
import dev.tufa.exec.plan.Expr;
import dev.tufa.exec.plan.PlanNode;
import dev.tufa.exec.plan.SortKey;
import dev.tufa.exec.sort.SortedRows;
import dev.tufa.exec.sort.Sorter;
import dev.tufa.exec.table.BatchReader;
import dev.tufa.exec.table.Split;
import dev.tufa.exec.type.Schema;
import dev.tufa.exec.type.Type;
import java.util.ArrayList;
import java.util.List;

/**
 * Runs an aggregate node that has a holistic call. The partial state of such a call is its rows, so they go through a
 * sort on the group keys, which is parallel, spills, and keeps each group's rows in input order. Every group is then
 * a frame.
 */
public final class SortedAggregation {
    private final Context context;
    private final Schema resultSchema;
    private final List<Expr> inputs = new ArrayList<>();
    private final List<Integer> keys;
    private final List<SortKey> sortKeys = new ArrayList<>();
    private final List<AggregateCall> calls = new ArrayList<>();

    public SortedAggregation(Context context, PlanNode.Aggregate node) {
        this.context = context;
        this.resultSchema = Schema.unnamed(node.types());
        List<Type> types = node.input().types();
        this.keys = place(node.keys(), types);
        keys.forEach(key -> sortKeys.add(new SortKey(key, false, false)));
        for (AggregateCall call : node.calls()) {
            int filter = call.filter() == AggregateCall.NO_FILTER ? call.filter() : place(call.filter(), types);
            calls.add(call.withColumns(place(call.arguments(), types), filter));
        }
        sortWithinGroups();
    }

    /** Returns the columns of the node's input that it needs. */
    public Flow project(Flow input) {
        return Steps.project(context, input, inputs);
    }

    /** Returns where the keys are among those columns. */
    public List<Integer> keys() {
        return keys;
    }

    /** Returns the calls over those columns. */
    public List<AggregateCall> calls() {
        return calls;
    }

    /** Consumes rows of those columns, and returns the keys and then the aggregates of each group. */
    public Flow run(Flow rows) {
        SortedRows sorted = Sorter.sortGroups(context, rows, types(), sortKeys, keys.size());
        // Without keys there is one group even if there are no rows.
        return keys.isEmpty()
                ? Flow.of(List.of(Split.of(1, () -> groups(sorted.reader()))))
                : sorted.flow(this::groups);
    }

    private BatchReader groups(BatchReader sorted) {
        return new GroupReader(context, sorted, types(), keys, calls, resultSchema, keys.isEmpty());
    }

    public List<Type> types() {
        return inputs.stream().map(Expr::type).toList();
    }

    private List<Integer> place(List<Integer> columns, List<Type> types) {
        return columns.stream().map(column -> place(column, types)).toList();
    }

    /** Returns where an input column is among those that are sorted. */
    private int place(int column, List<Type> types) {
        Expr reference = new Expr.ColumnRef(column, types.get(column));
        if (!inputs.contains(reference)) {
            inputs.add(reference);
        }
        return inputs.indexOf(reference);
    }

    /** If all calls that take their rows in turn want one order, the sort of the groups supplies it too. */
    private void sortWithinGroups() {
        List<List<SortKey>> orders = calls.stream()
                .filter(SortedAggregation::takesRowsInTurn)
                .map(AggregateCall::orderOfColumns)
                .distinct()
                .toList();
        if (orders.size() == 1) {
            sortKeys.addAll(orders.get(0));
            calls.replaceAll(call -> takesRowsInTurn(call)
                    ? new AggregateCall(call.function(), call.arguments(), call.distinct(), call.filter(), call.type())
                    : call);
        }
    }

    private static boolean takesRowsInTurn(AggregateCall call) {
        return call.isHolistic() && call.fraction() == null && call.function() != AggregateFunction.MODE;
    }
}

package dev.tufa.exec.aggregate;

import com.google.common.collect.Lists;
import dev.tufa.exec.column.MaterializedBatch;
import dev.tufa.exec.expression.Filters;
import dev.tufa.exec.pipeline.Context;
import dev.tufa.exec.pipeline.Flow;
import dev.tufa.exec.pipeline.Steps;
import dev.tufa.exec.plan.AggregateCall;
import dev.tufa.exec.plan.AggregateFunction;
import dev.tufa.exec.plan.Expr;
import dev.tufa.exec.plan.Function;
import dev.tufa.exec.plan.PlanNode;
import dev.tufa.exec.plan.SortKey;
import dev.tufa.exec.table.Sink;
import dev.tufa.exec.type.Type;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/**
 * Runs DISTINCT aggregates as ordinary groupings, so that they are parallel and spill like any other. Calls with the
 * same distinct inputs form a branch, which groups by the keys and those inputs to remove duplicates, and then by the
 * keys. The plain calls form one more. One pass over the input feeds all branches, and a last grouping puts their
 * results side by side. A mode runs the same way: its branch counts the duplicates, and picks the value with most.
 */
final class DistinctAggregation {
    private final Grouping grouping;
    private final List<Branch> branches = new ArrayList<>();

    /**
     * Some of the calls.
     *
     * @param inputs the columns that must be distinct; none for the plain calls
     * @param calls where the calls are in the aggregate's list
     */
    private record Branch(List<Integer> inputs, List<Integer> calls) {}

    DistinctAggregation(Grouping grouping) {
        this.grouping = grouping;
        Map<List<Integer>, List<Integer>> callsByInputs = new LinkedHashMap<>();
        for (int i = 0; i < grouping.calls().size(); i++) {
            callsByInputs
                    .computeIfAbsent(distinctInputs(grouping.calls().get(i)), inputs -> new ArrayList<>())
                    .add(i);
        }
        callsByInputs.forEach((inputs, calls) -> branches.add(new Branch(inputs, calls)));
    }

    static boolean needsDistinct(AggregateCall call) {
        return isMode(call) || (call.distinct() && call.function().heedsDuplicates());
    }

    static boolean isMode(AggregateCall call) {
        return call.function() == AggregateFunction.MODE;
    }

    private static List<Integer> distinctInputs(AggregateCall call) {
        return needsDistinct(call) ? call.columns() : List.of();
    }

    /** Returns a call over rows without duplicates, in which its distinct inputs follow the keys. */
    private AggregateCall overDistinctRows(AggregateCall call) {
        int first = grouping.keys().size();
        int end = first + call.arguments().size();
        int filter = call.filter() == AggregateCall.NO_FILTER ? AggregateCall.NO_FILTER : end;
        if (isMode(call)) {
            List<SortKey> order = new ArrayList<>(call.order());
            if (!call.distinct()) {
                order.add(0, new SortKey(1, true, false));
            }
            List<Integer> valueAndCount = List.of(first, first + call.columns().size());
            return new AggregateCall(
                    AggregateFunction.ARG_FIRST, valueAndCount, false, filter, call.type(), order, null);
        }
        return new AggregateCall(
                call.function(),
                IntStream.range(first, end).boxed().toList(),
                false,
                filter,
                call.type(),
                List.of(),
                null,
                call.name());
    }

    Flow run(Context context, Flow input) {
        if (branches.size() == 1) {
            Branch only = branches.get(0);
            return finish(context, only, Aggregation.run(context, withoutNulls(context, only, input), firstStep(only)));
        }
        List<Fan> fans = context.drain(input, () -> new Fan(context));
        List<Supplier<Flow>> results = new ArrayList<>();
        for (int i = 0; i < branches.size(); i++) {
            Branch branch = branches.get(i);
            int index = i;
            List<GroupSink> sinks = Lists.transform(fans, fan -> fan.sinks.get(index));
            results.add(() -> Steps.project(
                    context,
                    finish(context, branch, Aggregation.merge(context, firstStep(branch), sinks)),
                    padded(branch)));
        }
        return Aggregation.run(context, Flow.concat(results), sideBySide());
    }

    /** Returns the same steps as a plan. Where several branches read the input, it is shared under the given id. */
    PlanNode asPlan(PlanNode input, int sharedId) {
        if (branches.size() == 1) {
            return asPlan(branches.get(0), input);
        }
        PlanNode shared = new PlanNode.Shared(sharedId, input);
        List<PlanNode> results = branches.stream()
                .<PlanNode>map(branch -> new PlanNode.Project(asPlan(branch, shared), padded(branch)))
                .toList();
        return over(new PlanNode.UnionAll(results, grouping.resultSchema().types()), sideBySide());
    }

    private PlanNode asPlan(Branch branch, PlanNode input) {
        PlanNode first = over(input, firstStep(branch));
        return branch.inputs().isEmpty() ? first : over(first, secondStep(branch));
    }

    private static PlanNode over(PlanNode input, Grouping step) {
        return new PlanNode.Aggregate(input, step.keys(), step.calls());
    }

    /** Where there are no groups that a row could be needed to show, drops the NULLs that all the calls would skip. */
    private Flow withoutNulls(Context context, Branch branch, Flow input) {
        if (!grouping.keys().isEmpty()
                || callsOf(branch).stream()
                        .anyMatch(call ->
                                call.function().strictArguments() == 0 || call.function() == AggregateFunction.USER)) {
            return input;
        }
        int column = branch.inputs().get(0);
        Expr value = new Expr.ColumnRef(column, grouping.inputTypes().get(column));
        Expr isValue = Expr.Call.of(Function.IS_NOT_NULL, Type.BOOLEAN, value);
        return Steps.filter(context, input, bindings -> Filters.compile(isValue, bindings));
    }

    private List<AggregateCall> callsOf(Branch branch) {
        return branch.calls().stream().map(grouping.calls()::get).toList();
    }

    private Grouping firstStep(Branch branch) {
        List<Integer> keys = new ArrayList<>(grouping.keys());
        keys.addAll(branch.inputs());
        List<AggregateCall> calls = callsOf(branch);
        if (!branch.inputs().isEmpty()) {
            boolean counts = calls.stream().anyMatch(DistinctAggregation::isMode);
            calls = counts ? List.of(AggregateCall.of(AggregateFunction.COUNT, Type.BIGINT)) : List.of();
        }
        return new Grouping(grouping.inputTypes(), keys, calls);
    }

    private Flow finish(Context context, Branch branch, Flow firstResults) {
        return branch.inputs().isEmpty() ? firstResults : Aggregation.run(context, firstResults, secondStep(branch));
    }

    private Grouping secondStep(Branch branch) {
        List<AggregateCall> calls =
                callsOf(branch).stream().map(this::overDistinctRows).toList();
        return new Grouping(firstStep(branch).resultSchema().types(), grouping.leadingKeys(), calls);
    }

    /** Widens a branch's results with NULL for the calls of the other branches. */
    private List<Expr> padded(Branch branch) {
        int keyCount = grouping.keys().size();
        List<Expr> columns = new ArrayList<>();
        for (Type type : grouping.resultSchema().types()) {
            int call = columns.size() - keyCount;
            if (call < 0) {
                columns.add(new Expr.ColumnRef(columns.size(), type));
            } else if (branch.calls().contains(call)) {
                columns.add(new Expr.ColumnRef(keyCount + branch.calls().indexOf(call), type));
            } else {
                columns.add(new Expr.Literal(null, type));
            }
        }
        return columns;
    }

    private Grouping sideBySide() {
        List<Type> types = grouping.resultSchema().types();
        List<AggregateCall> picks = IntStream.range(grouping.keys().size(), types.size())
                .mapToObj(column -> AggregateCall.of(AggregateFunction.ANY_VALUE, types.get(column), column))
                .toList();
        return new Grouping(types, grouping.leadingKeys(), picks);
    }

    /** Gives one worker's batches to the first step of every branch. */
    private final class Fan implements Sink {
        final List<GroupSink> sinks;

        Fan(Context context) {
            this.sinks = branches.stream()
                    .map(branch -> new GroupSink(context, firstStep(branch), 0))
                    .toList();
        }

        @Override
        public void accept(MaterializedBatch batch) {
            sinks.forEach(sink -> sink.accept(batch));
        }
    }
}

package dev.tufa.exec.aggregate;

import com.google.common.collect.Lists;
import dev.tufa.exec.pipeline.Context;
import dev.tufa.exec.pipeline.Flow;
import dev.tufa.exec.pipeline.Steps;
import dev.tufa.exec.plan.AggregateCall;
import dev.tufa.exec.plan.AggregateFunction;
import dev.tufa.exec.plan.Expr;
import dev.tufa.exec.plan.Function;
import dev.tufa.exec.type.Schema;
import dev.tufa.exec.type.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Runs DISTINCT aggregates as two ordinary groupings, so that they are parallel and spill like any other. Each row is
 * copied once for each distinct argument, with NULL for the others, and once more for the plain aggregates. The first
 * grouping, by keys and arguments, removes duplicates; the second aggregates what is left.
 */
final class DistinctAggregation {
    private final Grouping grouping;
    private final List<Expr> distinctArguments = new ArrayList<>();
    private final List<Expr> plainInputs = new ArrayList<>();
    private final List<AggregateCall> firstCalls = new ArrayList<>();
    private final List<AggregateCall> secondCalls = new ArrayList<>();
    private final int firstKeyCount;

    DistinctAggregation(Grouping grouping) {
        this.grouping = grouping;
        for (AggregateCall call : grouping.calls()) {
            if (needsDistinct(call) && !distinctArguments.contains(distinctArgument(call))) {
                distinctArguments.add(distinctArgument(call));
            }
        }
        this.firstKeyCount = grouping.keys().size() + distinctArguments.size();
        for (AggregateCall call : grouping.calls()) {
            secondCalls.add(needsDistinct(call) ? overDistinct(call) : overPlain(call));
        }
    }

    static boolean needsDistinct(AggregateCall call) {
        AggregateFunction function = call.function();
        return call.distinct() && function != AggregateFunction.MIN && function != AggregateFunction.MAX;
    }

    private Expr column(int index) {
        return new Expr.ColumnRef(index, grouping.inputTypes().get(index));
    }

    private static Expr nullLike(Expr value) {
        return new Expr.Literal(null, value.type().withNullable(true));
    }

    private Expr distinctArgument(AggregateCall call) {
        Expr value = column(call.arguments().get(0));
        return call.filter() == AggregateCall.NO_FILTER
                ? value
                : Expr.Call.of(Function.CASE, value.type(), column(call.filter()), value, nullLike(value));
    }

    private AggregateCall overDistinct(AggregateCall call) {
        int argument = grouping.keys().size() + distinctArguments.indexOf(distinctArgument(call));
        return AggregateCall.of(call.function(), call.type(), argument);
    }

    /** A plain aggregate has its value in one group of the first grouping, and NULL or a count of 0 in the others. */
    private AggregateCall overPlain(AggregateCall call) {
        List<Integer> arguments = call.arguments().stream()
                .map(argument -> plainInput(column(argument)))
                .toList();
        int filter = plainInput(call.filter() == AggregateCall.NO_FILTER ? Expr.TRUE : column(call.filter()));
        firstCalls.add(new AggregateCall(call.function(), arguments, false, filter, call.type()));
        return AggregateCall.of(AggregateFunction.MAX, call.type(), firstKeyCount + firstCalls.size() - 1);
    }

    private int plainInput(Expr value) {
        if (!plainInputs.contains(value)) {
            plainInputs.add(value);
        }
        return firstKeyCount + plainInputs.indexOf(value);
    }

    Flow run(Context context, Flow input) {
        List<List<Expr>> copies = new ArrayList<>();
        for (int copy = firstCalls.isEmpty() ? 0 : -1; copy < distinctArguments.size(); copy++) {
            copies.add(copy(copy));
        }
        Flow expanded = Steps.expand(context, input, copies);
        if (copies.size() == 1) {
            expanded = expanded.clusteredOn(input.clusteredAmong(Steps.sourceColumns(copies.get(0))));
        }
        List<Integer> firstKeys = IntStream.range(0, firstKeyCount).boxed().toList();
        Grouping first = new Grouping(Lists.transform(copies.get(0), Expr::type), firstKeys, firstCalls);
        Grouping second = new Grouping(first.resultSchema().types(), grouping.leadingKeys(), secondCalls);
        Flow results = Aggregation.run(context, Aggregation.run(context, expanded, first), second);
        return Steps.project(context, results, zeroCounts(second.resultSchema()));
    }

    /** Returns the copy for one distinct argument, or with -1 the copy for the plain aggregates. */
    private List<Expr> copy(int which) {
        List<Expr> row = new ArrayList<>(Lists.transform(grouping.keys(), this::column));
        for (int i = 0; i < distinctArguments.size(); i++) {
            row.add(i == which ? distinctArguments.get(i) : nullLike(distinctArguments.get(i)));
        }
        plainInputs.forEach(value -> row.add(which < 0 ? value : nullLike(value)));
        return row;
    }

    /** Without keys and without rows, the greatest of no counts is NULL where it should be 0. */
    private List<Expr> zeroCounts(Schema schema) {
        List<Expr> outputs = new ArrayList<>();
        for (int i = 0; i < schema.size(); i++) {
            Expr value = new Expr.ColumnRef(i, schema.type(i));
            boolean count = grouping.keys().isEmpty() && grouping.calls().get(i).function() == AggregateFunction.COUNT;
            Expr zero = new Expr.Literal(0L, Type.BIGINT);
            outputs.add(count ? Expr.Call.of(Function.COALESCE, Type.BIGINT, value, zero) : value);
        }
        return outputs;
    }
}

package dev.tufa.planner.logical;

import dev.tufa.exec.plan.AggregateCall;
import dev.tufa.exec.plan.AggregateFunction;
import dev.tufa.exec.plan.Expr;
import dev.tufa.exec.plan.Function;
import dev.tufa.exec.type.Kind;
import dev.tufa.exec.type.Type;
import java.util.ArrayList;
import java.util.List;

/** Aggregates in two steps: over small groups first, and then over those groups' results. */
public final class Partials {
    private Partials() {}

    /** Whether a call's result for a group follows from its results for the group's parts. */
    public static boolean canCombine(AggregateCall call) {
        return !call.distinct()
                && call.order().isEmpty()
                && switch (call.function()) {
                    case COUNT, SUM, MIN, MAX, ANY_VALUE -> true;
                    default -> false;
                };
    }

    /** Returns the call that combines partial results of {@code call}, which are in the column {@code partial}. */
    public static AggregateCall combining(AggregateCall call, int partial) {
        AggregateFunction function =
                call.function() == AggregateFunction.COUNT ? AggregateFunction.SUM : call.function();
        boolean widens = function == AggregateFunction.SUM && call.type().kind() == Kind.BIGINT;
        return AggregateCall.of(function, widens ? Type.decimal(Type.MAX_PRECISION, 0) : call.type(), partial);
    }

    /** Returns the result of {@code call}, given that of {@link #combining}. */
    public static Expr result(AggregateCall call, Expr combined) {
        boolean widened = combined.type().kind() != call.type().kind();
        Expr result = widened ? Expr.Call.of(Function.CAST, Type.BIGINT, combined) : combined;
        return call.function() == AggregateFunction.COUNT ? Predicates.orZero(result) : result;
    }

    /** Returns the calls that combine the results of several, which are in the columns {@code partials}. */
    public static List<AggregateCall> combining(List<AggregateCall> calls, List<Integer> partials) {
        List<AggregateCall> combining = new ArrayList<>();
        for (int i = 0; i < calls.size(); i++) {
            combining.add(combining(calls.get(i), partials.get(i)));
        }
        return combining;
    }
}

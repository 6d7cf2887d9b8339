package dev.tufa.exec.expression;

import dev.tufa.exec.function.Failures;
import dev.tufa.exec.plan.Expr;
import dev.tufa.exec.plan.Function;
import dev.tufa.exec.registry.Overload;
import dev.tufa.exec.registry.Registry;

/** What evaluating an expression can do besides giving a value, which limits where it may be moved. */
public final class Effects {
    private Effects() {}

    /** Whether some row could make the expression raise an error. */
    public static boolean canFail(Expr expr) {
        if (!(expr instanceof Expr.Call call) || call.function() == Function.TENTATIVE) {
            return false;
        }
        for (Expr operand : call.operands()) {
            if (canFail(operand)) {
                return true;
            }
        }
        return canRaise(call);
    }

    /** Whether the expression may give another value for the same row within one statement. */
    public static boolean isVolatile(Expr expr) {
        for (Expr operand : expr.operands()) {
            if (isVolatile(operand)) {
                return true;
            }
        }
        return expr instanceof Expr.Call call && stability(call) == Overload.Stability.VOLATILE;
    }

    /** Whether the expression calls a function that the application has defined. */
    public static boolean callsApplication(Expr expr) {
        return expr.operands().stream().anyMatch(Effects::callsApplication)
                || (expr instanceof Expr.Call call && call.function() == Function.NAMED && !Registry.isBuiltIn(call));
    }

    /** Returns for how long the call itself gives the same value for the same operands. */
    public static Overload.Stability stability(Expr.Call call) {
        return switch (call.function()) {
            case RANDOM -> Overload.Stability.VOLATILE;
            case LOCAL_TIMESTAMP -> Overload.Stability.STABLE;
            case NAMED -> Registry.of(call).stability();
            default -> Overload.Stability.IMMUTABLE;
        };
    }

    /** Whether the call itself can raise an error for some values of its operands. */
    static boolean canRaise(Expr.Call call) {
        return call.function() == Function.NAMED
                ? !Registry.of(call).isSafe().test(Registry.arguments(call))
                : Failures.canRaise(call);
    }

    static boolean calls(Expr expr, Function function) {
        return expr instanceof Expr.Call call && call.function() == function;
    }
}

package dev.tufa.exec.expression;

import dev.tufa.exec.function.Failures;
import dev.tufa.exec.plan.Expr;
import dev.tufa.exec.plan.Function;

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
        return Failures.canRaise(call);
    }

    /** Whether the expression may give another value for the same row within one statement. */
    public static boolean isVolatile(Expr expr) {
        for (Expr operand : expr.operands()) {
            if (isVolatile(operand)) {
                return true;
            }
        }
        return calls(expr, Function.RANDOM);
    }

    static boolean calls(Expr expr, Function function) {
        return expr instanceof Expr.Call call && call.function() == function;
    }
}

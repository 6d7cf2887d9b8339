package dev.tufa.exec.function;

import dev.tufa.exec.error.TufaException;
import dev.tufa.exec.plan.Expr;
import dev.tufa.exec.type.Kind;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.function.BinaryOperator;

/** Finds the kernels of arithmetic, which covers dates, timestamps and intervals too. */
final class NumberKernels {
    private NumberKernels() {}

    static Kernel exact(Expr.Call call) {
        if (Kernels.operandType(call, 0).kind() == Kind.INTERVAL) {
            return IntervalKernels.arithmetic(call);
        }
        return switch (call.function()) {
            case ADD -> sum(call, ExactOperator.ADD);
            case SUBTRACT -> sum(call, ExactOperator.SUBTRACT);
            case MULTIPLY -> new Arithmetic(call, ExactOperator.MULTIPLY);
            case DIVIDE -> new WordKernel(call, WordFunction.DIVIDE);
            case MODULO -> decimal(call, WordFunction.MODULO, ExactMath::modulo);
            case NEGATE -> decimal(call, WordFunction.NEGATE, (value, unused) -> value.negate());
            case ABS -> decimal(call, WordFunction.ABS, (value, unused) -> value.abs());
            case SIGN -> decimal(call, WordFunction.SIGN, (value, unused) -> BigDecimal.valueOf(value.signum()));
            case ROUND -> rounding(call, WordFunction.ROUND, RoundingMode.HALF_UP);
            case TRUNC -> rounding(call, WordFunction.TRUNC, RoundingMode.DOWN);
            case FLOOR -> rounding(call, WordFunction.FLOOR, RoundingMode.FLOOR);
            case CEIL -> rounding(call, WordFunction.CEIL, RoundingMode.CEILING);
            default -> throw unsupported(call);
        };
    }

    static Kernel floating(Expr.Call call) {
        WordFunction function = switch (call.function()) {
            case ADD -> WordFunction.FLOAT_ADD;
            case SUBTRACT -> WordFunction.FLOAT_SUBTRACT;
            case MULTIPLY -> WordFunction.FLOAT_MULTIPLY;
            case DIVIDE -> WordFunction.FLOAT_DIVIDE;
            case NEGATE -> WordFunction.FLOAT_NEGATE;
            case ABS -> WordFunction.FLOAT_ABS;
            case SIGN -> WordFunction.FLOAT_SIGN;
            case ROUND -> call.operands().size() == 1 ? WordFunction.FLOAT_ROUND : WordFunction.FLOAT_ROUND_PLACES;
            case TRUNC -> WordFunction.FLOAT_TRUNC;
            case FLOOR -> WordFunction.FLOAT_FLOOR;
            case CEIL -> WordFunction.FLOAT_CEIL;
            case SQRT -> WordFunction.SQRT;
            case POWER -> WordFunction.POWER;
            case EXP -> WordFunction.EXP;
            case LN -> WordFunction.LN;
            case LOG10 -> WordFunction.LOG10;
            default -> throw unsupported(call);
        };
        return new WordKernel(call, function);
    }

    private static Kernel sum(Expr.Call call, ExactOperator operator) {
        Kernel ofWords = new Arithmetic(call, operator);
        return Kernels.operandType(call, 1).kind() == Kind.INTERVAL
                ? IntervalKernels.shift(call, operator == ExactOperator.ADD ? 1 : -1, ofWords)
                : ofWords;
    }

    private static Kernel rounding(Expr.Call call, WordFunction function, RoundingMode mode) {
        return decimal(call, function, (value, places) -> ExactMath.round(value, places.longValue(), mode));
    }

    /** Returns a kernel whose function takes the operand's scale, and is replaced by {@code wide} beyond a word. */
    static Kernel decimal(Expr.Call call, WordFunction function, BinaryOperator<BigDecimal> wide) {
        return new WordKernel(call, function, Kernels.operandType(call, 0).scale(), new BigDecimalKernel(call, wide));
    }

    private static TufaException unsupported(Expr.Call call) {
        return TufaException.unsupported(call.function() + " on " + call.type().sqlName());
    }
}

package dev.tufa.exec.function;

import dev.tufa.exec.column.Vector;
import dev.tufa.exec.plan.Expr;
import dev.tufa.exec.type.Int128;
import dev.tufa.exec.type.Kind;
import dev.tufa.exec.type.Type;
import dev.tufa.exec.value.Decimals;
import dev.tufa.exec.value.Ranges;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.util.function.BinaryOperator;

/** The slow way of a decimal function, for a batch whose values are too large for its {@link WordFunction}. */
final class BigDecimalKernel implements Kernel {
    private final Expr.Call call;
    private final BinaryOperator<BigDecimal> function;

    /** Makes a kernel of a function whose second operand is zero if the call has none. */
    BigDecimalKernel(Expr.Call call, BinaryOperator<BigDecimal> function) {
        this.call = call;
        this.function = function;
    }

    @Override
    public void apply(Vector[] in, int count, Vector out) {
        out.clear(call.type());
        for (int row = 0; row < count; row++) {
            if (in[0].isNull(row) || in[in.length - 1].isNull(row)) {
                out.appendNull();
            } else if (!append(function.apply(operand(in, 0, row), operand(in, 1, row)), call.type(), out)) {
                throw WordKernel.outOfRange(call, in, row);
            }
        }
    }

    private BigDecimal operand(Vector[] in, int index, int row) {
        if (index >= in.length) {
            return BigDecimal.ZERO;
        }
        int scale = Kernels.operandType(call, index).scale();
        return Decimals.toBigDecimal(in[index].high(row), in[index].words()[row], scale);
    }

    /** Appends a value rounded to an exact type, and returns whether it fits. */
    static boolean append(BigDecimal value, Type type, Vector out) {
        BigDecimal rounded = value.setScale(type.scale(), RoundingMode.HALF_UP);
        BigInteger unscaled = rounded.unscaledValue();
        long low = unscaled.longValue();
        out.appendWide(Int128.high(unscaled), low);
        return type.kind() == Kind.DECIMAL
                ? rounded.precision() <= type.precision()
                : unscaled.bitLength() < Long.SIZE && low >= Ranges.min(type) && low <= Ranges.max(type);
    }
}

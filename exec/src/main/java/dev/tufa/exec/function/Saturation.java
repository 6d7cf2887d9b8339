package dev.tufa.exec.function;

import dev.tufa.exec.column.Vector;
import dev.tufa.exec.plan.Expr;
import dev.tufa.exec.plan.Function;
import dev.tufa.exec.type.Type;
import dev.tufa.exec.value.Zone;
import java.math.BigDecimal;
import java.math.BigInteger;

/** The kernel of {@link Function#SATURATE}. Ordinary values take the path of a cast. */
final class Saturation implements Kernel {
    private final Expr.Call call;
    private final Kernel cast;
    private final Kernel clamping;

    Saturation(Expr.Call call) {
        Type from = Kernels.operandType(call, 0);
        Type to = call.type();
        this.call = call;
        this.cast = Casts.of(Function.CAST, from, to, Zone.utc());
        boolean rescales = from.scale() < to.scale();
        BigInteger most = BigInteger.TEN.pow(to.precision()).subtract(rescales ? BigInteger.ONE : BigInteger.TWO);
        BigDecimal limit = new BigDecimal(most, to.scale());
        this.clamping =
                new BigDecimalKernel(call, (value, unused) -> value.min(limit).max(limit.negate()));
    }

    @Override
    public void apply(Vector[] in, int count, Vector out) {
        int addedDigits = call.type().scale() - Kernels.operandType(call, 0).scale();
        boolean allFit = in[0].highs() == null
                && addedDigits + Type.WORD_PRECISION < call.type().precision();
        (allFit ? cast : clamping).apply(in, count, out);
    }
}

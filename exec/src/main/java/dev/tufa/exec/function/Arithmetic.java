package dev.tufa.exec.function;

import dev.tufa.exec.column.Vector;
import dev.tufa.exec.plan.Expr;
import dev.tufa.exec.type.Kind;
import dev.tufa.exec.value.Ranges;

/**
 * Exact {@code + - *}. Where the operands' ranges prove that no row overflows, it runs a loop with no checks;
 * otherwise it checks each row, and only if a word is then too small does it work in 128 bits.
 */
final class Arithmetic implements Kernel {
    private final Expr.Call call;
    private final ExactOperator operator;
    private final Kernel checked;

    Arithmetic(Expr.Call call, ExactOperator operator) {
        this.call = call;
        this.operator = operator;
        this.checked =
                new WordKernel(call, operator.checked(), 0, call.type().kind() == Kind.DECIMAL ? this::wide : null);
    }

    @Override
    public void apply(Vector[] in, int count, Vector out) {
        long[] words = out.resetWords(call.type(), count);
        if (!WordKernel.hasHighs(in) && proveRange(in[0], in[1], out)) {
            operator.plain(in[0].words(), in[1].words(), count, words);
            Kernels.addNulls(in, out);
        } else {
            checked.apply(in, count, out);
        }
    }

    /** Sets the result's range, whose ends are among the results for the operands' ends, if the type holds it. */
    private boolean proveRange(Vector left, Vector right, Vector out) {
        long lowest = Long.MAX_VALUE;
        long highest = Long.MIN_VALUE;
        for (int corner = 0; corner < 4; corner++) {
            long a = corner < 2 ? left.min() : left.max();
            long b = corner % 2 == 0 ? right.min() : right.max();
            long result = operator.saturated(a, b);
            lowest = Math.min(lowest, result);
            highest = Math.max(highest, result);
        }
        out.setRange(lowest, highest);
        boolean saturated = lowest == Long.MIN_VALUE || highest == Long.MAX_VALUE;
        return !saturated && lowest >= Ranges.min(call.type()) && highest <= Ranges.max(call.type());
    }

    private void wide(Vector[] in, int count, Vector out) {
        out.resetWords(call.type(), count);
        Kernels.addNulls(in, out);
        int stop = operator.wide(in[0], in[1], count, call.type().precision(), out);
        if (stop < count) {
            throw WordKernel.outOfRange(call, in, stop);
        }
        out.dropNeedlessHighs();
    }
}

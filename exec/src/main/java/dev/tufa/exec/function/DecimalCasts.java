package dev.tufa.exec.function;

import dev.tufa.exec.column.Vector;
import dev.tufa.exec.plan.Expr;
import dev.tufa.exec.type.Int128;
import dev.tufa.exec.type.Kind;
import dev.tufa.exec.type.Type;
import dev.tufa.exec.value.Decimals;
import dev.tufa.exec.value.Ranges;
import dev.tufa.exec.value.ValueFormatter;
import dev.tufa.exec.value.ValueParser;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;

/** Casts between decimals and floating-point numbers. */
final class DecimalCasts {
    /** Up to here, cutting a double to 15 digits cannot move it by {@link #TIE_MARGIN}. */
    private static final double LARGEST_QUICK = 1e11;

    private static final double TIE_MARGIN = 1e-3;
    private static final MathContext REAL_DIGITS = new MathContext(6, RoundingMode.HALF_EVEN);
    private static final MathContext DOUBLE_DIGITS = new MathContext(15, RoundingMode.HALF_EVEN);

    private DecimalCasts() {}

    /** Returns a kernel that gives the nearest REAL or DOUBLE. */
    static Kernel toFloat(Type from, Type to) {
        // One division of two exactly held numbers is correctly rounded. Anything else is parsed from its text.
        boolean real = to.kind() == Kind.REAL;
        long limit = from.scale() > (real ? 10 : Type.WORD_PRECISION) ? -1 : 1L << (real ? 24 : 53);
        double divisor = (double) Decimals.powerOfTen(from.scale());
        ValueFormatter formatter = new ValueFormatter();
        ValueParser parser = new ValueParser(to);
        return (in, count, out) -> {
            Vector values = in[0];
            long[] words = values.words();
            long[] results = out.resetWords(to, count);
            divideAll(words, count, divisor, real, results);
            boolean allExact = values.highs() == null && values.min() >= -limit && values.max() <= limit;
            for (int i = 0; !allExact && i < count; i++) {
                long word = words[i];
                if (word < -limit || word > limit || !Int128.fitsWord(values.high(i), word)) {
                    results[i] = parser.word(formatter.bytes(), 0, formatter.format(from, values.high(i), word));
                }
            }
            out.addNulls(values);
        };
    }

    private static void divideAll(long[] words, int count, double divisor, boolean real, long[] results) {
        for (int i = 0; i < count; i++) {
            double quotient = (double) words[i] / divisor;
            results[i] = Double.doubleToRawLongBits(real ? (float) quotient : quotient);
        }
    }

    /** As in PostgreSQL, takes the digits that the floating type is sure of and then rounds half away from zero. */
    static void fromFloat(Expr.Call call, Vector[] in, int count, Vector out) {
        Type to = call.type();
        boolean real = Kernels.operandType(call, 0).kind() == Kind.REAL;
        double factor = Math.pow(10, to.scale());
        double limit = real ? 0 : Math.min(LARGEST_QUICK, (double) Ranges.max(to));
        long[] words = in[0].words();
        out.clear(to);
        for (int i = 0; i < count; i++) {
            double value = Double.longBitsToDouble(words[i]);
            double nearest = Math.rint(value * factor);
            if (in[0].isNull(i)) {
                out.appendNull();
            } else if (Math.abs(nearest) < limit && Math.abs(value * factor - nearest) < 0.5 - TIE_MARGIN) {
                out.appendWord((long) nearest);
            } else if (!Double.isFinite(value)
                    || !BigDecimalKernel.append(new BigDecimal(value, real ? REAL_DIGITS : DOUBLE_DIGITS), to, out)) {
                throw WordKernel.outOfRange(call, in, i);
            }
        }
    }
}

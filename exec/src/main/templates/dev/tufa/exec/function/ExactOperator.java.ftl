<#assign operators = {
    "ADD": {"symbol": "+", "high": "aHigh + bHigh + Int128.carry(a, b, a + b)"},
    "SUBTRACT": {"symbol": "-", "high": "aHigh + ~bHigh + Int128.carry(a, ~b, a - b)"},
    "MULTIPLY": {"symbol": "*", "high": "Decimals.productHigh(aHigh, a, bHigh, b)"}
}>
package dev.tufa.exec.function;

import com.google.common.math.LongMath;
import dev.tufa.exec.column.Vector;
import dev.tufa.exec.type.Int128;
import dev.tufa.exec.value.Decimals;

/** The loops of exact {@code + - *}: unchecked for words, and checked for 128 bits. */
enum ExactOperator {
<#list operators as name, operator>
    ${name} {
        @Override
        WordFunction checked() {
            return WordFunction.${name};
        }

        @Override
        long saturated(long a, long b) {
            return LongMath.saturated${name?capitalize}(a, b);
        }

        @Override
        void plain(long[] left, long[] right, int count, long[] out) {
            for (int i = 0; i < count; i++) {
                out[i] = left[i] ${operator.symbol} right[i];
            }
        }

        @Override
        int wide(Vector left, Vector right, int count, int precision, Vector out) {
            long[] lows = out.words();
            long[] highs = out.writableHighs();
            for (int i = 0; i < count; i++) {
                long a = left.words()[i];
                long b = right.words()[i];
                long aHigh = left.high(i);
                long bHigh = right.high(i);
                lows[i] = a ${operator.symbol} b;
                highs[i] = ${operator.high};
                boolean wrapped = Math.abs(estimate(aHigh, a) ${operator.symbol} estimate(bHigh, b)) > NEAR_WRAP;
                if (out.isNull(i)) {
                    lows[i] = 0;
                    highs[i] = 0;
                } else if (wrapped || !Decimals.fits(highs[i], lows[i], precision)) {
                    return i;
                }
            }
            return count;
        }
    }<#sep>,</#sep>
</#list>;

    /** Above every decimal and below 2^127, each by far more than the error of an estimate. */
    private static final double NEAR_WRAP = 1.3e38;

    abstract WordFunction checked();

    /** Applies the operator once, giving the nearest word on overflow. */
    abstract long saturated(long a, long b);

    abstract void plain(long[] left, long[] right, int count, long[] out);

    /** Fills {@code out} up to the first row whose result has too many digits, and returns that row or the count. */
    abstract int wide(Vector left, Vector right, int count, int precision, Vector out);

    private static double estimate(long high, long low) {
        return (high - (low >> 63)) * 0x1p64 + low;
    }
}

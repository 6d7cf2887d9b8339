package dev.tufa.exec.accumulator;

import dev.tufa.exec.column.Coupons;
import dev.tufa.exec.column.Vector;
import dev.tufa.exec.error.SqlState;
import dev.tufa.exec.error.TufaException;
import dev.tufa.exec.plan.AggregateFunction;
import dev.tufa.exec.type.Int128;
import dev.tufa.exec.type.Kind;
import dev.tufa.exec.type.Type;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import org.jspecify.annotations.Nullable;

/** Turns accumulator states into the values of aggregate functions. */
public final class Results {
    private static final BigInteger DECIMAL_LIMIT = BigInteger.TEN.pow(Type.MAX_PRECISION);
    /** Integers up to here are exact as doubles, so that their quotient is correctly rounded. */
    private static final double EXACT_DOUBLE = 0x1p53;

    private Results() {}

    static TufaException sumOverflow(Type type) {
        return new TufaException(
                SqlState.NUMERIC_OUT_OF_RANGE,
                "the sum is out of range for " + type.sqlName() + "; scale the values down");
    }

    static double number(Vector values, int row) {
        return Double.longBitsToDouble(values.words()[row]);
    }

    static void count(Vector rows, @Nullable Vector nulls, Vector out) {
        long[] counts = out.resetWords(Type.BIGINT, rows.count());
        for (int i = 0; i < rows.count(); i++) {
            counts[i] = rows.words()[i] - (nulls == null ? 0 : nulls.words()[i]);
        }
        out.setRange(0, Long.MAX_VALUE);
    }

    static void estimate(Vector coupons, Vector out) {
        long[] counts = out.resetWords(Type.BIGINT, coupons.count());
        for (int i = 0; i < coupons.count(); i++) {
            counts[i] = Coupons.estimate(coupons.words()[i]);
        }
    }

    public static void sum(Vector sums, Vector counts, Type type, Vector out) {
        out.clear(type);
        out.append(sums);
        for (int i = 0; sums.highs() != null && i < sums.count(); i++) {
            if (!Int128.fitsWord(sums.high(i), sums.words()[i])
                    && (!type.isWide() || exact(sums, i).abs().compareTo(DECIMAL_LIMIT) >= 0)) {
                throw sumOverflow(type);
            }
        }
        for (int i = 0; type.kind() == Kind.REAL && i < sums.count(); i++) {
            float sum = (float) number(sums, i);
            if (Float.isInfinite(sum) && Double.isFinite(number(sums, i))) {
                throw sumOverflow(type);
            }
            out.words()[i] = Double.doubleToRawLongBits(sum);
        }
        nullWhereEmpty(counts, out);
    }

    public static void average(Vector sums, Vector counts, Type type, Vector out) {
        long[] words = out.resetWords(type, sums.count());
        double unit = Math.pow(10, sums.type().scale());
        boolean floatingSums = sums.type().kind().isFloating();
        for (int i = 0; i < sums.count(); i++) {
            long count = Math.max(1, counts.words()[i]);
            double mean = floatingSums ? number(sums, i) / (double) count : exactMean(sums, i, count, unit);
            words[i] = Double.doubleToRawLongBits(mean);
        }
        nullWhereEmpty(counts, out);
    }

    private static double exactMean(Vector sums, int row, long count, double unit) {
        double sum = (double) sums.words()[row];
        double divisor = (double) count * unit;
        if (Int128.fitsWord(sums.high(row), sums.words()[row])
                && Math.abs(sum) < EXACT_DOUBLE
                && divisor < EXACT_DOUBLE) {
            return sum / divisor;
        }
        return new BigDecimal(exact(sums, row), sums.type().scale())
                .divide(BigDecimal.valueOf(count), MathContext.DECIMAL128)
                .doubleValue();
    }

    private static BigInteger exact(Vector sums, int row) {
        return Int128.toBigInteger(sums.high(row), sums.words()[row]);
    }

    static void spread(Vector counts, Vector squares, AggregateFunction function, Vector out) {
        boolean sample = function == AggregateFunction.VAR_SAMP || function == AggregateFunction.STDDEV_SAMP;
        boolean root = function == AggregateFunction.STDDEV_SAMP || function == AggregateFunction.STDDEV_POP;
        long[] words = out.resetWords(Type.DOUBLE, counts.count());
        for (int i = 0; i < counts.count(); i++) {
            double freedom = number(counts, i) - (sample ? 1 : 0);
            double variance = number(squares, i) / Math.max(1, freedom);
            words[i] = Double.doubleToRawLongBits(root ? Math.sqrt(variance) : variance);
            if (freedom < 1) {
                out.writableNulls()[i] = true;
            }
        }
    }

    static void checkSingle(Vector rows) {
        for (int i = 0; i < rows.count(); i++) {
            if (rows.words()[i] > 1) {
                throw new TufaException(
                        SqlState.CARDINALITY_VIOLATION,
                        "more than one row returned by a subquery used as an expression; aggregate it or add LIMIT 1");
            }
        }
    }

    private static void nullWhereEmpty(Vector counts, Vector out) {
        long[] words = counts.words();
        int count = counts.count();
        int first = 0;
        while (first < count && words[first] != 0) {
            first++;
        }
        for (int i = first; i < count; i++) {
            out.writableNulls()[i] |= words[i] == 0;
        }
    }
}

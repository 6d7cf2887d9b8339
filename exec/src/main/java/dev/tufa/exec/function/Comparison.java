package dev.tufa.exec.function;

import dev.tufa.exec.column.PackedOrder;
import dev.tufa.exec.column.Vector;
import dev.tufa.exec.plan.Function;
import dev.tufa.exec.type.Doubles;
import dev.tufa.exec.type.Kind;
import dev.tufa.exec.type.Type;
import java.util.Arrays;

/** Every comparison, as "differs" or "is less", with the operands swapped or the result negated as needed. */
final class Comparison implements Kernel {
    private final Kind kind;
    private final boolean ordered;
    private final boolean swapped;
    private final long negated;
    private final boolean nullIsValue;

    Comparison(Function function, Type operandType) {
        this.kind = operandType.kind();
        this.nullIsValue = function == Function.NOT_DISTINCT;
        this.ordered = function != Function.EQUAL && function != Function.NOT_EQUAL && !nullIsValue;
        this.swapped = function == Function.GREATER || function == Function.LESS_OR_EQUAL;
        this.negated =
                function == Function.NOT_EQUAL || function == Function.LESS || function == Function.GREATER ? 0 : 1;
    }

    @Override
    public void apply(Vector[] in, int count, Vector out) {
        Vector left = in[swapped ? 1 : 0];
        Vector right = in[swapped ? 0 : 1];
        long[] results = Logic.resetBooleans(out, count);
        boolean sameCodes = left.dictionary() != null && left.dictionary() == right.dictionary();
        if (kind.isFloating()) {
            compareFloats(left.words(), right.words(), count, results);
        } else if (PackedOrder.hasDetails(left.type())) {
            compareAny(left, right, count, results);
        } else if (kind.isBytes() && !ordered && !sameCodes) {
            textDiffers(left, right, count, negated, results);
        } else if (WordKernel.hasHighs(in) || (kind.isBytes() && ordered)) {
            compareAny(left, right, count, results);
        } else if (ordered) {
            wordsLess(left.words(), right.words(), count, negated, results);
        } else {
            wordsDiffer(left.words(), right.words(), count, negated, results);
        }
        if (nullIsValue) {
            compareNulls(left, right, count, results);
        } else {
            Kernels.addNulls(in, out);
        }
    }

    private static long less(long a, long b) {
        long difference = a - b;
        return (difference ^ ((a ^ b) & (difference ^ a))) >>> 63;
    }

    /** Returns 1 or 0. */
    static long differs(long a, long b) {
        return ((a - b) | (b - a)) >>> 63;
    }

    private static void wordsLess(long[] left, long[] right, int count, long negated, long[] out) {
        for (int i = 0; i < count; i++) {
            out[i] = less(left[i], right[i]) ^ negated;
        }
    }

    private static void wordsDiffer(long[] left, long[] right, int count, long negated, long[] out) {
        for (int i = 0; i < count; i++) {
            out[i] = differs(left[i], right[i]) ^ negated;
        }
    }

    private static void textDiffers(Vector left, Vector right, int count, long negated, long[] out) {
        byte[] leftBytes = left.bytes();
        int[] leftStarts = left.starts();
        int[] leftEnds = left.ends();
        byte[] rightBytes = right.bytes();
        int[] rightStarts = right.starts();
        int[] rightEnds = right.ends();
        for (int i = 0; i < count; i++) {
            boolean equal = leftEnds[i] - leftStarts[i] == rightEnds[i] - rightStarts[i]
                    && Arrays.equals(leftBytes, leftStarts[i], leftEnds[i], rightBytes, rightStarts[i], rightEnds[i]);
            out[i] = (equal ? 0 : 1) ^ negated;
        }
    }

    private void compareFloats(long[] left, long[] right, int count, long[] out) {
        for (int i = 0; i < count; i++) {
            out[i] = test(Doubles.sortable(left[i]), Doubles.sortable(right[i]));
        }
    }

    private void compareAny(Vector left, Vector right, int count, long[] out) {
        for (int i = 0; i < count; i++) {
            out[i] = test(Ordering.compare(kind, left, i, right, i), 0);
        }
    }

    private long test(long a, long b) {
        return (ordered ? less(a, b) : differs(a, b)) ^ negated;
    }

    private static void compareNulls(Vector left, Vector right, int count, long[] out) {
        if (left.nulls() == null && right.nulls() == null) {
            return;
        }
        for (int i = 0; i < count; i++) {
            if (left.isNull(i) || right.isNull(i)) {
                out[i] = left.isNull(i) == right.isNull(i) ? 1 : 0;
            }
        }
    }
}

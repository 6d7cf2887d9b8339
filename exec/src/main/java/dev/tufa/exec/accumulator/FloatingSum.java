package dev.tufa.exec.accumulator;

import dev.tufa.exec.column.Vector;
import dev.tufa.exec.memory.Workspace;
import dev.tufa.exec.type.Type;
import java.util.Arrays;
import java.util.List;

/** Sums doubles. As in PostgreSQL, finite values that add up to infinity are an error. */
final class FloatingSum implements Accumulator {
    private static final long EXPONENT = 0x7FFL << 52;
    /** No sum of values below 2 to this power overflows. */
    private static final int SAFE_EXPONENT = 897;

    private final Totals totals;
    private double[] sums = {};
    private boolean mayOverflow;

    FloatingSum(Totals totals) {
        this.totals = totals;
    }

    @Override
    public List<Type> stateTypes() {
        return List.of(Type.DOUBLE);
    }

    @Override
    public void resize(int capacity, Workspace workspace) {
        sums = workspace.grow(sums, capacity);
    }

    @Override
    public void add(int[] groups, int groupCount, Vector values) {
        long[] words = totals.zeroWhereNull(values);
        int count = values.count();
        mayOverflow |= reaches(SAFE_EXPONENT, words, count);
        if (mayOverflow) {
            addChecked(groups, words, count);
        } else if (groupCount == 1) {
            sums[0] += total(words, count);
        } else {
            addPlainly(sums, groups, words, count);
        }
    }

    /** Whether any of the doubles is not finite, or is as far from zero as 2 to a power. */
    static boolean reaches(int exponent, long[] words, int count) {
        // Adding this carries such an exponent into the sign bit.
        long margin = (Double.MAX_EXPONENT + 2L - exponent) << 52;
        long any = 0;
        for (int i = 0; i < count; i++) {
            any |= (words[i] & EXPONENT) + margin;
        }
        return any < 0;
    }

    private static double total(long[] words, int count) {
        double total = 0;
        for (int i = 0; i < count; i++) {
            total += Double.longBitsToDouble(words[i]);
        }
        return total;
    }

    private static void addPlainly(double[] sums, int[] groups, long[] words, int count) {
        for (int i = 0; i < count; i++) {
            sums[groups[i]] += Double.longBitsToDouble(words[i]);
        }
    }

    private void addChecked(int[] groups, long[] words, int count) {
        for (int i = 0; i < count; i++) {
            double sum = sums[groups[i]];
            double value = Double.longBitsToDouble(words[i]);
            if (Double.isInfinite(sum + value) && Double.isFinite(sum) && Double.isFinite(value)) {
                throw Results.sumOverflow(Type.DOUBLE);
            }
            sums[groups[i]] = sum + value;
        }
    }

    @Override
    public void merge(int[] groups, int groupCount, Vector[] states, int first) {
        add(groups, groupCount, states[first]);
    }

    @Override
    public void write(int from, int count, Vector[] out, int first) {
        write(sums, from, count, out[first]);
    }

    static void write(double[] values, int from, int count, Vector out) {
        long[] words = out.resetWords(Type.DOUBLE, count);
        for (int i = 0; i < count; i++) {
            words[i] = Double.doubleToRawLongBits(values[from + i]);
        }
    }

    @Override
    public void clear(int groupCount) {
        Arrays.fill(sums, 0, groupCount, 0);
    }

    @Override
    public long memorySize() {
        return 8L * sums.length;
    }
}

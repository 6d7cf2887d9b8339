package dev.tufa.exec.accumulator;

import dev.tufa.exec.column.Vector;
import dev.tufa.exec.memory.Workspace;
import dev.tufa.exec.type.Type;
import java.util.Arrays;
import java.util.List;

/** Sums doubles. As in PostgreSQL, finite values that add up to infinity are an error. */
final class FloatingSum implements Accumulator {
    private final Totals totals;
    private double[] sums = {};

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
        // A sum that has once been infinite never becomes finite again.
        double only = groupCount == 1 ? sums[0] + total(words, values.count()) : Double.NaN;
        if (Double.isFinite(only)) {
            sums[0] = only;
        } else {
            addChecked(sums, groups, words, values.count());
        }
    }

    /** Two sums, so that an addition need not wait for the one before. */
    private static double total(long[] words, int count) {
        double even = 0;
        double odd = 0;
        for (int i = 1; i < count; i += 2) {
            even += Double.longBitsToDouble(words[i - 1]);
            odd += Double.longBitsToDouble(words[i]);
        }
        return even + odd + (count % 2 == 0 ? 0 : Double.longBitsToDouble(words[count - 1]));
    }

    private static void addChecked(double[] sums, int[] groups, long[] words, int count) {
        for (int i = 0; i < count; i++) {
            double value = Double.longBitsToDouble(words[i]);
            double sum = sums[groups[i]] + value;
            if (!Double.isFinite(sum) && Double.isFinite(sums[groups[i]]) && Double.isFinite(value)) {
                throw Results.sumOverflow(Type.DOUBLE);
            }
            sums[groups[i]] = sum;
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

package dev.tufa.exec.accumulator;

import dev.tufa.exec.memory.Workspace;
import dev.tufa.exec.column.Vector;
import dev.tufa.exec.type.Type;
import java.util.Arrays;
import java.util.List;

/** Sums doubles. As in PostgreSQL, finite values that add up to infinity are an error. */
final class FloatingSum implements Accumulator {
    private double[] sums = {};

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
        long[] words = values.words();
        boolean[] nulls = values.nulls();
        int count = values.count();
        if (groupCount == 1 && nulls == null) {
            double total = sums[0] + total(words, count);
            if (Double.isFinite(total)) {
                sums[0] = total;
                return;
            }
        }
        for (int i = 0; i < count; i++) {
            if (nulls == null || !nulls[i]) {
                sums[groups[i]] = checkedAdd(sums[groups[i]], Double.longBitsToDouble(words[i]));
            }
        }
    }

    private static double total(long[] words, int count) {
        double total = 0;
        for (int i = 0; i < count; i++) {
            total += Double.longBitsToDouble(words[i]);
        }
        return total;
    }

    private static double checkedAdd(double sum, double value) {
        double result = sum + value;
        if (Math.abs(result) > Double.MAX_VALUE && Double.isFinite(sum) && Double.isFinite(value)) {
            throw Results.sumOverflow(Type.DOUBLE);
        }
        return result;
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

package dev.tufa.exec.accumulator;

import dev.tufa.exec.memory.Workspace;
import dev.tufa.exec.column.Vector;
import dev.tufa.exec.type.Type;
import java.util.Arrays;
import java.util.List;

/** The count, mean and sum of squared deviations of doubles, updated in a way that does not cancel digits. */
final class Moments implements Accumulator {
    private double[] counts = {};
    private double[] means = {};
    private double[] squares = {};

    @Override
    public List<Type> stateTypes() {
        return List.of(Type.DOUBLE, Type.DOUBLE, Type.DOUBLE);
    }

    @Override
    public void resize(int capacity, Workspace workspace) {
        counts = workspace.grow(counts, capacity);
        means = workspace.grow(means, capacity);
        squares = workspace.grow(squares, capacity);
    }

    @Override
    public void add(int[] groups, int groupCount, Vector values) {
        for (int i = 0; i < values.count(); i++) {
            if (!values.isNull(i)) {
                double value = Results.number(values, i);
                combine(groups[i], 1, value, Double.isFinite(value) ? 0 : Double.NaN);
            }
        }
    }

    @Override
    public void merge(int[] groups, int groupCount, Vector[] states, int first) {
        for (int i = 0; i < states[first].count(); i++) {
            double count = Results.number(states[first], i);
            if (count > 0) {
                combine(groups[i], count, Results.number(states[first + 1], i), Results.number(states[first + 2], i));
            }
        }
    }

    private void combine(int group, double count, double mean, double square) {
        double share = count / (counts[group] + count);
        double delta = mean - means[group];
        double before = squares[group] + square;
        squares[group] = before + delta * (delta * (counts[group] * share));
        if (Double.isInfinite(squares[group]) && Double.isFinite(before)) {
            throw Results.sumOverflow(Type.DOUBLE);
        }
        means[group] += delta * share;
        counts[group] += count;
    }

    @Override
    public void write(int from, int count, Vector[] out, int first) {
        FloatingSum.write(counts, from, count, out[first]);
        FloatingSum.write(means, from, count, out[first + 1]);
        FloatingSum.write(squares, from, count, out[first + 2]);
    }

    @Override
    public void clear(int groupCount) {
        Arrays.fill(counts, 0, groupCount, 0);
        Arrays.fill(means, 0, groupCount, 0);
        Arrays.fill(squares, 0, groupCount, 0);
    }

    @Override
    public long memorySize() {
        return 24L * counts.length;
    }
}

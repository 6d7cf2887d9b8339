package dev.tufa.exec.accumulator;

import dev.tufa.exec.column.Vector;

/** The count, mean and sum of squared deviations of doubles, updated in a way that does not cancel digits. */
final class Moments extends Statistic {
    private static final int MEAN = 1;
    private static final int SQUARES = 2;
    private static final int WIDTH = 3;

    Moments() {
        super(WIDTH);
    }

    @Override
    public void add(int[] groups, int groupCount, Vector values) {
        if (tryAddInBulk(
                groupCount,
                values,
                sums -> addAroundMeans(groups, values.words(), values.count(), sums),
                this::settle)) {
            return;
        }
        watch(values);
        for (int i = 0; i < values.count(); i++) {
            if (!values.isNull(i)) {
                double value = number(values.words(), i);
                combine(groups[i] * WIDTH, 1, value, ownDeviation(value));
            }
        }
    }

    private void addAroundMeans(int[] groups, long[] values, int count, double[] sums) {
        double[] states = cells;
        for (int i = 0; i < count; i++) {
            int at = groups[i] * WIDTH;
            double delta = number(values, i) - states[at + MEAN];
            sums[at]++;
            sums[at + MEAN] += delta;
            sums[at + SQUARES] += delta * delta;
        }
    }

    private void settle(double[] sums, int at) {
        cells[at] += sums[at];
        double step = sums[at + MEAN] / cells[at];
        cells[at + MEAN] += step;
        cells[at + SQUARES] += sums[at + SQUARES] - step * sums[at + MEAN];
    }

    @Override
    void combine(int group, long[][] words, int row) {
        combine(group * WIDTH, number(words[0], row), number(words[MEAN], row), number(words[SQUARES], row));
    }

    private void combine(int at, double count, double mean, double squares) {
        double share = count / (cells[at] + count);
        double delta = mean - cells[at + MEAN];
        addDeviations(at + SQUARES, squares, delta * (delta * (cells[at] * share)));
        cells[at + MEAN] += delta * share;
        cells[at] += count;
    }
}

package dev.tufa.exec.accumulator;

import dev.tufa.exec.column.Vector;
import dev.tufa.exec.plan.AggregateFunction;
import dev.tufa.exec.type.Type;

/** The count, mean, and sums of the second to fourth powers of deviations, combined by Pébay's formulas. */
final class ShapeMoments extends Statistic {
    private static final int MEAN = 1;
    private static final int SQUARES = 2;
    private static final int CUBES = 3;
    private static final int FOURTHS = 4;
    private static final int WIDTH = 5;

    ShapeMoments() {
        super(WIDTH);
    }

    @Override
    public void add(int[] groups, int groupCount, Vector values) {
        watch(values);
        for (int i = 0; i < values.count(); i++) {
            if (!values.isNull(i)) {
                double value = number(values.words(), i);
                combine(groups[i] * WIDTH, 1, value, ownDeviation(value), 0, 0);
            }
        }
    }

    @Override
    void combine(int group, long[][] words, int row) {
        combine(
                group * WIDTH,
                number(words[0], row),
                number(words[MEAN], row),
                number(words[SQUARES], row),
                number(words[CUBES], row),
                number(words[FOURTHS], row));
    }

    private void combine(int at, double count, double mean, double squares, double cubes, double fourths) {
        double theirs = count / (cells[at] + count);
        double ours = cells[at] / (cells[at] + count);
        double delta = mean - cells[at + MEAN];
        double ourSquares = cells[at + SQUARES];
        double between = delta * (delta * (cells[at] * theirs));
        cells[at + FOURTHS] += fourths
                + between * delta * delta * (ours * ours - ours * theirs + theirs * theirs)
                + 6 * delta * (delta * (ours * ours * squares + theirs * theirs * ourSquares))
                + 4 * delta * (ours * cubes - theirs * cells[at + CUBES]);
        cells[at + CUBES] +=
                cubes + between * delta * (ours - theirs) + 3 * delta * (ours * squares - theirs * ourSquares);
        addDeviations(at + SQUARES, squares, between);
        cells[at + MEAN] += delta * theirs;
        cells[at] += count;
    }

    /** Writes a sample's skewness or excess kurtosis. Both are NULL for too few values, or equal ones. */
    static void results(AggregateFunction function, Vector[] states, int first, Vector out) {
        boolean skewness = function == AggregateFunction.SKEWNESS;
        long[] words = out.resetWords(Type.DOUBLE, states[first].count());
        for (int row = 0; row < out.count(); row++) {
            double n = Results.number(states[first], row);
            double squares = Results.number(states[first + SQUARES], row);
            double powers = Results.number(states[first + (skewness ? CUBES : FOURTHS)], row);
            double ratio = powers / squares / (skewness ? Math.sqrt(squares) : squares);
            if (n < (skewness ? 3 : 4) || squares == 0) {
                out.writableNulls()[row] = true;
            } else if (Double.isFinite(squares) && !Double.isFinite(powers)) {
                throw Results.sumOverflow(Type.DOUBLE);
            }
            words[row] = Double.doubleToRawLongBits(
                    skewness
                            ? n * Math.sqrt(n - 1) / (n - 2) * ratio
                            : (n - 1) * ((n + 1) * n * ratio - 3 * (n - 1)) / ((n - 2) * (n - 3)));
        }
    }
}

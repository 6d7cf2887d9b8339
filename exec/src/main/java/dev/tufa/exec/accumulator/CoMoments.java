package dev.tufa.exec.accumulator;

import dev.tufa.exec.column.Vector;
import dev.tufa.exec.plan.AggregateFunction;
import dev.tufa.exec.type.Type;

/** The count and means of pairs (y, x), and the sums of their deviations' squares and products. */
final class CoMoments extends Statistic {
    private static final int MEAN_X = 1;
    private static final int MEAN_Y = 2;
    private static final int XX = 3;
    private static final int YY = 4;
    private static final int XY = 5;
    private static final int WIDTH = 6;

    CoMoments() {
        super(WIDTH);
    }

    @Override
    public void add(int[] groups, int groupCount, Vector values) {
        add(groups, groupCount, new Vector[] {values, values});
    }

    @Override
    public void add(int[] groups, int groupCount, Vector[] arguments) {
        Vector ys = arguments[0];
        Vector xs = arguments[1];
        if (xs.nulls() == null
                && tryAddInBulk(
                        groupCount,
                        ys,
                        sums -> addAroundMeans(groups, xs.words(), ys.words(), ys.count(), sums),
                        this::settle)) {
            return;
        }
        watch(ys);
        watch(xs);
        for (int i = 0; i < ys.count(); i++) {
            if (!ys.isNull(i) && !xs.isNull(i)) {
                double x = number(xs.words(), i);
                double y = number(ys.words(), i);
                double xx = ownDeviation(x);
                double yy = ownDeviation(y);
                combine(groups[i] * WIDTH, 1, x, y, xx, yy, xx + yy);
            }
        }
    }

    private void addAroundMeans(int[] groups, long[] xs, long[] ys, int count, double[] sums) {
        double[] states = cells;
        for (int i = 0; i < count; i++) {
            int at = groups[i] * WIDTH;
            double deltaX = number(xs, i) - states[at + MEAN_X];
            double deltaY = number(ys, i) - states[at + MEAN_Y];
            sums[at]++;
            sums[at + MEAN_X] += deltaX;
            sums[at + MEAN_Y] += deltaY;
            sums[at + XX] += deltaX * deltaX;
            sums[at + YY] += deltaY * deltaY;
            sums[at + XY] += deltaX * deltaY;
        }
    }

    private void settle(double[] sums, int at) {
        cells[at] += sums[at];
        double stepX = sums[at + MEAN_X] / cells[at];
        double stepY = sums[at + MEAN_Y] / cells[at];
        cells[at + MEAN_X] += stepX;
        cells[at + MEAN_Y] += stepY;
        cells[at + XX] += sums[at + XX] - stepX * sums[at + MEAN_X];
        cells[at + YY] += sums[at + YY] - stepY * sums[at + MEAN_Y];
        cells[at + XY] += sums[at + XY] - stepX * sums[at + MEAN_Y];
    }

    @Override
    void combine(int group, long[][] words, int row) {
        combine(
                group * WIDTH,
                number(words[0], row),
                number(words[MEAN_X], row),
                number(words[MEAN_Y], row),
                number(words[XX], row),
                number(words[YY], row),
                number(words[XY], row));
    }

    private void combine(int at, double count, double meanX, double meanY, double xx, double yy, double xy) {
        double share = count / (cells[at] + count);
        double weight = cells[at] * share;
        double deltaX = meanX - cells[at + MEAN_X];
        double deltaY = meanY - cells[at + MEAN_Y];
        addDeviations(at + XX, xx, deltaX * (deltaX * weight));
        addDeviations(at + YY, yy, deltaY * (deltaY * weight));
        addDeviations(at + XY, xy, deltaX * (deltaY * weight));
        moveMean(at + MEAN_X, meanX, deltaX * share);
        moveMean(at + MEAN_Y, meanY, deltaY * share);
        cells[at] += count;
    }

    /** An infinite mean stays so, where its step would make it NaN. */
    private void moveMean(int cell, double other, double step) {
        cells[cell] += extreme && Double.isInfinite(cells[cell]) ? other : step;
    }

    /** Writes the values of a function of two arguments. */
    static void results(AggregateFunction function, Vector[] states, int first, Vector out) {
        boolean counts = function == AggregateFunction.REGR_COUNT;
        long[] words = out.resetWords(counts ? Type.BIGINT : Type.DOUBLE, states[first].count());
        double[] state = new double[WIDTH];
        for (int row = 0; row < out.count(); row++) {
            for (int cell = 0; cell < WIDTH; cell++) {
                state[cell] = Results.number(states[first + cell], row);
            }
            if (counts) {
                words[row] = (long) state[0];
            } else if (isDefined(function, state)) {
                words[row] = Double.doubleToRawLongBits(value(function, state));
            } else {
                out.writableNulls()[row] = true;
            }
        }
    }

    private static boolean isDefined(AggregateFunction function, double[] state) {
        return switch (function) {
            case COVAR_SAMP -> state[0] > 1;
            case CORR -> state[XX] != 0 && state[YY] != 0;
            case REGR_SLOPE, REGR_INTERCEPT, REGR_R2 -> state[XX] != 0;
            default -> state[0] > 0;
        };
    }

    private static double value(AggregateFunction function, double[] state) {
        double slope = state[XY] / state[XX];
        return switch (function) {
            case CORR -> correlation(state);
            case COVAR_POP -> state[XY] / state[0];
            case COVAR_SAMP -> state[XY] / (state[0] - 1);
            case REGR_AVGX -> state[MEAN_X];
            case REGR_AVGY -> state[MEAN_Y];
            case REGR_INTERCEPT -> state[MEAN_Y] - state[MEAN_X] * slope;
            case REGR_R2 -> state[YY] == 0 ? 1 : Math.min(1, slope * (state[XY] / state[YY]));
            case REGR_SLOPE -> slope;
            case REGR_SXX -> state[XX];
            case REGR_SXY -> state[XY];
            case REGR_SYY -> state[YY];
            default -> throw new AssertionError(function);
        };
    }

    private static double correlation(double[] state) {
        double product = state[XX] * state[YY];
        // One root keeps a perfect fit at exactly 1; two are needed only where the product is out of range.
        boolean inRange = product >= Double.MIN_NORMAL && product <= Double.MAX_VALUE;
        double spread = inRange ? Math.sqrt(product) : Math.sqrt(state[XX]) * Math.sqrt(state[YY]);
        return Math.max(-1, Math.min(1, state[XY] / spread));
    }
}

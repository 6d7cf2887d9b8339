package dev.tufa.exec.accumulator;

import com.google.common.primitives.Doubles;
import dev.tufa.exec.column.Vector;
import dev.tufa.exec.memory.Workspace;
import dev.tufa.exec.type.Type;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.ObjIntConsumer;

/** A few doubles for each group, side by side. The first is a count, and all are 0 while the group is empty. */
abstract class Statistic implements Accumulator {
    /** No sum of the squares of values below 2 to this power overflows. */
    private static final int MODERATE_EXPONENT = 400;

    private static final int BULK_ROWS_PER_GROUP = 4;

    private final int width;
    private double[] batchSums = {};
    double[] cells = {};
    /** Whether any value so far could overflow or is not finite. Until then, nothing needs checking. */
    boolean extreme;

    Statistic(int width) {
        this.width = width;
    }

    /** Adds the state at {@code words[...][row]}, which is not empty, to a group. */
    abstract void combine(int group, long[][] words, int row);

    static double number(long[] words, int row) {
        return Double.longBitsToDouble(words[row]);
    }

    /** Returns how far a value lies from the mean of itself alone: 0, or NaN if it is not finite. */
    final double ownDeviation(double value) {
        return extreme && !Double.isFinite(value) ? Double.NaN : 0;
    }

    /**
     * Where a batch has several rows for each group, sums their distances from the means as they were before it, and
     * divides once for each group. That cancels at most as many digits as the batch's length has. Returns false, having
     * added nothing, if the rows must be added one at a time.
     */
    final boolean tryAddInBulk(
            int groupCount, Vector values, Consumer<double[]> summer, ObjIntConsumer<double[]> settler) {
        if (extreme
                || values.nulls() != null
                || values.count() / BULK_ROWS_PER_GROUP < groupCount
                || anyIsEmpty(groupCount)) {
            return false;
        }
        int length = groupCount * width;
        batchSums = Doubles.ensureCapacity(batchSums, length, 0);
        Arrays.fill(batchSums, 0, length, 0);
        summer.accept(batchSums);
        for (int cell = 0; cell < length; cell++) {
            if (isExtreme(batchSums[cell])) {
                return false;
            }
        }
        for (int at = 0; at < length; at += width) {
            settler.accept(batchSums, at);
        }
        return true;
    }

    private boolean anyIsEmpty(int groupCount) {
        for (int group = 0; group < groupCount; group++) {
            if (cells[group * width] == 0) {
                return true;
            }
        }
        return false;
    }

    /** Must come before the values are added. */
    final void watch(Vector values) {
        long[] words = values.words();
        for (int i = 0, count = extreme ? 0 : values.count(); i < count; i++) {
            if (isExtreme(number(words, i))) {
                extreme = true;
                return;
            }
        }
    }

    private static boolean isExtreme(double value) {
        return Math.getExponent(value) >= MODERATE_EXPONENT;
    }

    /** Adds to a sum of powers of deviations. As in PostgreSQL, it is an error if finite values make that infinite. */
    final void addDeviations(int cell, double other, double between) {
        double before = cells[cell] + other;
        cells[cell] = before + between;
        if (extreme && Double.isInfinite(cells[cell]) && Double.isFinite(before)) {
            throw Results.sumOverflow(Type.DOUBLE);
        }
    }

    @Override
    public final List<Type> stateTypes() {
        return Collections.nCopies(width, Type.DOUBLE);
    }

    @Override
    public final void resize(int capacity, Workspace workspace) {
        cells = workspace.grow(cells, Math.multiplyExact(capacity, width));
    }

    @Override
    public final void merge(int[] groups, int groupCount, Vector[] states, int first) {
        extreme = true;
        long[][] words = new long[width][];
        Arrays.setAll(words, column -> states[first + column].words());
        for (int row = 0; row < states[first].count(); row++) {
            if (number(words[0], row) > 0) {
                combine(groups[row], words, row);
            }
        }
    }

    @Override
    public final void write(int from, int count, Vector[] out, int first) {
        for (int column = 0; column < width; column++) {
            long[] words = out[first + column].resetWords(Type.DOUBLE, count);
            for (int row = 0; row < count; row++) {
                words[row] = Double.doubleToRawLongBits(cells[(from + row) * width + column]);
            }
        }
    }

    @Override
    public final void clear(int groupCount) {
        Arrays.fill(cells, 0, groupCount * width, 0);
    }

    @Override
    public final long memorySize() {
        return 8L * cells.length;
    }
}

package dev.tufa.exec.accumulator;

import com.google.common.primitives.Doubles;
import dev.tufa.exec.column.Vector;
import dev.tufa.exec.memory.Workspace;
import dev.tufa.exec.type.Type;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;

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
     * Whether a batch has so many rows for each group that it pays to sum their distances from the means as they were
     * before it, and to divide once for each group. That cancels at most as many digits as the batch's length has.
     */
    final boolean addsInBulk(int groupCount, Vector values) {
        return !extreme && values.nulls() == null && values.count() / BULK_ROWS_PER_GROUP >= groupCount;
    }

    /** Returns a zero for each cell of some groups, borrowed. */
    final double[] batchSums(int groupCount) {
        batchSums = Doubles.ensureCapacity(batchSums, groupCount * width, 0);
        Arrays.fill(batchSums, 0, groupCount * width, 0);
        return batchSums;
    }

    /** Must come before the values are added. */
    final void watch(Vector values) {
        extreme = extreme || FloatingSum.reaches(MODERATE_EXPONENT, values.words(), values.count());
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

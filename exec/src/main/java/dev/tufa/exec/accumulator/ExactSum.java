package dev.tufa.exec.accumulator;

import com.google.common.math.LongMath;
import dev.tufa.exec.column.Vector;
import dev.tufa.exec.memory.Workspace;
import dev.tufa.exec.type.Int128;
import dev.tufa.exec.type.Type;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Sums exact words in 64 bits for as long as their ranges prove that safe, and in 128 bits from then on. */
final class ExactSum implements Accumulator {
    private final Type stateType;
    private final Totals totals;
    private long[] lows = {};
    private long @Nullable [] highs;
    /** No sum is further from zero than this, while there are no high words. */
    private long bound;

    ExactSum(int scale, Totals totals) {
        this.totals = totals;
        this.stateType = Type.decimal(Type.MAX_PRECISION, scale);
    }

    @Override
    public List<Type> stateTypes() {
        return List.of(stateType);
    }

    @Override
    public void resize(int capacity, Workspace workspace) {
        lows = workspace.grow(lows, capacity);
        highs = highs == null ? null : workspace.grow(highs, lows.length);
    }

    @Override
    public void add(int[] groups, int groupCount, Vector values) {
        if (staysNarrow(values)) {
            totals.addValues(lows, values);
        } else {
            addWide(groups, values);
        }
    }

    private boolean staysNarrow(Vector values) {
        if (highs != null || values.highs() != null) {
            return false;
        }
        long reach = reach(values.min(), values.max(), values.count());
        if (LongMath.saturatedAdd(bound, reach) == Long.MAX_VALUE) {
            // The vector's range may just be unknown, so look at the words themselves.
            reach = 0;
            for (int i = 0; i < values.count(); i++) {
                reach = LongMath.saturatedAdd(reach, reach(values.words()[i], values.words()[i], 1));
            }
        }
        bound = LongMath.saturatedAdd(bound, reach);
        return bound < Long.MAX_VALUE;
    }

    private static long reach(long min, long max, int count) {
        return LongMath.saturatedMultiply(Math.max(max, LongMath.saturatedSubtract(0, min)), count);
    }

    private void addWide(int[] groups, Vector values) {
        if (highs == null) {
            highs = Arrays.stream(lows).map(low -> low >> 63).toArray();
        }
        long[] words = values.words();
        for (int i = 0; i < values.count(); i++) {
            if (values.isNull(i)) {
                continue;
            }
            int group = groups[i];
            long low = lows[group] + words[i];
            long high = highs[group] + values.high(i) + Int128.carry(lows[group], words[i], low);
            if (((highs[group] ^ high) & (values.high(i) ^ high)) < 0) {
                throw Results.sumOverflow(stateType);
            }
            lows[group] = low;
            highs[group] = high;
        }
    }

    @Override
    public void merge(int[] groups, int groupCount, Vector[] states, int first) {
        add(groups, groupCount, states[first]);
    }

    @Override
    public void write(int from, int count, Vector[] out, int first) {
        Vector sums = out[first];
        System.arraycopy(lows, from, sums.resetWords(stateType, count), 0, count);
        if (highs == null) {
            sums.setRange(-bound, bound);
        } else {
            System.arraycopy(highs, from, sums.writableHighs(), 0, count);
            sums.dropNeedlessHighs();
        }
    }

    @Override
    public void clear(int groupCount) {
        Arrays.fill(lows, 0, groupCount, 0);
        highs = null;
        bound = 0;
    }

    @Override
    public long memorySize() {
        return (highs == null ? 8L : 16L) * lows.length;
    }
}

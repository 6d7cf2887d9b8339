package dev.tufa.exec.accumulator;

import dev.tufa.exec.column.Vector;
import dev.tufa.exec.memory.Workspace;
import dev.tufa.exec.type.Type;
import java.util.Arrays;
import java.util.List;

/** Counts rows, or only the NULLs among them, which on most data takes no time and no memory. */
final class Counter implements Accumulator {
    private final boolean nullsOnly;
    private final Totals totals;
    private long[] counts = {};
    private int capacity;
    private Workspace workspace = Workspace.NONE;

    Counter(boolean nullsOnly, Totals totals) {
        this.totals = totals;
        this.nullsOnly = nullsOnly;
    }

    @Override
    public List<Type> stateTypes() {
        return List.of(Type.BIGINT);
    }

    @Override
    public void resize(int newCapacity, Workspace source) {
        workspace = source;
        capacity = newCapacity;
    }

    private long[] counts() {
        if (counts.length < capacity) {
            counts = workspace.grow(counts, capacity);
        }
        return counts;
    }

    @Override
    public void add(int[] groups, int groupCount, Vector values) {
        if (!nullsOnly) {
            addRows();
        } else if (values.nulls() != null) {
            totals.addNulls(counts(), values);
        }
    }

    /** Counts all rows of the totals' batch. */
    void addRows() {
        totals.addOnes(counts());
    }

    @Override
    public void merge(int[] groups, int groupCount, Vector[] states, int first) {
        Vector partial = states[first];
        if (partial.max() > 0) {
            totals.addWords(counts(), partial.words());
        }
    }

    @Override
    public void write(int from, int count, Vector[] out, int first) {
        long[] words = out[first].resetWords(Type.BIGINT, count);
        if (counts.length == 0) {
            Arrays.fill(words, 0, count, 0);
            out[first].setRange(0, 0);
        } else {
            System.arraycopy(counts(), from, words, 0, count);
            out[first].setRange(0, Long.MAX_VALUE);
        }
    }

    @Override
    public void clear(int groupCount) {
        Arrays.fill(counts, 0, Math.min(groupCount, counts.length), 0);
    }

    @Override
    public long memorySize() {
        return 8L * counts.length;
    }
}

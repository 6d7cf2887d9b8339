package dev.tufa.adapter.parquet.page;

import java.util.Arrays;

/** The arrays that the pages of one column chunk use in turn, each made when it is first needed. */
final class Scratch {
    private static final int FEWEST_RUNS = 32;

    /** For each run of a window of codes, the row after its last. */
    int[] runEnds = {};
    /** For each such run, what {@link Runs#pass} gave. */
    long[] runPlaces = {};

    final HeldBytes lengths;
    final HeldBytes prefixes;
    final HeldBytes joined;
    private final Buffers buffers;
    private final int capacity;
    private long[] words = {};
    private int[] starts = {};
    private int[] ends = {};

    Scratch(Buffers buffers, int capacity) {
        this.buffers = buffers;
        this.capacity = capacity;
        this.lengths = new HeldBytes(buffers);
        this.prefixes = new HeldBytes(buffers);
        this.joined = new HeldBytes(buffers);
    }

    long[] words() {
        words = words.length > 0 ? words : buffers.words(capacity);
        return words;
    }

    /** Makes room for more runs, and keeps those that are there. A window seldom has many. */
    void growRuns() {
        int more = Math.max(FEWEST_RUNS, runEnds.length);
        buffers.reserve((long) (Integer.BYTES + Long.BYTES) * more);
        runEnds = Arrays.copyOf(runEnds, runEnds.length + more);
        runPlaces = Arrays.copyOf(runPlaces, runEnds.length);
    }

    int[] starts() {
        starts = starts.length > 0 ? starts : buffers.ints(capacity);
        return starts;
    }

    int[] ends() {
        ends = ends.length > 0 ? ends : buffers.ints(capacity);
        return ends;
    }
}

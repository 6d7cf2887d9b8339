package dev.tufa.adapter.parquet.page;

/** The arrays that the pages of one column chunk use in turn, each made when it is first needed. */
final class Scratch {
    final HeldBytes lengths;
    final HeldBytes prefixes;
    final HeldBytes joined;
    private final Buffers buffers;
    private final int capacity;
    private long[] words = {};
    private long[] runPlaces = {};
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

    long[] runPlaces() {
        runPlaces = runPlaces.length > 0 ? runPlaces : buffers.words(capacity);
        return runPlaces;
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

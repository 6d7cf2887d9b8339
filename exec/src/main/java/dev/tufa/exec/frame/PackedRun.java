package dev.tufa.exec.frame;

import dev.tufa.exec.column.MeasuredWords;

/**
 * A run of words in groups, each of which has its own base and takes only as many bits for a word as its range needs.
 * Words that never fall are stored as the steps between them.
 */
final class PackedRun {
    /** These stand where any other run has its width in bytes. */
    static final int OF_WORDS = 16;

    static final int OF_STEPS = 17;

    private static final int GROUP_WORDS = 256;

    private PackedRun() {}

    static void write(MeasuredWords measured, ColumnWriter out) {
        long[] words = measured.words();
        boolean steps = measured.isSorted();
        long previous = steps ? words[0] : 0;
        out.putByte(steps ? OF_STEPS : OF_WORDS);
        out.putLong(previous);
        long[] group = new long[GROUP_WORDS];
        for (int from = 0; from < measured.count(); from += GROUP_WORDS) {
            int count = Math.min(GROUP_WORDS, measured.count() - from);
            System.arraycopy(words, from, group, 0, count);
            if (steps) {
                for (int i = 1; i < count; i++) {
                    group[i] -= words[from + i - 1];
                }
                group[0] -= previous;
                previous = words[from + count - 1];
            }
            writeGroup(group, count, out);
        }
    }

    private static void writeGroup(long[] group, int count, ColumnWriter out) {
        MeasuredWords range = MeasuredWords.of(group, count);
        long base = range.min();
        int width = Long.SIZE - Long.numberOfLeadingZeros(range.max() - base);
        for (int i = 0; i < count; i++) {
            group[i] -= base;
        }
        out.putByte(width);
        out.putLong(base);
        int at = out.claim(packedBytes(width, count) + Long.BYTES);
        BitPacking.pack(width, group, count, out.bytes(), at);
        out.truncate(at + packedBytes(width, count));
    }

    /** Reads the groups, which follow the run's kind and its first word. */
    static void read(ColumnReader in, boolean steps, long first, int total, long[] out) {
        byte[] padded = new byte[(GROUP_WORDS + 2) * Long.BYTES];
        long[] group = new long[GROUP_WORDS + BitPacking.OVERRUN];
        long previous = first;
        for (int from = 0; from < total; from += GROUP_WORDS) {
            int count = Math.min(GROUP_WORDS, total - from);
            int width = in.readByte();
            in.check(width <= Long.SIZE, "a width is unknown");
            long base = in.readLong();
            System.arraycopy(in.bytes(), in.take(packedBytes(width, count)), padded, 0, packedBytes(width, count));
            BitPacking.unpack(padded, 0, 0, width, group, 0, count);
            if (steps) {
                previous = sum(group, count, base, previous, out, from);
            } else {
                add(group, count, base, out, from);
            }
        }
    }

    private static void add(long[] group, int count, long base, long[] out, int at) {
        for (int i = 0; i < count; i++) {
            out[at + i] = base + group[i];
        }
    }

    private static long sum(long[] group, int count, long base, long start, long[] out, int at) {
        long word = start;
        for (int i = 0; i < count; i++) {
            word += base + group[i];
            out[at + i] = word;
        }
        return word;
    }

    private static int packedBytes(int width, int count) {
        return (width * count + 7) >>> 3;
    }
}

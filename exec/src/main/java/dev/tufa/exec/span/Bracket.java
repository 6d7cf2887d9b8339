package dev.tufa.exec.span;

import com.google.common.primitives.Longs;
import dev.tufa.exec.column.Hashes;
import dev.tufa.exec.column.Vector;
import dev.tufa.exec.pipeline.Context;
import dev.tufa.exec.type.Doubles;
import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * Narrows the search for one place in the order of a long span of words. A sample gives two bounds that very likely
 * enclose it, and one parallel pass counts the codes below them and copies those between.
 */
final class Bracket {
    private static final int ROWS_PER_SAMPLE = 32;
    private static final int MOST_SAMPLES = 1 << 14;
    private static final int BLOCK_ROWS = 1024;

    private final Context context;
    private final long[] words;
    private final boolean floating;
    private final long flip;

    /** Codes in no order, and how many others are less than all of them. */
    @SuppressWarnings("ArrayRecordComponent") // never compared
    record Between(long[] codes, int before) {}

    /** Takes words without NULLs or high words. Their order is reversed if {@code flip} is -1. */
    Bracket(Context context, Vector values, long flip) {
        this.context = context;
        this.words = values.words();
        this.floating = values.type().kind().isFloating();
        this.flip = flip;
    }

    /** Returns a number that orders as a row's value does. */
    long code(int row) {
        return (floating ? Doubles.sortable(words[row]) : words[row]) ^ flip;
    }

    /** Returns codes among which are those at {@code place} in a span's order and, if there is one, at the next. */
    Between around(int from, int to, int place) {
        int size = to - from;
        long[] sample = new long[Math.min(MOST_SAMPLES, 1 + size / ROWS_PER_SAMPLE)];
        Arrays.setAll(sample, i -> code(from + Math.floorMod(Hashes.mix(i + 1L), size)));
        int middle = (int) ((long) place * sample.length / size);
        // Three standard deviations of a sample's median, and more of any other rank.
        int margin = (int) (1.5 * Math.sqrt(sample.length));
        long low = middle < margin ? Long.MIN_VALUE : Selection.select(sample, sample.length, middle - margin);
        long high = middle + margin >= sample.length
                ? Long.MAX_VALUE
                : Selection.select(sample, sample.length, middle + margin);
        Between likely = between(from, to, low, high);
        boolean encloses =
                likely.before() <= place && Math.min(place + 1, size - 1) < likely.before() + likely.codes().length;
        return encloses ? likely : between(from, to, Long.MIN_VALUE, Long.MAX_VALUE);
    }

    private Between between(int from, int to, long low, long high) {
        int pieces = Math.min(4 * context.threads(), 1 + (to - from) / context.splitRows() / 4);
        long[][] codes = new long[pieces][];
        int[] before = new int[pieces];
        context.parallel(pieces, piece -> {
            int start = from + (int) ((long) (to - from) * piece / pieces);
            int end = from + (int) ((long) (to - from) * (piece + 1) / pieces);
            Between part = scan(start, end, low, high);
            codes[piece] = part.codes();
            before[piece] = part.before();
        });
        return new Between(Longs.concat(codes), IntStream.of(before).sum());
    }

    private Between scan(int from, int to, long low, long high) {
        long[] found = {};
        int[] counts = new int[2];
        for (int start = from; start < to; start += BLOCK_ROWS) {
            found = Longs.ensureCapacity(found, counts[0] + BLOCK_ROWS, counts[0]);
            scanBlock(start, Math.min(to, start + BLOCK_ROWS), low, high, found, counts);
        }
        return new Between(Arrays.copyOf(found, counts[0]), counts[1]);
    }

    /** Adds to the number of codes found, and to the number below them. */
    private void scanBlock(int from, int to, long low, long high, long[] found, int[] counts) {
        int count = counts[0];
        int before = 0;
        for (int row = from; row < to; row++) {
            long code = code(row);
            int below = Selection.less(code, low);
            found[count] = code;
            count += 1 - below - Selection.less(high, code);
            before += below;
        }
        counts[0] = count;
        counts[1] += before;
    }
}

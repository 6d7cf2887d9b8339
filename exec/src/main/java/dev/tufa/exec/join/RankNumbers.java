package dev.tufa.exec.join;

import dev.tufa.exec.column.Vector;
import dev.tufa.exec.memory.HeapSizes;
import dev.tufa.exec.memory.Workspace;

/** Numbers the keys of a thinly filled range by counting the bits before theirs in a bitmap: a perfect hash. */
final class RankNumbers implements KeyNumbers {
    private final RangeNumbers range;
    /** Place {@code p} of the range is bit {@code p + 1}, so that ABSENT finds the clear bit 0. */
    private final long[] bits;

    private final int[] bitsBefore;
    private int size;

    /** Takes the place in the range of each right row, and replaces it with the row's number. */
    RankNumbers(RangeNumbers range, int[] places, int count, Workspace workspace) {
        this.range = range;
        int words = (range.size() >>> 6) + 1;
        this.bits = workspace.longs(words);
        for (int i = 0; i < count; i++) {
            bits[(places[i] + 1) >>> 6] |= 1L << (places[i] + 1);
        }
        bits[0] &= ~1L;
        this.bitsBefore = workspace.ints(words);
        for (int i = 0; i < words; i++) {
            bitsBefore[i] = size;
            size += Long.bitCount(bits[i]);
        }
        rank(places, count);
    }

    @Override
    public int size() {
        return size;
    }

    @Override
    public void find(Vector[] keys, int count, long[] scratch, int[] numbers) {
        range.find(keys, count, scratch, numbers);
        rank(numbers, count);
    }

    private void rank(int[] places, int count) {
        for (int i = 0; i < count; i++) {
            int bit = places[i] + 1;
            long upToBit = bits[bit >>> 6] << ~bit;
            places[i] = (bitsBefore[bit >>> 6] + Long.bitCount(upToBit) - 1) | (int) (~upToBit >> 63);
        }
    }

    @Override
    public long memorySize() {
        return HeapSizes.ofArray(8L * bits.length) + HeapSizes.ofArray(4L * bitsBefore.length);
    }
}

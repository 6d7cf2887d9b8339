package dev.tufa.exec.join;

import dev.tufa.exec.column.Vector;
import dev.tufa.exec.type.Int128;
import java.util.List;

/** Numbers keys by their place in a known range, so that a lookup is one subtraction for each key column. */
final class RangeNumbers implements KeyNumbers {
    private final List<Keys> ranges;
    private final int size;

    RangeNumbers(List<Keys> ranges, int size) {
        this.ranges = ranges;
        this.size = size;
    }

    @Override
    public int size() {
        return size;
    }

    @Override
    public void find(Vector[] keys, int count, long[] scratch, int[] numbers) {
        for (int i = 0; i < keys.length; i++) {
            Vector key = keys[i];
            Keys range = ranges.get(i);
            if (i == 0 && range.min() <= key.min() && key.max() <= range.max()) {
                offsets(key.words(), (int) range.min(), count, numbers);
            } else if (i == 0) {
                offsetsOrAbsent(key.words(), range.min(), range.span() - 1, count, numbers);
            } else {
                combine(key.words(), range.min(), (int) range.span(), count, numbers);
            }
            if (key.nulls() != null || key.highs() != null) {
                dropUnmatchable(key, numbers);
            }
        }
    }

    private static void offsets(long[] words, int min, int count, int[] numbers) {
        for (int i = 0; i < count; i++) {
            numbers[i] = (int) words[i] - min;
        }
    }

    private static void offsetsOrAbsent(long[] words, long min, long last, int count, int[] numbers) {
        for (int i = 0; i < count; i++) {
            long offset = words[i] - min;
            numbers[i] = (int) (offset | ((offset | (last - offset)) >> 63));
        }
    }

    private static void combine(long[] words, long min, int span, int count, int[] numbers) {
        for (int i = 0; i < count; i++) {
            long offset = words[i] - min;
            int absent = (int) ((offset | (span - 1 - offset)) >> 63) | (numbers[i] >> 31);
            numbers[i] = (numbers[i] * span + (int) offset) | absent;
        }
    }

    private static void dropUnmatchable(Vector key, int[] numbers) {
        for (int i = 0; i < key.count(); i++) {
            if (key.isNull(i) || !Int128.fitsWord(key.high(i), key.words()[i])) {
                numbers[i] = ABSENT;
            }
        }
    }

    @Override
    public long memorySize() {
        return 0;
    }
}

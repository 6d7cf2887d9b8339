package dev.tufa.exec.function;

import com.google.common.primitives.Longs;
import dev.tufa.exec.column.Vector;
import dev.tufa.exec.type.Kind;
import dev.tufa.exec.value.Utf8;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A few strings of up to seven bytes. With its length each is one word, so testing for them takes no branch. */
final class ShortTexts {
    private static final int MOST_ITEMS = 16;
    private static final int MOST_BYTES = 7;

    private final long[] items;
    private long[] packed = {};

    private ShortTexts(long[] items) {
        this.items = items;
    }

    /** Returns the items that are not NULL, if they are few and short enough. */
    static @Nullable ShortTexts of(Vector items) {
        if (items.type().kind() != Kind.VARCHAR || items.count() > MOST_ITEMS) {
            return null;
        }
        long[] words = IntStream.range(0, items.count())
                .filter(i -> !items.isNull(i))
                .mapToLong(i -> pack(items.bytes(), items.starts()[i], items.ends()[i]))
                .toArray();
        return Longs.contains(words, -1) ? null : new ShortTexts(words);
    }

    /** Returns a string's bytes below its length, or -1 if it is too long. */
    private static long pack(byte[] bytes, int start, int end) {
        int length = end - start;
        long word = Utf8.paddedWord(bytes, start);
        return (word & ((1L << (length << 3)) - 1)) | ((long) length << 56) | ((MOST_BYTES - length) >> 31);
    }

    /** Writes 1 for each row that is one of the items, and 0 for the others. */
    void test(Vector text, int count, long[] found) {
        if (packed.length < count) {
            packed = new long[Math.max(count, 2 * packed.length)];
        }
        int[] starts = text.starts();
        int[] ends = text.ends();
        for (int i = 0; i < count; i++) {
            packed[i] = pack(text.bytes(), starts[i], ends[i]);
        }
        Arrays.fill(found, 0, count, 0);
        for (long item : items) {
            markEqual(packed, item, count, found);
        }
    }

    private static void markEqual(long[] words, long item, int count, long[] found) {
        for (int i = 0; i < count; i++) {
            found[i] |= Comparison.differs(words[i], item) ^ 1;
        }
    }
}

package dev.tufa.exec.hash;

import com.google.common.math.LongMath;
import dev.tufa.exec.column.Dictionary;
import dev.tufa.exec.column.Vector;
import org.jspecify.annotations.Nullable;

/** The values of one key that a {@link GroupCache} covers. NULL, if covered, comes after the highest. */
record Axis(@Nullable Dictionary dictionary, long min, long max, boolean nullable) {
    static final Axis EMPTY = new Axis(null, 0, -1, false);

    boolean covers(Vector key) {
        return dictionary == key.dictionary()
                && min <= key.min()
                && key.max() <= max
                && (nullable || key.nulls() == null);
    }

    Axis widen(Vector key) {
        boolean nulls = nullable || key.nulls() != null;
        return max < min || dictionary != key.dictionary()
                ? new Axis(key.dictionary(), key.min(), key.max(), nulls)
                : new Axis(dictionary, lower(key.min()), raise(key.max()), nulls);
    }

    /** A range that has grown once will likely grow again, so it gets some slack. */
    private long lower(long word) {
        return word < min ? LongMath.saturatedSubtract(word, length() / 8) : min;
    }

    private long raise(long word) {
        return word > max ? LongMath.saturatedAdd(word, length() / 8) : max;
    }

    long length() {
        return LongMath.saturatedAdd(LongMath.saturatedSubtract(max, min), nullable ? 2 : 1);
    }

    /** Extends each row's place among the earlier axes by this one. */
    void locate(Vector key, int count, long[] places) {
        long[] words = key.words();
        boolean[] nulls = key.nulls();
        if (nulls == null) {
            addWords(places, length(), words, min, count);
        } else {
            addWordsOrNulls(places, length(), words, nulls, min, count);
        }
    }

    private static void addWords(long[] places, long length, long[] words, long min, int count) {
        for (int i = 0; i < count; i++) {
            places[i] = places[i] * length + (words[i] - min);
        }
    }

    private static void addWordsOrNulls(
            long[] places, long length, long[] words, boolean[] nulls, long min, int count) {
        for (int i = 0; i < count; i++) {
            long offset = words[i] - min;
            places[i] = places[i] * length + offset + ((length - 1 - offset) & -(nulls[i] ? 1 : 0));
        }
    }
}

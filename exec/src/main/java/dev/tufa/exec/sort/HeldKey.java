package dev.tufa.exec.sort;

import dev.tufa.exec.column.Vector;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * A key of exact words that the sorted entries hold in full, so that reading it in order costs no cache misses.
 *
 * @param nullFlags the field just above the words, if there is one
 * @param lowestBit where the words lie in an entry
 */
record HeldKey(@Nullable WordField nullFlags, WordField words, int lowestBit) {
    /** Turns a vector of entries into their values. */
    void decode(Vector entries) {
        long[] values = entries.words();
        int count = entries.count();
        if (nullFlags != null) {
            long[] flags = Arrays.copyOf(values, count);
            nullFlags.unpack(flags, count, lowestBit + (int) words.width());
            boolean[] nulls = entries.writableNulls();
            for (int i = 0; i < count; i++) {
                nulls[i] = flags[i] != 0;
            }
        }
        words.unpack(values, count, lowestBit);
        entries.setRange(words.min(), words.max());
    }
}

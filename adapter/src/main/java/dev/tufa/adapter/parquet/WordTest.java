package dev.tufa.adapter.parquet;

import dev.tufa.exec.backend.VectorFilters;
import dev.tufa.exec.column.KeyBitmap;
import dev.tufa.exec.column.Vector;
import org.jspecify.annotations.Nullable;

/**
 * One of the tests that a filter asks of a column's words.
 *
 * @param members if there are any, the words that pass; otherwise those from {@code low} to {@code high} do
 * @param negated whether all words pass but {@code low}
 */
record WordTest(
        long low, long high, boolean negated, @Nullable KeyBitmap members) {
    /** Lists the rows that pass, and returns how many they are. */
    int keep(Vector words, int[] kept) {
        if (members != null) {
            return VectorFilters.keepMembers(words, members, kept);
        }
        return negated ? VectorFilters.keepAllBut(words, low, kept) : VectorFilters.keepBetween(words, low, high, kept);
    }

    /** Does what {@link #equals} does, whose generated form takes long to link and to compile. */
    boolean isSame(WordTest other) {
        return low == other.low && high == other.high && negated == other.negated && members == other.members;
    }
}

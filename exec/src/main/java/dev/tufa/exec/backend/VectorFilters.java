package dev.tufa.exec.backend;

import static com.google.common.base.Preconditions.checkArgument;

import dev.tufa.exec.column.KeyBitmap;
import dev.tufa.exec.column.SelectionVector;
import dev.tufa.exec.column.Vector;

/**
 * The tests of {@code NarrowColumn}, with the same loops, for a vector of exact words or codes that has no high words.
 * All drop NULLs, write the numbers of the rows that pass in rising order, and return how many there are.
 */
public final class VectorFilters {
    private VectorFilters() {}

    /** Keeps the rows whose word lies from {@code low} to {@code high}, both included. */
    public static int keepBetween(Vector values, long low, long high, int[] keptRows) {
        int kept = words(values).keepBetween(low, high, SelectionVector.all(values.count()), keptRows);
        return values.dropNulls(keptRows, kept);
    }

    public static int keepAllBut(Vector values, long word, int[] keptRows) {
        int kept = words(values).keepAllBut(word, SelectionVector.all(values.count()), keptRows);
        return values.dropNulls(keptRows, kept);
    }

    public static int keepMembers(Vector values, KeyBitmap members, int[] keptRows) {
        int kept = words(values).keepMembers(members, SelectionVector.all(values.count()), keptRows);
        return values.dropNulls(keptRows, kept);
    }

    private static Words words(Vector values) {
        checkArgument(values.highs() == null, "a vector with high words cannot be tested by its words alone");
        return new HeapLongWords(values.words(), values.count(), values.min(), values.max());
    }
}

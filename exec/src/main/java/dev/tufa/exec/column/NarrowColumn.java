package dev.tufa.exec.column;

import org.jspecify.annotations.Nullable;

/**
 * A column of exact words or dictionary codes that filters can test where it lies, without reading it into a vector.
 * The tests drop NULLs, write positions in the order of {@code rows}, and return how many they kept. {@code kept}
 * holds at least {@code rows.count()} entries and may be the array behind {@code rows}.
 */
public interface NarrowColumn extends Column {
    /** Returns the dictionary if the words are codes. */
    @Nullable
    Dictionary dictionary();

    /** Returns the same buffers as codes of a dictionary that begins with this one's entries, or else this column. */
    default NarrowColumn withDictionary(Dictionary longer) {
        return this;
    }

    /** Keeps the rows whose word lies from {@code low} to {@code high}, both included. */
    int keepBetween(long low, long high, SelectionVector rows, int[] kept);

    int keepAllBut(long word, SelectionVector rows, int[] kept);

    int keepMembers(KeyBitmap members, SelectionVector rows, int[] kept);
}

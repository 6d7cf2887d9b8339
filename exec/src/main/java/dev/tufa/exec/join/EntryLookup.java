package dev.tufa.exec.join;

import dev.tufa.exec.column.Dictionary;
import dev.tufa.exec.column.Vector;
import dev.tufa.exec.type.Type;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * One worker's results for the entries of a dictionary, so that a coded key is looked up once for each entry and not
 * once for each row.
 */
final class EntryLookup<T> {
    private final java.util.function.Function<Vector, T> lookUp;
    private @Nullable Dictionary dictionary;
    private @Nullable T results;
    private long rowsSeen;

    /** {@code lookUp} is given a vector of all entries, in the order of their codes. */
    EntryLookup(java.util.function.Function<Vector, T> lookUp) {
        this.lookUp = lookUp;
    }

    /** Returns the results, or null if there is no dictionary or too few rows have used it yet. */
    @Nullable
    T of(@Nullable Dictionary current, int rowCount) {
        if (current != dictionary) {
            dictionary = current;
            results = null;
            rowsSeen = 0;
        }
        rowsSeen += rowCount;
        if (results == null && current != null && rowsSeen >= current.size()) {
            Vector entries = new Vector();
            long[] codes = entries.resetCodes(Type.VARCHAR, current.size(), current);
            Arrays.setAll(codes, code -> code);
            results = lookUp.apply(entries);
        }
        return results;
    }
}

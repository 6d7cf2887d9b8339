package dev.tufa.adapter.arrow;

import com.google.common.primitives.Ints;
import dev.tufa.adapter.file.Damage;
import dev.tufa.exec.column.Vector;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Reads dictionary-encoded arrays. Text stays coded; other values are looked up. */
final class DictionaryReader extends ArrayReader {
    private final ArrayReader indexes;
    private final Supplier<Vector> dictionary;
    private int[] positions = {};

    /** The dictionary is asked for only when a row needs it, since an array of NULLs may come before it. */
    DictionaryReader(Header header, ArrayReader indexes, Supplier<Vector> dictionary) {
        super(header);
        this.indexes = indexes;
        this.dictionary = dictionary;
    }

    @Override
    void fill(long from, int count, boolean @Nullable [] nulls) {
        Vector codes = indexes.read(from, count, nulls);
        if (nulls != null && codes.nullCount() == count) {
            out.resetNulls(type, count);
            return;
        }
        Vector entries = dictionary.get();
        Damage.check(
                codes.highs() == null && codes.min() >= 0 && codes.max() < entries.count(),
                "an index lies outside its dictionary");
        positions = Ints.ensureCapacity(positions, count, 0);
        long[] words = codes.words();
        for (int i = 0; i < count; i++) {
            positions[i] = (int) words[i];
        }
        gather(entries, positions, count);
    }
}

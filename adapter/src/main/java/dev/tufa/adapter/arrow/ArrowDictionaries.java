package dev.tufa.adapter.arrow;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** The dictionaries that one record batch refers to. */
public interface ArrowDictionaries {
    /** For data without dictionary-encoded fields. */
    ArrowDictionaries NONE = id -> null;

    /** Returns a dictionary, or null if there is none with this id. */
    @Nullable
    Values get(long id);

    /** One dictionary. A decoder reads it again only when it is given one that is not equal to the last. */
    interface Values {
        /** Returns its batch of one column, and then any deltas. */
        List<ArrowBatch> batches();

        /** Returns the dictionaries that one of those batches refers to in turn. */
        ArrowDictionaries dictionaries(int batch);
    }
}

package dev.tufa.exec.sort;

import static java.util.Objects.requireNonNull;

import dev.tufa.exec.column.Dictionary;
import dev.tufa.exec.column.Vector;
import dev.tufa.exec.memory.Workspace;
import dev.tufa.exec.pipeline.Tasks;
import dev.tufa.exec.plan.SortKey;
import dev.tufa.exec.type.Type;
import java.util.Arrays;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The place of each entry of some dictionaries in their common order, so that coded text sorts as small integers. */
final class DictionaryRanks {
    private final IdentityHashMap<Dictionary, int[]> ranks;

    private DictionaryRanks(IdentityHashMap<Dictionary, int[]> ranks) {
        this.ranks = ranks;
    }

    /** Ranks the pages' dictionaries, unless some text is plain or the entries are not much fewer than the rows. */
    static @Nullable DictionaryRanks ifWorthwhile(Vector[] pages, Tasks tasks) {
        IdentityHashMap<Dictionary, int[]> ranks = new IdentityHashMap<>();
        Set<Dictionary> distinct = Collections.newSetFromMap(new IdentityHashMap<>());
        long rows = 0;
        long entries = 0;
        int largest = 0;
        for (Vector page : pages) {
            Dictionary dictionary = page.dictionary();
            if (dictionary == null) {
                return null;
            }
            rows += page.count();
            entries += distinct.add(dictionary) ? dictionary.size() : 0;
            largest = Math.max(largest, dictionary.size());
        }
        int shift = PagedColumn.shiftFor(largest);
        if (2 * entries > rows || (long) distinct.size() << shift > Integer.MAX_VALUE) {
            return null;
        }
        List<Dictionary> dictionaries = List.copyOf(distinct);
        int[][] byIndex = rank(dictionaries, shift, tasks);
        for (int i = 0; i < byIndex.length; i++) {
            ranks.put(dictionaries.get(i), byIndex[i]);
        }
        return new DictionaryRanks(ranks);
    }

    private static int[][] rank(List<Dictionary> dictionaries, int shift, Tasks tasks) {
        Vector[] entries = new Vector[dictionaries.size()];
        int[][] ranks = new int[entries.length][];
        int[] sizes = new int[entries.length];
        for (int i = 0; i < entries.length; i++) {
            entries[i] = entriesOf(dictionaries.get(i));
            sizes[i] = entries[i].count();
            ranks[i] = new int[sizes[i]];
        }
        KeyFields fields = new KeyFields(shift, tasks, Workspace.NONE);
        fields.add(entries, new SortKey(0, false, false));
        NormalisedKey key = new NormalisedKey(fields.fields(), entries.length, shift);
        int mask = (1 << shift) - 1;
        int rank = 0;
        int previous = -1;
        for (long[] block :
                new SampleSort(key, tasks, Workspace.NONE, null).sort(sizes, shift, SampleSort.Places.ALL)) {
            for (long entry : block) {
                int id = key.id(entry);
                // Several dictionaries may hold the same string.
                if (previous >= 0) {
                    Vector before = entries[previous >>> shift];
                    rank += RowOrder.compareValues(before, previous & mask, entries[id >>> shift], id & mask) == 0
                            ? 0
                            : 1;
                }
                ranks[id >>> shift][id & mask] = rank;
                previous = id;
            }
        }
        return ranks;
    }

    private static Vector entriesOf(Dictionary dictionary) {
        Vector entries = new Vector();
        entries.resetSpans(Type.VARCHAR, dictionary.size(), dictionary.bytes());
        System.arraycopy(dictionary.offsets(), 0, entries.starts(), 0, dictionary.size());
        System.arraycopy(dictionary.offsets(), 1, entries.ends(), 0, dictionary.size());
        return entries;
    }

    /** Returns the rank of each of a page's rows. */
    long[] of(Vector page) {
        int[] byCode = requireNonNull(ranks.get(page.dictionary()));
        long[] words = Arrays.copyOf(page.words(), page.count());
        for (int i = 0; i < words.length; i++) {
            words[i] = byCode[(int) words[i]];
        }
        return words;
    }
}

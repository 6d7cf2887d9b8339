package dev.tufa.exec.backend;

import dev.tufa.exec.column.ByteCells;
import dev.tufa.exec.column.Dictionary;
import dev.tufa.exec.column.KeyBitmap;
import dev.tufa.exec.column.NarrowColumn;
import dev.tufa.exec.column.SearchableColumn;
import dev.tufa.exec.column.SelectionVector;
import dev.tufa.exec.column.Vector;
import dev.tufa.exec.type.Interval;
import dev.tufa.exec.type.Kind;
import java.math.BigInteger;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Exact words, or the codes of a dictionary. A NULL's slot holds the word of some real value. */
final class ExactColumn extends StoredColumn implements NarrowColumn, SearchableColumn {
    final Words words;
    private final @Nullable Dictionary dictionary;
    /** Whether the words, those in the slots of NULLs included, are known never to fall. */
    private final boolean sorted;

    private final @Nullable SortedRuns runs;

    ExactColumn(
            Header header, Words words, @Nullable Dictionary dictionary, boolean sorted, @Nullable SortedRuns runs) {
        super(header);
        this.runs = runs;
        this.sorted = sorted;
        this.words = words;
        this.dictionary = dictionary;
    }

    @Override
    public @Nullable Dictionary dictionary() {
        return dictionary;
    }

    @Override
    public NarrowColumn withDictionary(Dictionary longer) {
        return new ExactColumn(new Header(type, count, validity, origin()), words, longer, sorted, runs);
    }

    @Override
    Object cell(int position) {
        long word = words.get(position);
        if (dictionary != null) {
            int start = dictionary.offsets()[(int) word];
            int end = dictionary.offsets()[(int) word + 1];
            return ByteCells.toCell(type, dictionary.bytes(), start, end);
        } else if (type.kind() == Kind.BOOLEAN) {
            return word != 0;
        } else if (type.kind() == Kind.INTERVAL) {
            return Interval.ofWords(word >> 63, word);
        }
        return type.isWide() ? BigInteger.valueOf(word) : Long.valueOf(word);
    }

    @Override
    public Vector read(SelectionVector rows, Vector scratch) {
        checkOpen();
        words.read(
                rows,
                dictionary == null
                        ? scratch.resetWords(type, rows.count())
                        : scratch.resetCodes(type, rows.count(), dictionary));
        scratch.setRange(words.min, words.max);
        return withNulls(rows, scratch);
    }

    @Override
    public int keepBetween(long low, long high, SelectionVector rows, int[] kept) {
        checkOpen();
        if (low <= words.min && words.max <= high) {
            return keepValues(rows, kept);
        }
        return sorted && rows.positions() == null
                ? keepValues(words.sortedBetween(low, high, rows), kept)
                : dropNulls(kept, words.keepBetween(low, high, rows, kept));
    }

    @Override
    public int keepAllBut(long word, SelectionVector rows, int[] kept) {
        checkOpen();
        return dropNulls(kept, words.keepAllBut(word, rows, kept));
    }

    @Override
    public int keepMembers(KeyBitmap members, SelectionVector rows, int[] kept) {
        checkOpen();
        if (runs != null && rows.positions() == null) {
            rows.checkWithin(count);
            return dropNulls(kept, runs.keepMembers(words, members, rows, kept));
        }
        int count = sorted ? words.keepSortedMembers(members, rows, kept) : words.keepMembers(members, rows, kept);
        return dropNulls(kept, count);
    }

    @Override
    public void findRuns(long[] keys, int from, int to, int[] starts, int[] ends) {
        checkOpen();
        if (runs != null) {
            runs.find(keys, from, to, starts, ends);
        } else {
            words.findRuns(keys, from, to, starts, ends);
        }
    }

    private int dropNulls(int[] kept, int keptCount) {
        return validity == null ? keptCount : validity.dropNulls(kept, keptCount);
    }

    @Override
    long valueBytes(Set<Object> counted) {
        return words.memorySize()
                + (runs == null ? 0 : runs.memorySize())
                + (dictionary != null && counted.add(dictionary) ? dictionary.memorySize() : 0);
    }
}

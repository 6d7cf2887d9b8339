package dev.tufa.exec.sort;

import dev.tufa.exec.column.PackedOrder;
import dev.tufa.exec.column.Vector;
import dev.tufa.exec.type.Doubles;
import dev.tufa.exec.type.Kind;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Turns sort keys into the fields of a {@link NormalisedKey}, as narrow as the rows at hand allow. */
final class KeyFields {
    private final int shift;
    private final Tasks tasks;
    private final List<KeyField> fields = new ArrayList<>();

    KeyFields(int shift, Tasks tasks) {
        this.shift = shift;
        this.tasks = tasks;
    }

    /** Returns about how many bytes a row needs, beyond its values, for the fields of one key. */
    static int bytesPerRow(Vector key) {
        boolean rewritten = key.dictionary() != null || key.type().kind().isFloating();
        return Long.BYTES * ((key.nulls() != null ? 2 : rewritten ? 1 : 0) + (key.comparesHighs() ? 2 : 0))
                + (PackedOrder.hasDetails(key.type()) ? (int) (key.memorySize() / Math.max(1, key.count())) : 0);
    }

    List<KeyField> fields() {
        return fields;
    }

    /** Adds the fields of the next key, whose values are in {@code pages}. */
    void add(Vector[] pages, boolean descending, boolean nullsFirst) {
        boolean hasNulls = false;
        boolean hasHighs = false;
        for (Vector page : pages) {
            hasNulls |= page.nulls() != null;
            hasHighs |= page.comparesHighs();
        }
        if (hasNulls) {
            fields.add(new WordField(pages, shift, nullsFirst, false, tasks, KeyFields::nullFlags));
        }
        Kind kind = pages[0].type().kind();
        if (kind.isBytes()) {
            addText(Arrays.stream(pages).map(PackedOrder::withoutDetails).toArray(Vector[]::new), descending);
        } else if (kind.isFloating()) {
            addWords(pages, descending, KeyFields::sortableDoubles);
        } else if (hasHighs) {
            addWords(pages, descending, KeyFields::highWords);
            addWords(pages, descending, KeyFields::unsignedLowWords);
        } else {
            addWords(pages, descending, Vector::words);
        }
    }

    private void addWords(Vector[] pages, boolean descending, WordField.Words words) {
        fields.add(new WordField(pages, shift, descending, true, tasks, words));
    }

    private void addText(Vector[] pages, boolean descending) {
        DictionaryRanks ranks = DictionaryRanks.ifWorthwhile(pages, tasks);
        if (ranks != null) {
            addWords(pages, descending, ranks::of);
            return;
        }
        TextField text = new TextField(pages, shift, descending, tasks);
        fields.add(text);
        if (text.needsLengths()) {
            addWords(pages, descending, KeyFields::lengths);
        }
    }

    private static long[] nullFlags(Vector page) {
        long[] flags = new long[page.count()];
        for (int i = 0; i < flags.length; i++) {
            flags[i] = page.isNull(i) ? 1 : 0;
        }
        return flags;
    }

    private static long[] sortableDoubles(Vector page) {
        long[] words = Arrays.copyOf(page.words(), page.count());
        for (int i = 0; i < words.length; i++) {
            words[i] = Doubles.sortable(words[i]);
        }
        return words;
    }

    private static long[] highWords(Vector page) {
        long[] words = new long[page.count()];
        for (int i = 0; i < words.length; i++) {
            words[i] = page.high(i);
        }
        return words;
    }

    private static long[] unsignedLowWords(Vector page) {
        long[] words = Arrays.copyOf(page.words(), page.count());
        for (int i = 0; i < words.length; i++) {
            words[i] ^= Long.MIN_VALUE;
        }
        return words;
    }

    private static long[] lengths(Vector page) {
        int[] starts = page.starts();
        int[] ends = page.ends();
        long[] lengths = new long[page.count()];
        for (int i = 0; i < lengths.length; i++) {
            lengths[i] = (long) ends[i] - starts[i];
        }
        return lengths;
    }
}

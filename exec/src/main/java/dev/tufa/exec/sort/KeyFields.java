package dev.tufa.exec.sort;

import dev.tufa.exec.column.PackedOrder;
import dev.tufa.exec.column.Vector;
import dev.tufa.exec.memory.Workspace;
import dev.tufa.exec.pipeline.Tasks;
import dev.tufa.exec.plan.SortKey;
import dev.tufa.exec.type.Doubles;
import dev.tufa.exec.type.Kind;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Turns sort keys into the fields of a {@link NormalisedKey}, as narrow as the rows at hand allow. */
final class KeyFields {
    private final int shift;
    private final Tasks tasks;
    private final Workspace workspace;
    private final List<KeyField> fields = new ArrayList<>();
    /** By column, the keys whose fields are their values. Their place in an entry is not yet known. */
    private final Map<Integer, HeldKey> plainKeys = new HashMap<>();

    /** The fields can fill entries for as long as the workspace is open. */
    KeyFields(int shift, Tasks tasks, Workspace workspace) {
        this.workspace = workspace;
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

    /** Returns the columns, of those added, that the entries of a key hold in full. */
    Map<Integer, HeldKey> heldBy(NormalisedKey key) {
        Map<Integer, HeldKey> held = new HashMap<>();
        plainKeys.forEach((column, plain) -> {
            int lowestBit = key.lowestBitInFirstWindow(fields.indexOf(plain.words()));
            if (lowestBit >= 0) {
                held.put(column, new HeldKey(plain.nullFlags(), plain.words(), lowestBit));
            }
        });
        return held;
    }

    /** Adds the fields of the next key, whose values are in {@code pages}. */
    void add(Vector[] pages, SortKey key) {
        boolean descending = key.descending();
        boolean hasNulls = false;
        boolean hasHighs = false;
        for (Vector page : pages) {
            hasNulls |= page.nulls() != null;
            hasHighs |= page.comparesHighs();
        }
        WordField nullFlags = hasNulls
                ? new WordField(pages, shift, key.nullsFirst(), false, tasks, workspace, this::nullFlags)
                : null;
        if (nullFlags != null) {
            fields.add(nullFlags);
        }
        Kind kind = pages[0].type().kind();
        if (kind.isBytes()) {
            addText(pages, descending);
        } else if (kind.isFloating()) {
            addWords(pages, descending, this::sortableDoubles);
        } else if (hasHighs) {
            addWords(pages, descending, this::highWords);
            addWords(pages, descending, this::unsignedLowWords);
        } else {
            WordField words = new WordField(pages, shift, descending, true, tasks, workspace, Vector::words);
            fields.add(words);
            if (kind.isExactWord() && words.min() <= words.max()) {
                plainKeys.putIfAbsent(key.column(), new HeldKey(nullFlags, words, 0));
            }
        }
    }

    private void addWords(Vector[] pages, boolean descending, WordField.Words words) {
        fields.add(new WordField(pages, shift, descending, true, tasks, workspace, words));
    }

    private void addText(Vector[] given, boolean descending) {
        Vector[] pages = Arrays.stream(given).map(PackedOrder::withoutDetails).toArray(Vector[]::new);
        DictionaryRanks ranks = DictionaryRanks.ifWorthwhile(pages, tasks);
        if (ranks != null) {
            addWords(pages, descending, ranks::of);
            return;
        }
        TextField text = new TextField(given, pages, shift, descending, tasks);
        fields.add(text);
        if (text.needsLengths()) {
            addWords(pages, descending, this::lengths);
        }
    }

    private long[] nullFlags(Vector page) {
        long[] flags = workspace.unclearedLongs(page.count());
        for (int i = 0; i < page.count(); i++) {
            flags[i] = page.isNull(i) ? 1 : 0;
        }
        return flags;
    }

    private long[] sortableDoubles(Vector page) {
        long[] words = workspace.unclearedLongs(page.count());
        for (int i = 0; i < page.count(); i++) {
            words[i] = Doubles.sortable(page.words()[i]);
        }
        return words;
    }

    private long[] highWords(Vector page) {
        long[] words = workspace.unclearedLongs(page.count());
        for (int i = 0; i < page.count(); i++) {
            words[i] = page.high(i);
        }
        return words;
    }

    private long[] unsignedLowWords(Vector page) {
        long[] words = workspace.unclearedLongs(page.count());
        for (int i = 0; i < page.count(); i++) {
            words[i] = page.words()[i] ^ Long.MIN_VALUE;
        }
        return words;
    }

    private long[] lengths(Vector page) {
        int[] starts = page.starts();
        int[] ends = page.ends();
        long[] lengths = workspace.unclearedLongs(page.count());
        for (int i = 0; i < page.count(); i++) {
            lengths[i] = (long) ends[i] - starts[i];
        }
        return lengths;
    }
}

package dev.tufa.exec.accumulator;

import com.google.common.primitives.Ints;
import dev.tufa.exec.column.NarrowColumn;
import dev.tufa.exec.column.SelectionVector;
import dev.tufa.exec.column.Vector;
import dev.tufa.exec.memory.Workspace;
import dev.tufa.exec.type.Doubles;
import dev.tufa.exec.type.Int128;
import dev.tufa.exec.type.Kind;
import dev.tufa.exec.type.Type;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Keeps one fixed-width value of each group: its least, its greatest or its first. */
final class WordPick implements Accumulator {
    private final Type type;
    /** A value replaces the kept one if their comparison has this sign; 0 means never. */
    private final int preference;

    private long[] words = {};
    private long[] highs = {};
    private long[] ranks = {};
    private boolean[] seen = {};
    private int[] better = {};
    private @Nullable Vector scratch;

    WordPick(Type type, int preference) {
        this.type = type;
        this.preference = preference;
    }

    @Override
    public List<Type> stateTypes() {
        return List.of(type);
    }

    @Override
    public void resize(int capacity, Workspace workspace) {
        words = workspace.grow(words, capacity);
        highs = workspace.grow(highs, type.isWide() ? capacity : 0);
        int ranked = ranks.length;
        ranks = workspace.grow(ranks, type.isWide() || preference == 0 ? 0 : Math.max(ranked, capacity));
        Arrays.fill(ranks, ranked, ranks.length, Long.MIN_VALUE);
        seen = workspace.grow(seen, capacity);
    }

    @Override
    public void add(int[] groups, int groupCount, Vector values) {
        if (type.isWide() || preference == 0) {
            addAny(groups, values);
        } else {
            addExtremes(groups, values.words(), values.nulls(), values.count());
        }
    }

    /** Adds just the rows that could replace the first group's extreme. Returns false if they must all be added. */
    boolean addToOnlyGroup(int[] groups, NarrowColumn stored, SelectionVector rows) {
        if (type.isWide() || !type.kind().isExactWord() || preference == 0 || !seen[0]) {
            return false;
        } else if (words[0] == (preference < 0 ? Long.MIN_VALUE : Long.MAX_VALUE)) {
            return true;
        }
        better = Ints.ensureCapacity(better, rows.count(), 0);
        int count = preference < 0
                ? stored.keepBetween(Long.MIN_VALUE, words[0] - 1, rows, better)
                : stored.keepBetween(words[0] + 1, Long.MAX_VALUE, rows, better);
        if (count > 0) {
            scratch = scratch == null ? new Vector() : scratch;
            add(groups, 1, stored.read(count == rows.count() ? rows : SelectionVector.borrow(better, count), scratch));
        }
        return true;
    }

    /** One loop finds either extreme of either kind of word, by comparing ranks in place of values. */
    private void addExtremes(int[] groups, long[] values, boolean @Nullable [] nulls, int count) {
        long reverse = preference < 0 ? -1 : 0;
        boolean floating = type.kind().isFloating();
        for (int i = 0; i < count; i++) {
            int group = groups[i];
            long rank = (floating ? Doubles.sortable(values[i]) : values[i]) ^ reverse;
            if (rank >= ranks[group] && (rank > ranks[group] || !seen[group]) && (nulls == null || !nulls[i])) {
                seen[group] = true;
                ranks[group] = rank;
                words[group] = values[i];
            }
        }
    }

    private void addAny(int[] groups, Vector values) {
        for (int i = 0; i < values.count(); i++) {
            int group = groups[i];
            if (!values.isNull(i) && (!seen[group] || (preference != 0 && isPreferred(values, i, group)))) {
                seen[group] = true;
                words[group] = values.words()[i];
                if (highs.length > 0) {
                    highs[group] = values.high(i);
                }
            }
        }
    }

    private boolean isPreferred(Vector values, int row, int group) {
        long word = values.words()[row];
        int order = type.kind() == Kind.INTERVAL
                ? Long.compare(word, words[group])
                : Int128.compare(values.high(row), word, highs[group], words[group]);
        return preference * order > 0;
    }

    @Override
    public void merge(int[] groups, int groupCount, Vector[] states, int first) {
        add(groups, groupCount, states[first]);
    }

    @Override
    public void write(int from, int count, Vector[] out, int first) {
        Vector picked = out[first];
        System.arraycopy(words, from, picked.resetWords(type, count), 0, count);
        picked.measureRange();
        if (highs.length > 0) {
            System.arraycopy(highs, from, picked.writableHighs(), 0, count);
            picked.dropNeedlessHighs();
        }
        for (int i = 0; i < count; i++) {
            if (!seen[from + i]) {
                picked.writableNulls()[i] = true;
            }
        }
    }

    @Override
    public void clear(int groupCount) {
        Arrays.fill(seen, 0, groupCount, false);
        Arrays.fill(ranks, 0, Math.min(groupCount, ranks.length), Long.MIN_VALUE);
    }

    @Override
    public long memorySize() {
        return 9L * words.length + 8L * (highs.length + ranks.length);
    }
}

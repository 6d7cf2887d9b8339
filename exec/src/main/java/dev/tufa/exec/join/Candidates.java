package dev.tufa.exec.join;

import dev.tufa.exec.column.MaterializedBatch;
import dev.tufa.exec.column.Vector;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One worker's walk over the pairs of a left batch's rows and the right rows with the same key, a batch at a time. */
final class Candidates {
    private final JoinTable table;

    /** With a search, a row waits at a slot of the index and not at a right row. */
    private final RangeIndex.@Nullable Search search;

    private final List<Integer> keyColumns;
    private final boolean firstOnly;
    private final Vector[] keyScratch;
    private final long[] hashScratch;
    private final EntryLookup<int[]> entryNumbers = new EntryLookup<>(this::numberEntries);
    /** The left rows whose chains are not exhausted, from {@link #at}, each with the next right row of its chain. */
    private final int[] waitingRows;

    private final int[] waitingBuildRows;
    private final int[] chainRows;
    private final int[] chainBuildRows;
    private int waiting;
    private int at;

    /** With {@code firstOnly}, each left row is paired with just the head of its chain. */
    Candidates(
            JoinTable table,
            RangeIndex.@Nullable Search search,
            List<Integer> keyColumns,
            boolean firstOnly,
            int batchRows) {
        this.table = table;
        this.search = search;
        this.keyColumns = List.copyOf(keyColumns);
        this.firstOnly = firstOnly || table.isUnique();
        this.keyScratch = Vector.array(keyColumns.size());
        this.hashScratch = new long[batchRows];
        this.waitingRows = new int[batchRows];
        this.waitingBuildRows = new int[batchRows];
        this.chainRows = this.firstOnly ? waitingRows : new int[batchRows];
        this.chainBuildRows = this.firstOnly ? waitingBuildRows : new int[batchRows];
    }

    /** Looks up a batch, and returns its keys. */
    Vector[] start(MaterializedBatch batch) {
        Vector[] keys = Vector.readAll(batch, keyColumns, keyScratch);
        int count = batch.rowCount();
        int[] byCode =
                keys.length == 1 && keys[0].nulls() == null ? entryNumbers.of(keys[0].dictionary(), count) : null;
        if (byCode == null) {
            table.numbers().find(keys, count, hashScratch, waitingBuildRows);
        } else {
            translate(keys[0].words(), byCode, count, waitingBuildRows);
        }
        waiting = table.findChains(count, waitingRows, waitingBuildRows);
        if (search != null) {
            waiting = search.start(batch, waiting, waitingRows, waitingBuildRows);
        }
        at = 0;
        return keys;
    }

    private int[] numberEntries(Vector entries) {
        int[] numbers = new int[entries.count()];
        table.numbers().find(new Vector[] {entries}, numbers.length, new long[numbers.length], numbers);
        return numbers;
    }

    private static void translate(long[] codes, int[] byCode, int count, int[] out) {
        for (int i = 0; i < count; i++) {
            out[i] = byCode[(int) codes[i]];
        }
    }

    boolean hasMore() {
        return at < waiting;
    }

    /** Whether a left row is in at most one pair. */
    boolean isOneToOne() {
        return firstOnly;
    }

    /** Returns the left row of each pair. The caller may overwrite it. */
    int[] probeRows() {
        return chainRows;
    }

    int[] buildRows() {
        return chainBuildRows;
    }

    /** Makes the next pairs, in the order of the left rows, and returns how many. */
    int nextInOrder() {
        if (firstOnly) {
            at = waiting;
            return waiting;
        }
        int count = 0;
        while (at < waiting && count < chainRows.length) {
            count = follow(at, count, chainRows.length);
            at += waitingBuildRows[at] == JoinTable.END ? 1 : 0;
        }
        return count;
    }

    /** Makes a few pairs for every left row that is not yet settled, since one match is enough to settle it. */
    int nextForUnsettled(boolean[] settled) {
        if (firstOnly) {
            return nextInOrder();
        }
        int share = Math.max(1, chainRows.length / waiting);
        int count = 0;
        int left = 0;
        for (int i = 0; i < waiting; i++) {
            if (!settled[waitingRows[i]]) {
                count = follow(i, count, count + share);
                waitingRows[left] = waitingRows[i];
                waitingBuildRows[left] = waitingBuildRows[i];
                left += ~waitingBuildRows[i] >>> 31;
            }
        }
        waiting = left;
        return count;
    }

    private int follow(int index, int from, int limit) {
        return search == null ? followChain(index, from, limit) : followSlots(search, index, from, limit);
    }

    private int followSlots(RangeIndex.Search slots, int index, int from, int limit) {
        int row = waitingRows[index];
        int slot = waitingBuildRows[index];
        int count = from;
        do {
            chainRows[count] = row;
            chainBuildRows[count++] = slots.rowAt(slot);
            slot = slots.after(slot, row);
        } while (slot != JoinTable.END && count < limit);
        waitingBuildRows[index] = slot;
        return count;
    }

    private int followChain(int index, int from, int limit) {
        int[] next = table.nextRows();
        int row = waitingRows[index];
        int buildRow = waitingBuildRows[index];
        int count = from;
        do {
            chainRows[count] = row;
            chainBuildRows[count++] = buildRow;
            buildRow = next[buildRow];
        } while (buildRow != JoinTable.END && count < limit);
        waitingBuildRows[index] = buildRow;
        return count;
    }
}

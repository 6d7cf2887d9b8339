package dev.tufa.exec.join;

import dev.tufa.exec.column.Column;
import dev.tufa.exec.column.MaterializedBatch;
import dev.tufa.exec.column.Vector;
import dev.tufa.exec.pipeline.Tuning;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Finds a left batch's pairs in a join table, in the order of the left rows. */
final class Candidates implements PairSource {
    private static final int CACHED_ROWS = 1 << 18;
    private static final int[] FIRST_ROWS =
            IntStream.range(0, Tuning.DEFAULT.batchRows()).toArray();
    private static final int TOUCHED_CHAINS = 64;
    private static final int TOUCHED_LINKS = 64;

    private final JoinTable table;

    /** With a search, a row waits at a slot of the index and not at a right row. */
    private final RangeIndex.@Nullable Search search;

    /** Null unless matched right rows are left out. */
    private final @Nullable OpenLinks open;

    private final List<Integer> keyColumns;
    private final boolean firstOnly;
    private final Vector[] keyScratch;
    private final long[] hashScratch;
    private final EntryLookup<int[]> entryRows = new EntryLookup<>(this::findEntries);
    /** The left rows whose chains are not exhausted, from {@link #at}, each with the next right row of its chain. */
    private final int[] waitingRows;

    private final int[] waitingBuildRows;
    private final int[] chainRows;
    private final int[] chainBuildRows;
    private int waiting;
    private int at;
    /** The first waiting row whose chain has yet to be brought into the cache, or -1 if none needs to be. */
    private int touched;

    private final int[] walkers = new int[TOUCHED_CHAINS];

    /** With {@code firstOnly}, each left row is paired with just the head of its chain. */
    Candidates(
            JoinTable table,
            RangeIndex.@Nullable Search search,
            @Nullable OpenLinks open,
            List<Integer> keyColumns,
            boolean firstOnly,
            int batchRows) {
        this.table = table;
        this.search = search;
        this.open = open;
        this.keyColumns = List.copyOf(keyColumns);
        this.firstOnly = firstOnly || table.isUnique();
        this.keyScratch = Vector.array(keyColumns.size());
        this.hashScratch = new long[batchRows];
        this.waitingRows = new int[batchRows];
        this.waitingBuildRows = new int[batchRows];
        this.chainRows = this.firstOnly ? waitingRows : new int[batchRows];
        this.chainBuildRows = this.firstOnly ? waitingBuildRows : new int[batchRows];
    }

    @Override
    public Vector[] start(MaterializedBatch batch) {
        Vector[] keys = Vector.readAll(batch, keyColumns, keyScratch);
        int count = batch.rowCount();
        int[] byCode = keys.length == 1 && keys[0].nulls() == null ? entryRows.of(keys[0].dictionary(), count) : null;
        if (byCode == null) {
            table.index().find(keys, count, hashScratch, waitingRows, waitingBuildRows);
        } else {
            translate(keys[0].words(), byCode, count, waitingBuildRows);
        }
        if (allMatched(count, waitingBuildRows)) {
            System.arraycopy(allRows(count), 0, waitingRows, 0, count);
            waiting = count;
        } else {
            waiting = dropUnmatched(count, waitingRows, waitingBuildRows);
        }
        if (search != null) {
            waiting = search.start(batch, waiting, waitingRows, waitingBuildRows);
        }
        at = 0;
        touched = search == null && table.nextRows().length > CACHED_ROWS ? 0 : -1;
        return keys;
    }

    /** This loop is vectorised, and behind a foreign key or the join's own filter it nearly always says yes. */
    private static boolean allMatched(int count, int[] buildRows) {
        int any = 0;
        for (int row = 0; row < count; row++) {
            any |= buildRows[row];
        }
        return any >= 0;
    }

    private static int[] allRows(int count) {
        return count <= FIRST_ROWS.length
                ? FIRST_ROWS
                : IntStream.range(0, count).toArray();
    }

    private static int dropUnmatched(int count, int[] probeRows, int[] buildRows) {
        int found = 0;
        for (int row = 0; row < count; row++) {
            int buildRow = buildRows[row];
            probeRows[found] = row;
            buildRows[found] = buildRow;
            found += ~buildRow >>> 31;
        }
        return found;
    }

    private int[] findEntries(Vector entries) {
        int count = entries.count();
        int[] firstRows = new int[count];
        table.index().find(new Vector[] {entries}, count, new long[count], new int[count], firstRows);
        return firstRows;
    }

    private static void translate(long[] codes, int[] byCode, int count, int[] out) {
        for (int i = 0; i < count; i++) {
            out[i] = byCode[(int) codes[i]];
        }
    }

    @Override
    public boolean hasMore() {
        return at < waiting;
    }

    @Override
    public boolean isOneToOne() {
        return firstOnly;
    }

    @Override
    public int[] probeRows() {
        return chainRows;
    }

    @Override
    public Column buildColumn(int index) {
        return table.rows().column(index);
    }

    @Override
    public int[] buildRows() {
        return chainBuildRows;
    }

    @Override
    public int nextInOrder() {
        if (firstOnly) {
            at = waiting;
            return waiting;
        }
        int count = 0;
        while (at < waiting && count < chainRows.length) {
            if (at == touched) {
                touchChains();
            }
            count = follow(at, count, chainRows.length);
            at += waitingBuildRows[at] == JoinTable.END ? 1 : 0;
        }
        return count;
    }

    /** Walks the next few chains side by side, so that their cache misses overlap, as those of one chain cannot. */
    private void touchChains() {
        int[] next = table.nextRows();
        int count = Math.min(walkers.length, waiting - at);
        System.arraycopy(waitingBuildRows, at, walkers, 0, count);
        touched += count;
        for (int link = 0; link < TOUCHED_LINKS && count > 1; link++) {
            for (int i = 0; i < count; i++) {
                walkers[i] = next[walkers[i]];
            }
            int left = 0;
            for (int i = 0; i < count; i++) {
                int row = walkers[i];
                walkers[left] = row;
                left += ~row >>> 31;
            }
            count = left;
        }
    }

    /** Makes a few pairs for every left row that is not yet settled, since one match is enough to settle it. */
    @Override
    public int nextForUnsettled(boolean[] settled) {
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
            slot = slots.after(slot, row, open);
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
            buildRow = open == null ? next[buildRow] : open.after(buildRow);
        } while (buildRow != JoinTable.END && count < limit);
        waitingBuildRows[index] = buildRow;
        return count;
    }
}

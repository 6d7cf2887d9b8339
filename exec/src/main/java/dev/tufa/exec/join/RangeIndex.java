package dev.tufa.exec.join;

import com.google.common.math.IntMath;
import dev.tufa.exec.column.MaterializedBatch;
import dev.tufa.exec.column.SelectionVector;
import dev.tufa.exec.pipeline.Context;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Finds the right rows of a key that may meet one or two inequalities, without looking at the others. Each key's rows
 * get consecutive slots, by falling rank in the first inequality, so those that meet it come first. A binary tree holds
 * the highest rank in the second for each range of slots, and so leads from one that meets it to the next.
 */
final class RangeIndex {
    /** Sorting pays if a right row shares its key with this many, on average. */
    private static final int MIN_CHAIN_ROWS = 64;

    /** For each row: five ints, two longs while sorting, its rank, and up to four nodes of the tree. */
    private static final int BYTES_PER_ROW = 76;

    private final List<Inequality> inequalities;
    private final int[] firstSlots;
    private final int[] rows;
    private final int[] keyEnds;
    private final long[] ranks;
    private final int leaves;
    private final long[] tree;

    private RangeIndex(Context context, JoinTable table, List<Inequality> inequalities, BitSet heads) {
        int count = table.rows().rowCount();
        this.inequalities = inequalities;
        this.firstSlots = new int[count];
        this.rows = new int[count];
        this.keyEnds = new int[count];
        this.ranks = new long[count];
        long[] byRow = new long[count];
        rank(context, table, inequalities.get(0), byRow);
        int[] taken = new int[count];
        int slot = 0;
        for (int head = heads.nextSetBit(0); head >= 0; head = heads.nextSetBit(head + 1)) {
            context.checkCancelled();
            firstSlots[head] = slot;
            slot = sortChain(head, table.nextRows(), byRow, slot, taken);
        }
        this.leaves = inequalities.size() == 1 ? 0 : IntMath.ceilingPowerOfTwo(count);
        this.tree = new long[2 * leaves];
        if (leaves > 0) {
            rank(context, table, inequalities.get(1), byRow);
            fillTree(byRow);
        }
    }

    /** Returns null if the join has no inequality, or its chains are short. */
    static @Nullable RangeIndex of(Context context, JoinShape shape, JoinTable table) {
        int count = table.rows().rowCount();
        List<Inequality> inequalities = table.isUnique() || count < MIN_CHAIN_ROWS ? List.of() : Inequality.of(shape);
        if (inequalities.isEmpty()) {
            return null;
        }
        int[] next = table.nextRows();
        BitSet heads = new BitSet();
        heads.set(0, count);
        long pairs = 0;
        // A chain's rows are in order, so each is struck out before the loop gets to it.
        for (int head = 0; head >= 0; head = heads.nextSetBit(head + 1)) {
            long length = 1;
            for (int row = next[head]; row != JoinTable.END; row = next[row]) {
                heads.clear(row);
                length++;
            }
            pairs += length * length;
        }
        if (pairs < (long) MIN_CHAIN_ROWS * count) {
            return null;
        }
        table.reserve((long) BYTES_PER_ROW * count);
        return context.timed(() -> new RangeIndex(context, table, inequalities, heads));
    }

    /** Whether a join needs an index if some key has many rows. Without it, that key would take quadratic time. */
    static boolean mayBeNeeded(JoinShape shape) {
        return !Inequality.of(shape).isEmpty();
    }

    /** Returns what a join may need for each right row. */
    static int bytesPerRow(JoinShape shape) {
        return mayBeNeeded(shape) ? BYTES_PER_ROW : 0;
    }

    private static void rank(Context context, JoinTable table, Inequality inequality, long[] byRow) {
        Ranker ranker = new Ranker(inequality.build(), context.bindings());
        int step = context.tuning().batchRows();
        for (int from = 0; from < byRow.length; from += step) {
            context.checkCancelled();
            ranker.rank(
                    table.rows().select(SelectionVector.range(from, Math.min(step, byRow.length - from))), byRow, from);
        }
    }

    /** Gives a chain's rows the slots from {@code start}, and returns where they end. Ranks are kept inverted. */
    private int sortChain(int head, int[] next, long[] byRow, int start, int[] taken) {
        int end = start;
        for (int row = head; row != JoinTable.END; row = next[row]) {
            ranks[end++] = ~byRow[row];
        }
        Arrays.sort(ranks, start, end);
        Arrays.fill(keyEnds, start, end, end);
        for (int row = head; row != JoinTable.END; row = next[row]) {
            int first = firstAtLeast(~byRow[row], start, end);
            rows[first + taken[first]++] = row;
        }
        return end;
    }

    private int firstAtLeast(long inverted, int start, int end) {
        int low = start;
        for (int high = end; low < high; ) {
            int middle = (low + high) >>> 1;
            if (ranks[middle] < inverted) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low;
    }

    private void fillTree(long[] byRow) {
        for (int slot = 0; slot < rows.length; slot++) {
            tree[leaves + slot] = byRow[rows[slot]];
        }
        for (int node = leaves - 1; node > 0; node--) {
            tree[node] = Math.max(tree[2 * node], tree[2 * node + 1]);
        }
    }

    int rowAt(int slot) {
        return rows[slot];
    }

    /** Returns for each slot the next one of its key, or END. */
    int[] links() {
        int[] links = new int[rows.length];
        Arrays.setAll(links, slot -> slot + 1 < keyEnds[slot] ? slot + 1 : JoinTable.END);
        return links;
    }

    /** Returns the first slot in a range that reaches both ranks, or END. */
    private int seek(int from, int end, long first, long second) {
        int slot = from < end && leaves > 0 ? nextReaching(from, second) : from;
        return slot < end && ~ranks[slot] >= first ? slot : JoinTable.END;
    }

    private int nextReaching(int from, long rank) {
        int node = leaves + from;
        while (tree[node] < rank) {
            node >>>= Integer.numberOfTrailingZeros(~node);
            if (node++ == 0) {
                return leaves;
            }
        }
        while (node < leaves) {
            node = 2 * node + (tree[2 * node] < rank ? 1 : 0);
        }
        return node - leaves;
    }

    /** One worker's search for the rows of a left batch. */
    final class Search {
        private final List<Ranker> rankers = new ArrayList<>();
        private final long[][] wanted;

        Search(Context context) {
            inequalities.forEach(inequality -> rankers.add(new Ranker(inequality.probe(), context.bindings())));
            this.wanted = new long[2][context.tuning().batchRows()];
        }

        /** Turns the head of each left row's chain into its first slot. Drops rows without one, and counts the rest. */
        int start(MaterializedBatch batch, int count, int[] probeRows, int[] heads) {
            for (int i = 0; i < rankers.size(); i++) {
                rankers.get(i).rank(batch, wanted[i], 0);
            }
            int kept = 0;
            for (int i = 0; i < count; i++) {
                int row = probeRows[i];
                int first = firstSlots[heads[i]];
                probeRows[kept] = row;
                heads[kept] = seek(first, keyEnds[first], wanted[0][row], wanted[1][row]);
                kept += ~heads[kept] >>> 31;
            }
            return kept;
        }

        int rowAt(int slot) {
            return rows[slot];
        }

        /** Returns a left row's next slot, or END. */
        int after(int slot, int probeRow, @Nullable OpenLinks open) {
            int from = open == null ? slot + 1 : open.after(slot);
            return from == JoinTable.END ? from : seek(from, keyEnds[slot], wanted[0][probeRow], wanted[1][probeRow]);
        }
    }
}

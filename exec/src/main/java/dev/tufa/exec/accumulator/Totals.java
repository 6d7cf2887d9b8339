package dev.tufa.exec.accumulator;

import com.google.common.primitives.Longs;
import dev.tufa.exec.column.Vector;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Adds one batch's words to the totals of their groups, for all the counts and exact sums of a grouping. Additions wait
 * until three can share a loop, so their words must stay as they are until {@link #finish}.
 */
final class Totals {
    /**
     * With few groups, neighbouring rows often update the same total, and each must wait for the last one's store.
     * Spreading a total over lanes lets the additions overlap.
     */
    private static final int LANES = 4;

    private static final int MAX_GROUPS_IN_LANES = 32;
    private static final int TOGETHER = 3;
    /** A lane has a cell for each addition of a loop, and one to spare. */
    private static final int LANE_CELLS = 4;

    private static final int CELLS = MAX_GROUPS_IN_LANES * LANES * LANE_CELLS;

    private final long[][] targets = new long[TOGETHER][];
    private final long[][] addends = new long[TOGETHER][];
    private int waiting;

    private int[] groups = {};
    private int groupCount;
    private int rowCount;

    private long[] ones = {};
    private long[] cells = {};
    private long[] zeroed = {};
    private final Minority minority = new Minority();
    /** The vector of this batch whose minority has been found. */
    private @Nullable Vector listed;

    /** Starts a batch in which all of the rows' groups are below {@code newGroupCount}. */
    void begin(int[] newGroups, int newGroupCount, int newRowCount) {
        waiting = 0;
        finish();
        groups = newGroups;
        groupCount = newGroupCount;
        rowCount = newRowCount;
    }

    /** Adds the words that are not NULL. Where most are, it adds all and takes the others back. */
    void addValues(long[] totals, Vector values) {
        if (values.nulls() == null || minority(values).areNulls()) {
            addWords(totals, values.words());
        }
        if (values.nulls() != null) {
            minority.add(totals, groups, values.words(), minority.areNulls() ? -1 : 1);
        }
    }

    /** Counts the NULLs of a vector that has some. */
    void addNulls(long[] totals, Vector values) {
        if (!minority(values).areNulls()) {
            addOnes(totals);
        }
        minority.add(totals, groups, ones(), minority.areNulls() ? 1 : -1);
    }

    /** Returns the words with 0 for each NULL, until the next call. */
    long[] zeroWhereNull(Vector values) {
        if (values.nulls() == null) {
            return values.words();
        }
        zeroed = Longs.ensureCapacity(zeroed, rowCount, rowCount / 2);
        minority(values).copyValues(values.words(), rowCount, zeroed);
        return zeroed;
    }

    private Minority minority(Vector values) {
        if (values != listed) {
            minority.find(values);
            listed = values;
        }
        return minority;
    }

    private long[] ones() {
        if (ones.length < rowCount) {
            ones = new long[Math.max(rowCount, 2 * ones.length)];
            Arrays.fill(ones, 1);
        }
        return ones;
    }

    void addOnes(long[] totals) {
        if (groupCount == 1) {
            totals[0] += rowCount;
        } else {
            addWords(totals, ones());
        }
    }

    void addWords(long[] totals, long[] words) {
        if (groupCount == 1) {
            totals[0] += sum(words, rowCount);
            return;
        }
        targets[waiting] = totals;
        addends[waiting++] = words;
        if (waiting == TOGETHER) {
            addWaiting();
        }
    }

    /** Makes the additions that are still waiting. */
    void finish() {
        if (waiting > 0) {
            addWaiting();
        }
        listed = null;
    }

    private void addWaiting() {
        if (groupCount <= MAX_GROUPS_IN_LANES && rowCount >= LANES * LANES * groupCount) {
            addInLanes();
        } else if (waiting == TOGETHER) {
            addThree(targets[0], targets[1], targets[2], addends[0], addends[1], addends[2]);
        } else {
            for (int i = 0; i < waiting; i++) {
                addOne(targets[i], addends[i]);
            }
        }
        waiting = 0;
    }

    private void addInLanes() {
        cells = cells.length == 0 ? new long[CELLS] : cells;
        if (waiting == 1) {
            addOneInLanes(addends[0]);
        } else {
            addThreeInLanes(addends[0], addends[1], addends[waiting - 1]);
        }
        for (int i = 0; i < waiting; i++) {
            long[] totals = targets[i];
            for (int lane = 0; lane < LANES * groupCount; lane++) {
                totals[lane / LANES] += cells[lane * LANE_CELLS + i];
            }
        }
        Arrays.fill(cells, 0, groupCount * LANES * LANE_CELLS, 0);
    }

    /** Four sums, because the JIT's vector form of one is slower than plain additions. */
    private static long sum(long[] words, int count) {
        long first = 0;
        long second = 0;
        long third = 0;
        long fourth = 0;
        int whole = count & -4;
        for (int i = 0; i < whole; i += 4) {
            first += words[i];
            second += words[i + 1];
            third += words[i + 2];
            fourth += words[i + 3];
        }
        for (int i = whole; i < count; i++) {
            first += words[i];
        }
        return first + second + third + fourth;
    }

    private void addOne(long[] totals, long[] words) {
        int[] rowGroups = groups;
        for (int i = 0, count = rowCount; i < count; i++) {
            totals[rowGroups[i]] += words[i];
        }
    }

    private void addThree(long[] firsts, long[] seconds, long[] thirds, long[] first, long[] second, long[] third) {
        int[] rowGroups = groups;
        for (int i = 0, count = rowCount; i < count; i++) {
            int group = rowGroups[i];
            firsts[group] += first[i];
            seconds[group] += second[i];
            thirds[group] += third[i];
        }
    }

    private void addOneInLanes(long[] words) {
        int[] rowGroups = groups;
        long[] lanes = cells;
        for (int i = 0, count = rowCount; i < count; i++) {
            lanes[(rowGroups[i] * LANES + (i & (LANES - 1))) * LANE_CELLS] += words[i];
        }
    }

    private void addThreeInLanes(long[] first, long[] second, long[] third) {
        int[] rowGroups = groups;
        long[] lanes = cells;
        for (int i = 0, count = rowCount; i < count; i++) {
            int cell = (rowGroups[i] * LANES + (i & (LANES - 1))) * LANE_CELLS;
            lanes[cell] += first[i];
            lanes[cell + 1] += second[i];
            lanes[cell + 2] += third[i];
        }
    }
}

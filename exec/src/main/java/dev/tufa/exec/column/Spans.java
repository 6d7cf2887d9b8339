package dev.tufa.exec.column;

import dev.tufa.exec.memory.HeapSizes;
import dev.tufa.exec.memory.Workspace;
import java.util.Arrays;

/**
 * The strings of a {@link Vector}: where each starts and ends in one array of bytes, which is either lent or its own.
 * The vector knows how many there are, and where longer arrays come from.
 */
final class Spans {
    static final byte[] NO_BYTES = {};
    private static final int[] NO_OFFSETS = {};

    byte[] bytes = NO_BYTES;
    int[] starts = NO_OFFSETS;
    int[] ends = NO_OFFSETS;

    private byte[] own = NO_BYTES;
    private int ownUsed;
    private int longest;
    /** How many rows {@link #longest} covers. */
    private int measuredRows;

    void clear() {
        bytes = own;
        ownUsed = 0;
        longest = 0;
        measuredRows = 0;
    }

    /** Hands out the start of its own array, for the caller to write. */
    byte[] claim(long length, Workspace workspace) {
        ensureBytes(length, workspace);
        ownUsed = (int) length;
        return own;
    }

    /** Takes an array to append to, in place of its own. It must be empty. */
    void adopt(byte[] room) {
        own = room;
        bytes = room;
    }

    boolean isLent() {
        return bytes != own;
    }

    /** Gives each row the span of the entry that its code names. */
    void spell(long[] codes, int count, int[] offsets, Workspace workspace) {
        ensureRows(count, workspace);
        for (int i = 0; i < count; i++) {
            starts[i] = offsets[(int) codes[i]];
            ends[i] = offsets[(int) codes[i] + 1];
        }
    }

    int longest(int count) {
        int most = longest;
        for (int row = measuredRows; row < count; row++) {
            most = Math.max(most, ends[row] - starts[row]);
        }
        longest = most;
        measuredRows = count;
        return most;
    }

    long totalLength(int count) {
        long length = 0;
        for (int i = 0; i < count; i++) {
            length += ends[i] - starts[i];
        }
        return length;
    }

    /** Copies lent strings into its own array, so that more can follow them. */
    void takeOver(int count, Workspace workspace) {
        byte[] lent = bytes;
        bytes = own;
        for (int row = 0; row < count; row++) {
            append(row, lent, starts[row], ends[row], workspace);
        }
    }

    /** Copies a string to the end of its own array, as that of {@code row}. */
    void append(int row, byte[] source, int start, int end, Workspace workspace) {
        ensureRows(row + 1, workspace);
        ensureBytes((long) ownUsed + end - start, workspace);
        PlainText.copyAndOverrun(source, start, own, ownUsed, end - start);
        starts[row] = ownUsed;
        ownUsed += end - start;
        ends[row] = ownUsed;
    }

    /** Appends some strings as the rows from {@code first} on: in one piece, if they lie end to end. */
    void appendAll(int first, Spans source, int added, Workspace workspace) {
        long length = source.totalLength(added);
        ensureRows((long) first + added, workspace);
        ensureBytes(ownUsed + length, workspace);
        int[] from = source.starts;
        int[] to = source.ends;
        int used = ownUsed;
        for (int i = 0; i < added; i++) {
            starts[first + i] = used;
            used += to[i] - from[i];
            ends[first + i] = used;
        }
        if (Arrays.equals(from, 1, added, to, 0, added - 1)) {
            System.arraycopy(source.bytes, from[0], own, ownUsed, (int) length);
        } else {
            for (int i = 0; i < added; i++) {
                PlainText.copyAndOverrun(source.bytes, from[i], own, starts[first + i], to[i] - from[i]);
            }
        }
        ownUsed = used;
    }

    void ensureRows(long needed, Workspace workspace) {
        if (starts.length < needed) {
            starts = workspace.growUncleared(starts, Vector.grown(starts.length, needed));
            ends = workspace.growUncleared(ends, starts.length);
        }
    }

    private void ensureBytes(long needed, Workspace workspace) {
        if (own.length < needed) {
            adopt(workspace.growUncleared(own, Vector.grown(own.length, needed)));
        }
    }

    long memorySize() {
        return 2 * HeapSizes.ofArray(4L * starts.length) + HeapSizes.ofArray(own.length);
    }

    void poison() {
        Arrays.fill(own, (byte) '#');
        Arrays.fill(starts, -1);
    }
}

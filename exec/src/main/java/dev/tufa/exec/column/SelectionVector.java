package dev.tufa.exec.column;

import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The positions of a batch's rows, in row order: either a range or a list, which may reorder and repeat. */
public final class SelectionVector {
    private final int @Nullable [] positions;
    private final int offset;
    private final int count;

    private SelectionVector(int @Nullable [] positions, int offset, int count) {
        this.positions = positions;
        this.offset = offset;
        this.count = count;
    }

    public static SelectionVector of(int... positions) {
        return borrow(positions.clone(), positions.length);
    }

    /** Selects the first {@code count} entries without copying them; the caller must not change them while in use. */
    public static SelectionVector borrow(int[] positions, int count) {
        return new SelectionVector(positions, 0, count);
    }

    public static SelectionVector range(int offset, int count) {
        return new SelectionVector(null, offset, count);
    }

    public static SelectionVector all(int count) {
        return range(0, count);
    }

    public int count() {
        return count;
    }

    public int position(int row) {
        return positions == null ? offset + row : positions[row];
    }

    /** Returns the list, of which the first {@link #count} entries apply, or null for a range. */
    public int @Nullable [] positions() {
        return positions;
    }

    /** Returns where a range starts. */
    public int offset() {
        return offset;
    }

    /** Whether this is the range over all of {@code positionCount} positions. */
    public boolean isAll(int positionCount) {
        return positions == null && offset == 0 && count == positionCount;
    }

    /** Returns {@code length} of the rows, starting at row {@code from}. */
    public SelectionVector slice(int from, int length) {
        Objects.checkFromIndexSize(from, length, count);
        if (positions == null) {
            return range(offset + from, length);
        }
        return borrow(from == 0 ? positions : Arrays.copyOfRange(positions, from, from + length), length);
    }

    /** Writes the position of each of the first {@code length} {@code rows} to {@code out}, which may be the same. */
    public void toPositions(int[] rows, int length, int[] out) {
        int[] list = positions;
        if (list == null) {
            for (int i = 0; i < length; i++) {
                out[i] = rows[i] + offset;
            }
        } else {
            for (int i = 0; i < length; i++) {
                out[i] = list[rows[i]];
            }
        }
    }

    /** Writes all the positions to {@code out}, from index {@code at} on. */
    public void copyTo(int[] out, int at) {
        if (positions == null) {
            for (int i = 0; i < count; i++) {
                out[at + i] = offset + i;
            }
        } else {
            System.arraycopy(positions, 0, out, at, count);
        }
    }

    /** Throws unless every position lies in {@code [0, positionCount)}. */
    public void checkWithin(int positionCount) {
        if (positions == null) {
            Objects.checkFromIndexSize(offset, count, positionCount);
            return;
        }
        for (int row = 0; row < count; row++) {
            Objects.checkIndex(positions[row], positionCount);
        }
    }
}

package dev.tufa.exec.backend;

import dev.tufa.exec.column.ByteCells;
import dev.tufa.exec.column.SelectionVector;
import dev.tufa.exec.column.SizedStrings;
import dev.tufa.exec.column.Vector;
import java.util.Objects;
import java.util.Set;

/** Plain text: UTF-8 bytes and offsets. A NULL is an empty string. */
final class TextColumn extends StoredColumn implements SizedStrings {
    private static final byte[] NO_BYTES = {};
    /** Starting one more copy costs about as much as copying this many more bytes. */
    private static final int BYTES_PER_COPY = 128;

    final Offsets offsets;
    final Bytes bytes;
    private final int longestBytes;

    TextColumn(Header header, Offsets offsets, Bytes bytes, int longestBytes) {
        super(header);
        this.offsets = offsets;
        this.bytes = bytes;
        this.longestBytes = longestBytes;
    }

    @Override
    public int longestBytes() {
        return longestBytes;
    }

    @Override
    Object cell(int position) {
        int start = offsets.get(position);
        byte[] utf8 = new byte[offsets.get(position + 1) - start];
        bytes.copy(start, utf8.length, utf8, 0);
        return ByteCells.toCell(type, utf8, 0, utf8.length);
    }

    @Override
    public Vector read(SelectionVector rows, Vector scratch) {
        checkOpen();
        int[] positions = rows.positions();
        if (positions == null) {
            readRange(rows.offset(), rows.count(), scratch);
        } else {
            readList(positions, rows.count(), scratch);
        }
        return withNulls(rows, scratch);
    }

    private void readRange(int from, int rows, Vector scratch) {
        Objects.checkFromIndexSize(from, rows, count);
        int shift = lendOrCopy(offsets.get(from), offsets.get(from + rows), rows, scratch);
        offsets.readRange(from, rows, shift, scratch.starts(), scratch.ends());
    }

    private void readList(int[] positions, int rows, Vector scratch) {
        // The spans come first, as they decide where the bytes come from. A second reset keeps their arrays.
        scratch.resetSpans(type, rows, NO_BYTES);
        if (rows == 0) {
            return;
        }
        int[] starts = scratch.starts();
        int[] ends = scratch.ends();
        offsets.readList(positions, rows, starts, ends);
        int first = Integer.MAX_VALUE;
        int last = 0;
        long total = 0;
        for (int i = 0; i < rows; i++) {
            first = Math.min(first, starts[i]);
            last = Math.max(last, ends[i]);
            total += ends[i] - starts[i];
        }
        if (last - first <= total + (long) BYTES_PER_COPY * rows || bytes.pageHolding(first, last) != null) {
            shiftSpans(starts, ends, rows, lendOrCopy(first, last, rows, scratch));
        } else {
            copyEach(starts, ends, rows, scratch.resetText(type, rows, total));
        }
    }

    /** Gives the vector all the bytes from {@code start} up to {@code end}, and returns the offset of its first. */
    private int lendOrCopy(int start, int end, int rows, Vector scratch) {
        byte[] page = bytes.pageHolding(start, end);
        if (page != null) {
            scratch.resetSpans(type, rows, page);
            return bytes.pageStart(start);
        }
        bytes.copy(start, end - start, scratch.resetText(type, rows, end - start), 0);
        return start;
    }

    private static void shiftSpans(int[] starts, int[] ends, int rows, int shift) {
        for (int i = 0; i < rows; i++) {
            starts[i] -= shift;
            ends[i] -= shift;
        }
    }

    private void copyEach(int[] starts, int[] ends, int rows, byte[] target) {
        int used = 0;
        for (int i = 0; i < rows; i++) {
            int length = ends[i] - starts[i];
            bytes.copy(starts[i], length, target, used);
            starts[i] = used;
            used += length;
            ends[i] = used;
        }
    }

    @Override
    long valueBytes(Set<Object> counted) {
        return offsets.memorySize() + bytes.memorySize();
    }
}

package dev.tufa.exec.join;

import dev.tufa.exec.column.KeyBitmap;
import dev.tufa.exec.column.Vector;
import dev.tufa.exec.memory.HeapSizes;
import dev.tufa.exec.memory.Workspace;
import org.jspecify.annotations.Nullable;

/**
 * Finds rows by their key's number, in an array. Where few of the numbers occur, the array has a cell only for those,
 * and a number's cell is found by counting the bits before its own in a bitmap: a perfect hash.
 */
final class NumberIndex implements KeyIndex {
    private static final int DIRECT_CELLS_PER_ROW = 4;
    private static final int FREE_DIRECT_CELLS = 1 << 14;

    private final KeyNumbers numbers;
    private final KeyBitmap present;
    /** For each word of the bitmap, the bits before it. Null if every number has a cell. */
    private final int @Nullable [] bitsBefore;
    /** Cell {@code c} is at {@code c + 1} and holds its first row plus one, so that ABSENT and zero mean END. */
    private final int[] cells;

    private volatile boolean unique = true;

    /** Number 0 stands for the word {@code base} in {@link #present}. */
    NumberIndex(KeyColumns keys, KeyNumbers numbers, long base, int[] nextRows, Workspace workspace) {
        int size = Math.max(1, numbers.size());
        int shift = Math.max(6, DealtRows.shiftFor(keys.context(), size, keys.rowCount()));
        int parts = ((size - 1) >>> shift) + 1;
        boolean dense = size <= FREE_DIRECT_CELLS + (long) DIRECT_CELLS_PER_ROW * keys.rowCount();
        this.numbers = numbers;
        this.present = new KeyBitmap(base, base + (size - 1), workspace);
        this.bitsBefore = dense ? null : workspace.ints((size >>> 6) + 1);
        this.cells = workspace.ints((dense ? size : keys.rowCount()) + 1);
        try (DealtRows dealt =
                new DealtRows(keys, parts, (values, count, words, out) -> deal(values, count, shift, words, out))) {
            // A part has at most as many numbers as rows, so its cells can be placed before its bits are known.
            int[] firstCells = new int[parts];
            for (int part = 1; !dense && part < parts; part++) {
                firstCells[part] = firstCells[part - 1] + dealt.rowCount(part - 1);
            }
            dealt.forEachPart(part -> {
                dealt.visit(part, (words, offsets, firstRow, from, to) -> mark(words, from, to));
                countBits(part << (shift - 6), 1 << (shift - 6), firstCells[part]);
                dealt.visit(
                        part,
                        (words, offsets, firstRow, from, to) -> chain(words, offsets, firstRow, from, to, nextRows));
            });
        }
    }

    private void deal(Vector[] keys, int count, int shift, long[] words, int[] parts) {
        numbers.find(keys, count, words, parts);
        for (int i = 0; i < count; i++) {
            words[i] = parts[i];
            parts[i] >>= shift;
        }
    }

    private void mark(long[] words, int from, int to) {
        long[] bits = present.bits();
        for (int i = from; i < to; i++) {
            bits[(int) words[i] >>> 6] |= 1L << words[i];
        }
    }

    private void countBits(int firstWord, int words, int firstCell) {
        int[] before = bitsBefore;
        if (before != null) {
            long[] bits = present.bits();
            int end = Math.min(firstWord + words, (numbers.size() >>> 6) + 1);
            for (int word = firstWord, cell = firstCell; word < end; word++) {
                before[word] = cell;
                cell += Long.bitCount(bits[word]);
            }
        }
    }

    private void chain(long[] words, short[] offsets, int firstRow, int from, int to, int[] nextRows) {
        int[] before = bitsBefore;
        long[] bits = present.bits();
        int repeats = 0;
        for (int i = to - 1; i >= from; i--) {
            int row = firstRow + offsets[i];
            int cell = (before == null ? (int) words[i] : rank(bits, before, (int) words[i])) + 1;
            if (cells[cell] != 0) {
                nextRows[row] = cells[cell] - 1;
                repeats++;
            }
            cells[cell] = row + 1;
        }
        if (repeats > 0 && unique) {
            unique = false;
        }
    }

    /** Returns a number's cell, or ABSENT if its bit is clear. */
    private static int rank(long[] bits, int[] before, int number) {
        long upToBit = bits[number >>> 6] << ~number;
        return (before[number >>> 6] + Long.bitCount(upToBit) - 1) | (int) (~upToBit >> 63);
    }

    @Override
    public void find(Vector[] keys, int count, long[] wordScratch, int[] rowScratch, int[] firstRows) {
        numbers.find(keys, count, wordScratch, firstRows);
        if (bitsBefore != null) {
            rankAll(present.bits(), bitsBefore, numbers.size(), count, firstRows);
        }
        int[] first = cells;
        for (int i = 0; i < count; i++) {
            firstRows[i] = first[firstRows[i] + 1] - 1;
        }
    }

    /** ABSENT goes to the bit after the last, which is clear. */
    private static void rankAll(long[] bits, int[] before, int size, int count, int[] numbers) {
        for (int i = 0; i < count; i++) {
            numbers[i] = rank(bits, before, numbers[i] + ((size + 1) & (numbers[i] >> 31)));
        }
    }

    /** Returns the numbers that occur. */
    KeyBitmap present() {
        return present;
    }

    @Override
    public boolean isUnique() {
        return unique;
    }

    @Override
    public long memorySize() {
        return numbers.memorySize()
                + HeapSizes.ofArray(8L * present.bits().length)
                + HeapSizes.ofArray(bitsBefore == null ? 0 : 4L * bitsBefore.length)
                + HeapSizes.ofArray(4L * cells.length);
    }
}

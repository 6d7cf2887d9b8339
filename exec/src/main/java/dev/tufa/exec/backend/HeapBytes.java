package dev.tufa.exec.backend;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Bytes in pages small enough that the collector gives none a region of its own. A string may span pages. */
final class HeapBytes implements Bytes {
    /** Four pages, with their headers, fill G1's smallest region. */
    static final int PAGE_BYTES = 256 * 1024 - 64;

    private final byte[][] pages;
    private final int size;

    HeapBytes(byte[] source, int start, int length) {
        size = length;
        pages = new byte[length / PAGE_BYTES + 1][];
        for (int page = 0; page < pages.length; page++) {
            int from = page * PAGE_BYTES;
            pages[page] = Arrays.copyOfRange(source, start + from, start + from + Math.min(PAGE_BYTES, length - from));
        }
    }

    @Override
    public byte @Nullable [] pageHolding(int start, int end) {
        return end - pageStart(start) <= PAGE_BYTES ? pages[start / PAGE_BYTES] : null;
    }

    @Override
    public int pageStart(int start) {
        return start - start % PAGE_BYTES;
    }

    @Override
    public void copy(int start, int length, byte[] target, int targetStart) {
        int page = start / PAGE_BYTES;
        int from = start - page * PAGE_BYTES;
        int copied = 0;
        while (copied < length) {
            int part = Math.min(length - copied, PAGE_BYTES - from);
            System.arraycopy(pages[page++], from, target, targetStart + copied, part);
            copied += part;
            from = 0;
        }
    }

    @Override
    public long memorySize() {
        return size;
    }
}

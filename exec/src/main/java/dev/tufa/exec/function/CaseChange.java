package dev.tufa.exec.function;

import dev.tufa.exec.column.Vector;
import dev.tufa.exec.type.Type;
import dev.tufa.exec.value.Utf8;

/** Upper or lower case. Each code point is mapped alone, whatever the locale, and ASCII eight bytes at a time. */
enum CaseChange implements Kernel {
    UPPER('a'),
    LOWER('A');

    private static final long ONES = 0x0101010101010101L;
    private static final long TOP_BITS = ONES << 7;
    private static final int LETTERS = 26;

    /** Added to an ASCII byte, these set its top bit if it is at least the first letter, or beyond the last. */
    private final long fromFirst;

    private final long pastLast;

    CaseChange(char firstLetter) {
        this.fromFirst = (0x80 - firstLetter) * ONES;
        this.pastLast = (0x80 - firstLetter - LETTERS) * ONES;
    }

    @Override
    public void apply(Vector[] in, int count, Vector out) {
        Vector text = in[0];
        int[] starts = text.starts();
        int[] ends = text.ends();
        // A few letters of two bytes have a partner of three. Words are written whole, so the last may overhang.
        byte[] target = out.resetText(Type.VARCHAR, count, TextBuilder.byteCount(text) * 3 / 2 + Long.BYTES);
        int[] targetStarts = out.starts();
        int[] targetEnds = out.ends();
        int written = 0;
        for (int i = 0; i < count; i++) {
            targetStarts[i] = written;
            written = change(text.bytes(), starts[i], ends[i], target, written);
            targetEnds[i] = written;
        }
        out.addNulls(text);
    }

    private int change(byte[] text, int start, int end, byte[] target, int first) {
        int at = start;
        int to = first;
        while (at < end) {
            long word = Utf8.paddedWord(text, at);
            int ascii = Math.min(Long.numberOfTrailingZeros(word & TOP_BITS) >> 3, end - at);
            Utf8.putWord(target, to, word ^ ((((word + fromFirst) & ~(word + pastLast)) & TOP_BITS) >>> 2));
            at += ascii;
            to += ascii;
            while (ascii < Long.BYTES && at < end && text[at] < 0) {
                int codePoint = Utf8.codePoint(text, at);
                to = Utf8.put(
                        this == UPPER ? Character.toUpperCase(codePoint) : Character.toLowerCase(codePoint),
                        target,
                        to);
                at = Utf8.next(text, at, end);
            }
        }
        return to;
    }
}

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
    /** Multiplying by this moves the top bits of eight bytes into the highest byte. */
    private static final long GATHER_TOP_BITS = 0x0002040810204081L;

    private static final int TWO_BYTE_LIMIT = 0x800;

    /** Added to an ASCII byte, these set its top bit if it is at least the first letter, or beyond the last. */
    private final long fromFirst;

    private final long pastLast;

    /** The partners of the code points of up to two bytes. It is never written again. */
    @SuppressWarnings("ImmutableEnumChecker")
    private final char[] partners = new char[TWO_BYTE_LIMIT];

    private final boolean upper;

    CaseChange(char firstLetter) {
        this.upper = firstLetter == 'a';
        for (int c = 0; c < partners.length; c++) {
            partners[c] = (char) mapped(c);
        }
        this.fromFirst = (0x80 - firstLetter) * ONES;
        this.pastLast = (0x80 - firstLetter - LETTERS) * ONES;
    }

    @Override
    public void apply(Vector[] in, int count, Vector out) {
        Vector text = in[0];
        int[] starts = text.starts();
        int[] ends = text.ends();
        long byteCount = TextBuilder.byteCount(text);
        if (count > 0 && changeTogether(text, byteCount, out)) {
            out.addNulls(text);
            return;
        }
        // A few letters of two bytes have a partner of three. Words are written whole, so the last may overhang.
        byte[] target = out.resetText(Type.VARCHAR, count, byteCount * 3 / 2 + Long.BYTES);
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

    private int mapped(int codePoint) {
        return upper ? Character.toUpperCase(codePoint) : Character.toLowerCase(codePoint);
    }

    /**
     * Changes all the bytes from the first row's to the last's, whichever rows they are of, so that no branch depends on
     * a row's length. Returns false if the rows lie far apart, or a letter's partner has another length.
     */
    private boolean changeTogether(Vector text, long byteCount, Vector out) {
        int count = text.count();
        int[] starts = text.starts();
        int[] ends = text.ends();
        int first = starts[0];
        int last = ends[0];
        for (int i = 0; i < count; i++) {
            first = Math.min(first, starts[i]);
            last = Math.max(last, ends[i]);
        }
        int length = last - first;
        if (length > 2 * byteCount) {
            return false;
        }
        byte[] target = out.resetText(Type.VARCHAR, count, (long) length + Long.BYTES);
        System.arraycopy(text.bytes(), first, target, 0, length);
        Utf8.putWord(target, length, 0);
        int[] targetStarts = out.starts();
        int[] targetEnds = out.ends();
        for (int i = 0; i < count; i++) {
            targetStarts[i] = starts[i] - first;
            targetEnds[i] = ends[i] - first;
        }
        for (int from = 0; from < length; from += Long.SIZE) {
            for (long leads = changeAscii(target, from, Math.min(length, from + Long.SIZE));
                    leads != 0;
                    leads &= leads - 1) {
                if (!changeInPlace(target, from + Long.numberOfTrailingZeros(leads))) {
                    return false;
                }
            }
        }
        return true;
    }

    /** Changes up to 64 bytes, a word at a time, and returns a bit for each that starts a longer code point. */
    private long changeAscii(byte[] bytes, int from, int to) {
        long leads = 0;
        for (int at = from; at < to; at += Long.BYTES) {
            long word = Utf8.word(bytes, at);
            long low = word & ~TOP_BITS;
            Utf8.putWord(bytes, at, word ^ (((low + fromFirst) & ~(low + pastLast) & ~word & TOP_BITS) >>> 2));
            leads |= (((word & (word << 1) & TOP_BITS) * GATHER_TOP_BITS) >>> 56) << (at - from);
        }
        return leads;
    }

    /** Returns false if the code point's partner does not fit. Between rows the bytes need not be text at all. */
    private boolean changeInPlace(byte[] bytes, int at) {
        int length = Integer.numberOfLeadingZeros(~(bytes[at] << 24));
        if (length == 2 && (bytes[at + 1] & 0xC0) == 0x80) {
            int partner = partners[((bytes[at] & 0x1F) << 6) | (bytes[at + 1] & 0x3F)];
            bytes[at] = (byte) (0xC0 | (partner >> 6));
            bytes[at + 1] = (byte) (0x80 | (partner & 0x3F));
            return partner >= 0x80 && partner < TWO_BYTE_LIMIT;
        } else if (length > Integer.BYTES || Utf8.next(bytes, at, at + length) < at + length) {
            return true;
        }
        int codePoint = Utf8.codePoint(bytes, at);
        int partner = mapped(codePoint);
        return partner == codePoint || Utf8.put(partner, bytes, at) == at + length;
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
                to = Utf8.put(mapped(codePoint), target, to);
                at = Utf8.next(text, at, end);
            }
        }
        return to;
    }
}

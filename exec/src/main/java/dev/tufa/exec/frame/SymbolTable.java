package dev.tufa.exec.frame;

import dev.tufa.exec.value.Utf8;
import java.util.Arrays;

/**
 * Compresses text by giving one-byte codes to up to 255 frequent strings of 1 to 8 bytes, the technique known as FSST.
 * Decoding is one load and one store for each code. Deflate is several times slower both ways, and the block
 * compressors that Parquet uses need {@code Unsafe}, which makes newer JVMs print a warning.
 */
final class SymbolTable {
    static final int MOST_SYMBOLS = 255;

    /** The code that says: the next byte stands for itself. */
    private static final int ESCAPE = 255;

    private static final char NO_MATCH = match(ESCAPE, 1);
    private static final int SLOT_BITS = 12;
    private static final int STEP_BYTES = 32 << 10;

    private final long[] symbols = new long[MOST_SYMBOLS];
    private final byte[] lengths = new byte[MOST_SYMBOLS];
    private int size;

    /** Symbols of three bytes or more, by the hash of their first three. A slot holds only one. */
    private final long[] slotSymbols = new long[1 << SLOT_BITS];

    private final char[] slotMatches = new char[1 << SLOT_BITS];

    /** For any two bytes, the longest symbol of one or two bytes that they start with. */
    private final char[] shortMatches = new char[1 << Short.SIZE];

    SymbolTable() {
        clear();
    }

    private static char match(int code, int length) {
        return (char) (length << Byte.SIZE | code);
    }

    private static int slotOf(long word) {
        return (((int) word << Byte.SIZE) * 0x9E3779B1) >>> (Integer.SIZE - SLOT_BITS);
    }

    void clear() {
        size = 0;
        Arrays.fill(slotMatches, NO_MATCH);
        Arrays.fill(shortMatches, NO_MATCH);
    }

    boolean isFull() {
        return size == MOST_SYMBOLS;
    }

    /** Adds a symbol, which is zero beyond its length, unless its slot is taken. */
    void offer(long symbol, int length) {
        char match = match(size, length);
        if (length == 1) {
            for (int pair = (int) symbol; pair < shortMatches.length; pair += 1 << Byte.SIZE) {
                shortMatches[pair] = shortMatches[pair] == NO_MATCH ? match : shortMatches[pair];
            }
        } else if (length == 2) {
            shortMatches[(int) symbol] = match;
        } else if (slotMatches[slotOf(symbol)] == NO_MATCH) {
            slotMatches[slotOf(symbol)] = match;
            slotSymbols[slotOf(symbol)] = symbol;
        } else {
            return;
        }
        symbols[size] = symbol;
        lengths[size++] = (byte) length;
    }

    /** Returns the length of the symbol that eight bytes start with, above its code in the low byte. */
    int find(long word) {
        int slot = slotOf(word);
        int longMatch = slotMatches[slot];
        long differing = (word ^ slotSymbols[slot]) << -(longMatch >>> Byte.SIZE << 3);
        // Whether the long symbol matches is unpredictable, so it is chosen without a branch. So is an empty slot.
        int miss = (int) ((differing | -differing) >> 63) | ((longMatch >>> Byte.SIZE) - 2) >> 31;
        return (longMatch & ~miss) | (shortMatches[(int) word & 0xFFFF] & miss);
    }

    /** Returns how many bytes a result of {@link #find} takes in the output. */
    static int codedBytes(int match) {
        return 1 + (((match & 0xFF) + 1) >>> Byte.SIZE);
    }

    /** Writes the symbols, the number of coded bytes, and those. */
    void write(byte[] text, int start, int end, ColumnWriter out) {
        out.putByte(size);
        for (int code = 0; code < size; code++) {
            out.putByte(lengths[code]);
            out.putLong(symbols[code]);
        }
        int lengthAt = out.claim(Long.BYTES);
        for (int from = start, length; from < end; from += length) {
            length = Math.min(STEP_BYTES, end - from);
            int at = out.claim(2L * length);
            out.truncate(encode(text, from, from + length, out.bytes(), at));
        }
        WordPacking.LONGS.set(out.bytes(), lengthAt, (long) out.size() - lengthAt - Long.BYTES);
    }

    private int encode(byte[] text, int start, int end, byte[] out, int outStart) {
        int from = start;
        int at = outStart;
        while (from <= end - Long.BYTES) {
            long word = Utf8.word(text, from);
            int match = find(word);
            out[at] = (byte) match;
            out[at + 1] = (byte) word;
            at += codedBytes(match);
            from += match >>> Byte.SIZE;
        }
        while (from < end) {
            out[at++] = (byte) ESCAPE;
            out[at++] = text[from++];
        }
        return at;
    }

    /** Reads what {@link #write} wrote into the first {@code length} bytes of {@code out}, which has 8 to spare. */
    static void read(ColumnReader in, byte[] out, int length) {
        long[] symbols = new long[MOST_SYMBOLS];
        byte[] lengths = new byte[MOST_SYMBOLS];
        int size = in.readByte();
        for (int code = 0; code < size; code++) {
            lengths[code] = (byte) in.readByte();
            in.check(lengths[code] > 0 && lengths[code] <= Long.BYTES, "a symbol's length is out of range");
            symbols[code] = in.readLong();
        }
        long coded = in.readLong();
        int start = in.take(coded);
        int decoded = decode(in.bytes(), start, start + (int) coded, symbols, lengths, out, length);
        in.check(decoded == length, "the text does not have the length of its strings");
    }

    private static int decode(byte[] in, int start, int end, long[] symbols, byte[] lengths, byte[] out, int most) {
        int at = 0;
        for (int from = start; from < end && at <= most; from++) {
            int code = in[from] & 0xFF;
            if (code != ESCAPE) {
                WordPacking.LONGS.set(out, at, symbols[code]);
                at += lengths[code];
            } else if (++from < end) {
                out[at++] = in[from];
            }
        }
        return at;
    }
}

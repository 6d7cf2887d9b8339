package dev.tufa.exec.frame;

import dev.tufa.exec.column.Dictionary;
import dev.tufa.exec.column.MeasuredWords;
import dev.tufa.exec.column.Nesting;
import dev.tufa.exec.column.PlainText;
import dev.tufa.exec.column.Vector;
import dev.tufa.exec.error.SqlState;
import dev.tufa.exec.error.TufaException;
import dev.tufa.exec.type.Kind;
import dev.tufa.exec.type.Type;
import java.util.Arrays;

/** Appends column blocks to a growing array: an {@link Encoding}, the validity if any, and the values. */
final class ColumnWriter {
    private static final int MAX_FIRST_GUESS = 256 * 1024;

    /** A shorter run gains less from packing than a group's header costs. */
    private static final int LEAST_PACKED_WORDS = 32;

    private final int maxValues;
    private final boolean compress;
    private final int guessedBytes;
    private byte[] bytes;
    private int size;

    /** Starts after {@code reserved} bytes, with room for about {@code guess} more. */
    ColumnWriter(int reserved, long guess, int maxValues, boolean compress) {
        this(new byte[0], reserved, guess, maxValues, compress);
    }

    /** Overwrites {@code room} for as long as that is large enough. */
    ColumnWriter(byte[] room, int reserved, long guess, int maxValues, boolean compress) {
        this.maxValues = maxValues;
        this.compress = compress;
        this.guessedBytes = (int) Math.min(guess, MAX_FIRST_GUESS);
        bytes = room.length >= reserved + guessedBytes ? room : new byte[reserved + guessedBytes];
        size = reserved;
    }

    void checkRows(int count) {
        if (count > maxValues) {
            throw new TufaException(
                    SqlState.PROGRAM_LIMIT_EXCEEDED,
                    "a frame holds at most " + maxValues + " values in a column, not " + count
                            + "; write smaller batches");
        }
    }

    byte[] bytes() {
        return bytes;
    }

    int size() {
        return size;
    }

    void write(Type type, Vector values) {
        checkRows(values.count());
        if (type.kind().isNested()) {
            writeNested(type, values);
        } else if (type.kind().isBytes()) {
            writeText(values);
        } else {
            MeasuredWords highs = MeasuredWords.ofHighs(values);
            begin(highs == null ? Encoding.WORDS : Encoding.WIDE, values);
            putWords(MeasuredWords.of(values));
            if (highs != null) {
                putWords(highs);
            }
        }
    }

    private void writeNested(Type type, Vector values) {
        begin(Encoding.NESTED, values);
        Nesting parts = Nesting.split(type, values);
        if (type.kind() != Kind.STRUCT) {
            putLengths(parts.offsets(), values.count());
        }
        for (int i = 0; i < type.children().size(); i++) {
            write(type.child(i), parts.child(i));
        }
    }

    private void writeText(Vector values) {
        int count = values.count();
        Dictionary dictionary = values.dictionary();
        if (dictionary != null && count > 0 && (compress || dictionary.size() <= 8L * count)) {
            writeCoded(values, dictionary);
            return;
        }
        PlainText text = PlainText.of(values);
        if (text.isConstant()) {
            putDictionary(values, text, 1, new long[count]);
            return;
        }
        SymbolTable symbols = compress ? SymbolSearch.of(text.bytes(), text.start(), text.length()) : null;
        if (symbols == null) {
            begin(Encoding.PLAIN, values);
            putText(text, count);
        } else {
            begin(Encoding.SYMBOLS, values);
            putLengths(text.offsets(), count);
            symbols.write(text.bytes(), text.start(), text.start() + text.length(), this);
        }
    }

    /** Writes only the entries in use, numbered anew in order of first use. */
    private void writeCoded(Vector values, Dictionary dictionary) {
        long[] oldCodes = values.words();
        long[] newCodes = new long[values.count()];
        int[] newCodePlusOne = new int[dictionary.size()];
        int[] used = new int[Math.min(dictionary.size(), newCodes.length)];
        int usedCount = 0;
        for (int i = 0; i < newCodes.length; i++) {
            int code = (int) oldCodes[i];
            if (newCodePlusOne[code] == 0) {
                used[usedCount++] = code;
                newCodePlusOne[code] = usedCount;
            }
            newCodes[i] = newCodePlusOne[code] - 1L;
        }
        Vector entries = new Vector();
        long[] entryCodes = entries.resetCodes(Type.VARCHAR, usedCount, dictionary);
        for (int i = 0; i < usedCount; i++) {
            entryCodes[i] = used[i];
        }
        putDictionary(values, PlainText.of(entries), usedCount, newCodes);
    }

    private void putDictionary(Vector values, PlainText entries, int entryCount, long[] codes) {
        begin(Encoding.DICTIONARY, values);
        putLong(entryCount);
        putText(entries, entryCount);
        putWords(MeasuredWords.of(codes, codes.length));
    }

    private void begin(Encoding encoding, Vector values) {
        MeasuredWords validity = MeasuredWords.ofValidity(values);
        putByte(encoding.tag());
        putByte(validity == null ? 0 : 1);
        if (validity != null) {
            putWords(validity);
        }
    }

    private void putText(PlainText text, int count) {
        putLengths(text.offsets(), count);
        int length = text.offsets()[count];
        int at = claim(length);
        System.arraycopy(text.bytes(), text.start(), bytes, at, length);
    }

    private void putLengths(int[] offsets, int count) {
        long[] lengths = new long[count];
        for (int i = 0; i < count; i++) {
            lengths[i] = (long) offsets[i + 1] - offsets[i];
        }
        putWords(MeasuredWords.of(lengths, count));
    }

    private void putWords(MeasuredWords words) {
        boolean anyBits = words.min() == Long.MIN_VALUE && words.max() == Long.MAX_VALUE;
        if (compress && words.width() > 0 && words.count() >= LEAST_PACKED_WORDS && !anyBits) {
            PackedRun.write(words, this);
            return;
        }
        putByte(words.width());
        putLong(words.base());
        int at = claim((long) words.width() * words.count());
        WordPacking.pack(words.width(), words.base(), words.words(), words.count(), bytes, at);
    }

    void putByte(int value) {
        int at = claim(1);
        bytes[at] = (byte) value;
    }

    void putLong(long value) {
        int at = claim(Long.BYTES);
        WordPacking.LONGS.set(bytes, at, value);
    }

    /** Gives back the end of what was last claimed. */
    void truncate(int newSize) {
        size = newSize;
    }

    /** Makes room, which may replace {@link #bytes}, and returns where it starts. */
    int claim(long length) {
        int at = size;
        size = PlainText.checkSize(at + length);
        if (size > bytes.length) {
            // The room to spare after a long text saves doubling it for the short columns that follow.
            long roomy = Math.max((long) size + guessedBytes, 2L * bytes.length);
            bytes = Arrays.copyOf(bytes, Math.max(size, (int) Math.min(roomy, 1 << 30)));
        }
        return at;
    }
}

package dev.tufa.exec.column;

import static java.util.Objects.requireNonNull;

import dev.tufa.exec.error.SqlState;
import dev.tufa.exec.error.TufaException;
import dev.tufa.exec.memory.HeapSizes;
import dev.tufa.exec.memory.Poison;
import dev.tufa.exec.memory.Workspace;
import dev.tufa.exec.type.Int128;
import dev.tufa.exec.type.Interval;
import dev.tufa.exec.type.Kind;
import dev.tufa.exec.type.Type;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A worker's scratch: dense values in primitive arrays, which is the only form that kernels know. It is a borrowed
 * column, overwritten by the next batch, and never shared between threads.
 *
 * <p>Fixed-width values are {@link #words}. Text is either codes (words, with a {@link #dictionary}) or plain, and can
 * always be read as {@link #bytes}, {@link #starts} and {@link #ends}. So can every other kind that
 * {@link Kind#isBytes}; {@link Packer} gives the form of nested values. Arrays may be longer than {@link #count}.
 * A NULL's slot holds some value that is safe to read: a word within {@link #min} and
 * {@link #max}, a valid code, or a valid span.
 *
 * <p>To fill one, either {@code reset...} it and write to the arrays, or {@link #clear} it and {@code append...}.
 */
public final class Vector implements Column {
    private static final long[] NO_WORDS = {};
    private static final boolean[] NO_FLAGS = {};
    private static final boolean[] CLEAR_FLAGS = new boolean[1 << 14];
    private static final int MAX_ARRAY = Integer.MAX_VALUE - 16;

    private final Spans spans = new Spans();
    private Workspace workspace;
    private Type type;
    private int count;
    private long[] words = NO_WORDS;
    private long min;
    private long max;
    private long[] highs = NO_WORDS;
    private boolean hasHighs;
    private boolean[] nulls = NO_FLAGS;
    private boolean hasNulls;
    private @Nullable Dictionary dictionary;
    /** Whether the spans have yet to be worked out from the codes. */
    private boolean spansStale;

    /** Makes an empty vector, which takes its type from whatever fills it. */
    public Vector() {
        this(Type.BIGINT);
    }

    public Vector(Type type) {
        this(type, Workspace.NONE);
    }

    /** Makes a vector that may grow large. */
    public Vector(Type type, Workspace workspace) {
        this.workspace = workspace;
        this.type = type;
        clear(type);
    }

    /** Makes an empty vector with room for so many words, and saves the time of zeroing them. */
    public static Vector withRoom(Type type, int wordCount, Workspace workspace) {
        Vector vector = new Vector(type, workspace);
        vector.words = workspace.unclearedLongs(wordCount);
        return vector;
    }

    /** Has longer arrays come from another workspace. */
    public void growIn(Workspace source) {
        workspace = source;
    }

    /** Returns {@code count} empty vectors. */
    public static Vector[] array(int count) {
        Vector[] vectors = new Vector[count];
        Arrays.setAll(vectors, i -> new Vector());
        return vectors;
    }

    /** Reads the selected rows of several columns, each into its own scratch. */
    public static Vector[] readAll(MaterializedBatch batch, List<Integer> columns, Vector[] scratch) {
        Vector[] values = new Vector[columns.size()];
        for (int i = 0; i < values.length; i++) {
            values[i] = batch.read(columns.get(i), scratch[i]);
        }
        return values;
    }

    @Override
    public Type type() {
        return type;
    }

    @Override
    public int count() {
        return count;
    }

    public long[] words() {
        return words;
    }

    /** Returns a lower bound of the words. It means nothing for floating types, or where there are high words. */
    public long min() {
        return min;
    }

    public long max() {
        return max;
    }

    /** Returns the high words of decimals or intervals, or null if every value is just its word. */
    public long @Nullable [] highs() {
        return hasHighs ? highs : null;
    }

    public long high(int row) {
        return hasHighs ? highs[row] : words[row] >> 63;
    }

    /** Whether there are high words that count when values are compared. Those of intervals do not. */
    public boolean comparesHighs() {
        return hasHighs && type.kind() != Kind.INTERVAL;
    }

    public long comparedHigh(int row) {
        return comparesHighs() ? highs[row] : words[row] >> 63;
    }

    public Interval interval(int row) {
        return Interval.ofWords(high(row), words[row]);
    }

    /** Returns which rows are NULL, or null if none is. */
    public boolean @Nullable [] nulls() {
        return hasNulls ? nulls : null;
    }

    /**
     * Returns which rows are NULL, to be read only, even if none is. A loop that asks whether there are flags is
     * compiled for the answer that it has seen, and is interpreted again for a while when it first gets the other.
     */
    public boolean[] nullFlags() {
        if (hasNulls) {
            return nulls;
        }
        return count <= CLEAR_FLAGS.length ? CLEAR_FLAGS : new boolean[count];
    }

    public @Nullable Dictionary dictionary() {
        return dictionary;
    }

    public byte[] bytes() {
        return spans.bytes;
    }

    public int[] starts() {
        return filledSpans().starts;
    }

    public int[] ends() {
        return filledSpans().ends;
    }

    /** Returns the length of the longest string. It is remembered, so the spans must all have been written. */
    public int longestSpan() {
        return filledSpans().longest(count);
    }

    /** Returns the length of all the strings together, those in the slots of NULLs included. */
    public long textBytes() {
        return filledSpans().totalLength(count);
    }

    private Spans filledSpans() {
        if (spansStale) {
            spans.spell(words, count, requireNonNull(dictionary).offsets(), workspace);
            spansStale = false;
        }
        return spans;
    }

    @Override
    public boolean isNull(int position) {
        return hasNulls && nulls[position];
    }

    @Override
    public @Nullable Object at(int position) {
        Objects.checkIndex(position, count);
        Kind kind = type.kind();
        if (isNull(position)) {
            return null;
        } else if (kind.isBytes()) {
            return ByteCells.toCell(type, bytes(), starts()[position], ends()[position]);
        } else if (kind.isFloating()) {
            return Double.longBitsToDouble(words[position]);
        } else if (kind == Kind.BOOLEAN) {
            return words[position] != 0;
        } else if (kind == Kind.INTERVAL) {
            return interval(position);
        } else if (type.isWide()) {
            return Int128.toBigInteger(high(position), words[position]);
        }
        return words[position];
    }

    @Override
    public long memorySize() {
        return HeapSizes.ofArray(8L * words.length)
                + HeapSizes.ofArray(8L * highs.length)
                + HeapSizes.ofArray(nulls.length)
                + spans.memorySize();
    }

    /** Empties the vector, keeping its arrays. */
    public void clear(Type newType) {
        type = newType;
        count = 0;
        min = Long.MAX_VALUE;
        max = Long.MIN_VALUE;
        hasHighs = false;
        hasNulls = false;
        dictionary = null;
        spansStale = false;
        spans.clear();
    }

    /** Makes this {@code rows} words of unknown range and without NULLs, and returns the array to write them to. */
    public long[] resetWords(Type newType, int rows) {
        clear(newType);
        count = rows;
        setRange(Long.MIN_VALUE, Long.MAX_VALUE);
        ensureWords(rows);
        return words;
    }

    /** Makes this {@code rows} codes without NULLs, and returns the array to write them to. */
    public long[] resetCodes(Type newType, int rows, Dictionary entries) {
        resetWords(newType, rows);
        useDictionary(entries);
        return words;
    }

    private void useDictionary(Dictionary entries) {
        setRange(0, entries.size() - 1);
        dictionary = entries;
        spans.bytes = entries.bytes();
        spansStale = true;
    }

    /** Makes this {@code rows} strings within {@code lent}; the caller then writes {@link #starts} and {@link #ends}. */
    public void resetSpans(Type newType, int rows, byte[] lent) {
        clear(newType);
        count = rows;
        spans.bytes = lent;
        spans.ensureRows(rows, workspace);
    }

    /** As {@link #resetSpans}, over the vector's own array, which it returns with room for {@code byteCount}. */
    public byte[] resetText(Type newType, int rows, long byteCount) {
        clear(newType);
        count = rows;
        spans.ensureRows(rows, workspace);
        return spans.claim(byteCount, workspace);
    }

    /** Makes this {@code rows} NULLs. */
    public void resetNulls(Type newType, int rows) {
        if (newType.kind().isBytes()) {
            resetSpans(newType, rows, Spans.NO_BYTES);
            Arrays.fill(spans.starts, 0, rows, 0);
            Arrays.fill(spans.ends, 0, rows, 0);
        } else {
            Arrays.fill(resetWords(newType, rows), 0, rows, 0);
            setRange(0, 0);
        }
        Arrays.fill(writableNulls(), 0, rows, true);
    }

    /** Drops the rows from {@code rows} on. */
    void truncate(int rows) {
        count = rows;
    }

    /** Relabels the values as another type with the same physical form. */
    public void setType(Type newType) {
        type = newType;
    }

    public void setRange(long lowest, long highest) {
        min = lowest;
        max = highest;
    }

    /** Narrows {@link #min} and {@link #max} to the words that are really there. */
    public void measureRange() {
        if (count == 0) {
            setRange(Long.MAX_VALUE, Long.MIN_VALUE);
        } else {
            MeasuredWords measured = MeasuredWords.of(words, count);
            setRange(measured.min(), measured.max());
        }
    }

    /** Returns the NULL flags for writing, all clear if there were none. */
    public boolean[] writableNulls() {
        if (nulls.length < count) {
            nulls = workspace.growUncleared(nulls, grown(nulls.length, count));
        }
        if (!hasNulls) {
            Arrays.fill(nulls, 0, count, false);
            hasNulls = true;
        }
        return nulls;
    }

    /** Narrows a list of rows in place to those that are not NULL, and returns their number. */
    public int dropNulls(int[] rows, int rowCount) {
        if (!hasNulls) {
            return rowCount;
        }
        boolean[] flags = nulls;
        int kept = 0;
        for (int i = 0; i < rowCount; i++) {
            int row = rows[i];
            rows[kept] = row;
            kept += flags[row] ? 0 : 1;
        }
        return kept;
    }

    /** Makes NULL every row that is NULL in {@code other}. */
    public void addNulls(Vector other) {
        if (other.hasNulls) {
            boolean[] flags = writableNulls();
            for (int i = 0; i < count; i++) {
                flags[i] |= other.nulls[i];
            }
        }
    }

    /** Returns the high words for writing; if there were none, they start as the sign of the present words. */
    public long[] writableHighs() {
        if (highs.length < count) {
            highs = workspace.growUncleared(highs, grown(highs.length, count));
        }
        if (!hasHighs) {
            for (int i = 0; i < count; i++) {
                highs[i] = words[i] >> 63;
            }
            hasHighs = true;
        }
        setRange(Long.MIN_VALUE, Long.MAX_VALUE);
        return highs;
    }

    /** Drops the high words if no value needs one, so that later kernels take their fast paths. */
    public void dropNeedlessHighs() {
        long needed = 0;
        for (int i = 0; hasHighs && i < count; i++) {
            needed |= highs[i] ^ (words[i] >> 63);
        }
        hasHighs = needed != 0;
    }

    /** Drops the NULL flags if none is set. */
    public void dropNeedlessNulls() {
        int first = 0;
        while (hasNulls && first < count && !nulls[first]) {
            first++;
        }
        hasNulls &= first < count;
    }

    public void appendWord(long word) {
        ensureWords(count + 1);
        words[count] = word;
        min = Math.min(min, word);
        max = Math.max(max, word);
        endRow();
        if (hasHighs) {
            writableHighs()[count - 1] = word >> 63;
        }
    }

    public void appendWide(long high, long low) {
        appendWord(low);
        if (!Int128.fitsWord(high, low)) {
            writableHighs()[count - 1] = high;
        }
    }

    /** Appends an interval, or throws {@link ArithmeticException} if it is too long. */
    public void appendInterval(long months, long days, long micros) {
        long word = Interval.length(months, days, micros);
        appendWide(Interval.high(months, days, word), word);
    }

    public void appendText(byte[] source, int start, int end) {
        ownText();
        spans.append(count, source, start, end, workspace);
        endRow();
    }

    public void appendNull() {
        if (type.kind().isBytes() && dictionary == null) {
            appendText(Spans.NO_BYTES, 0, 0);
        } else {
            appendWord(count == 0 ? 0 : words[0]);
            spansStale = dictionary != null;
        }
        writableNulls()[count - 1] = true;
    }

    /** Appends a boxed physical cell. */
    public void appendPhysical(@Nullable Object cell) {
        if (cell == null) {
            appendNull();
        } else if (type.kind().isBytes()) {
            byte[] text = ByteCells.toBytes(type, cell);
            appendText(text, 0, text.length);
        } else if (cell instanceof Double number) {
            appendWord(Double.doubleToRawLongBits(number));
        } else if (cell instanceof BigInteger number) {
            appendWide(Int128.high(number), number.longValue());
        } else if (cell instanceof Interval span) {
            appendInterval(span.months(), span.days(), span.micros());
        } else if (cell instanceof Boolean flag) {
            appendWord(flag ? 1 : 0);
        } else {
            appendWord((Long) cell);
        }
    }

    private void endRow() {
        count++;
        if (hasNulls) {
            writableNulls()[count - 1] = false;
        }
    }

    /** Copies all of {@code source} to the end. Codes stay codes for as long as the dictionary stays the same. */
    public void append(Vector source) {
        int from = count;
        int added = source.count;
        if (added == 0) {
            return;
        }
        if (from == 0 && source.dictionary != null) {
            useDictionary(source.dictionary);
        }
        if (type.kind().isBytes() && (dictionary == null || dictionary != source.dictionary)) {
            appendAllText(source);
        } else {
            appendAllWords(source);
        }
        if (source.hasNulls) {
            System.arraycopy(source.nulls, 0, writableNulls(), from, added);
        } else if (hasNulls) {
            Arrays.fill(writableNulls(), from, count, false);
        }
    }

    private void appendAllWords(Vector source) {
        int from = count;
        ensureWords((long) from + source.count);
        System.arraycopy(source.words, 0, words, from, source.count);
        count += source.count;
        setRange(Math.min(min, source.min), Math.max(max, source.max));
        spansStale = dictionary != null;
        if (hasHighs || source.hasHighs) {
            long[] target = writableHighs();
            for (int i = 0; i < source.count; i++) {
                target[from + i] = source.high(i);
            }
        }
    }

    private void appendAllText(Vector source) {
        ownText();
        spans.appendAll(count, source.filledSpans(), source.count, workspace);
        count += source.count;
    }

    /** Returns a copy of text that is not coded, in arrays of a workspace. */
    public Vector copyText(Workspace arrays) {
        Vector copy = new Vector(type, arrays);
        copy.spans.adopt(arrays.unclearedBytes(PlainText.checkSize(textBytes())));
        copy.append(this);
        return copy;
    }

    /** Copies coded or lent text into the vector's own array, so that more can follow it. */
    private void ownText() {
        if (dictionary != null || spans.isLent()) {
            filledSpans().takeOver(count, workspace);
            dictionary = null;
        }
    }

    @Override
    public Vector read(SelectionVector rows, Vector scratch) {
        if (rows.isAll(count)) {
            return this;
        }

        if (type.kind().isBytes() && dictionary == null) {
            scratch.resetSpans(type, rows.count(), spans.bytes);
            Gather.ints(spans.starts, rows, scratch.spans.starts);
            Gather.ints(spans.ends, rows, scratch.spans.ends);
        } else {
            Gather.longs(words, rows, scratch.resetWords(type, rows.count()));
            scratch.setRange(min, max);
        }
        if (dictionary != null) {
            scratch.useDictionary(dictionary);
        }
        if (hasHighs) {
            Gather.longs(highs, rows, scratch.writableHighs());
        }
        if (hasNulls) {
            Gather.flags(nulls, rows, scratch.writableNulls());
        }
        return scratch;
    }

    /** Overwrites the vector's own arrays with junk, so that a test notices anything that kept hold of them. */
    public void poison() {
        Poison.fill(words);
        Poison.fill(highs);
        spans.poison();
        Poison.fill(nulls);
        clear(type);
    }

    private void ensureWords(long needed) {
        if (words.length < needed) {
            words = workspace.growUncleared(words, grown(words.length, needed));
        }
    }

    /** Returns the length to which an array grows when it needs more. */
    static int grown(int length, long needed) {
        if (needed > MAX_ARRAY) {
            throw new TufaException(
                    SqlState.PROGRAM_LIMIT_EXCEEDED, "one batch of a column would exceed 2 GB; use shorter values");
        }
        return (int) Math.min(MAX_ARRAY, Math.max(needed, 2L * length));
    }
}

package dev.tufa.adapter.parquet.page;

import dev.tufa.adapter.file.Damage;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;

/**
 * A Snappy page, decompressed as it is read. Snappy takes most of the time of a typical scan, and this runs at over twice
 * the speed of aircompressor, which also needs the whole page in memory.
 *
 * <p>The data is a series of elements. The low two bits of each one's tag say whether literal bytes follow, or the
 * distance back to earlier output in 1, 2 or 4 bytes.
 */
final class SnappyBytes extends PageBytes {
    private static final VarHandle WORDS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
    /** The format sets no limit, but nearly every compressor looks no further back than this. */
    private static final int USUAL_HISTORY = 64 << 10;

    private static final int QUICK_LITERAL = 16;
    private static final int QUICK_INPUT = 1 + QUICK_LITERAL;
    /** How far the general loop goes before the one for words is tried again. */
    private static final int BYTES_BETWEEN_TRIES = 256;

    private static final int LONGEST_COPY = 64;
    private static final int LONGEST_LITERAL_IN_TAG = 60;
    /** The two forms of a copy from one word back, without the bits of its length. */
    private static final int NEAR_REPEAT = Long.BYTES << 8 | 1;

    private static final int FAR_REPEAT = Long.BYTES << 8 | 2;
    /** For the tag of a copy: its length in the low byte, and above that the tag's share of the distance. */
    private static final int[] COPIES = new int[256];
    /** For a distance under 8: the factor that repeats so many bytes across a word. */
    private static final long[] REPEATERS = new long[Long.BYTES];

    /**
     * Four tables, by the tag of a copy that completes a word begun by a literal: its share of the distance, a mask for
     * the rest of that, the literal's tag (-1 for any other element), and a mask for the copied bytes. They are one array
     * to save registers.
     */
    private static final long[] ENDINGS = new long[4 * 256];

    private static final int DISTANCE_MASKS = 256;
    private static final int LITERAL_TAGS = 2 * 256;
    private static final int COPIED_MASKS = 3 * 256;

    static {
        Arrays.setAll(COPIES, tag -> (tag & 3) == 1 ? (tag >>> 5) << 16 | (4 + ((tag >>> 2) & 7)) : 1 + (tag >>> 2));
        for (int tag = 0; tag < 256; tag++) {
            int kind = tag & 3;
            int literal = Long.BYTES - (COPIES[tag] & 0xFF);
            ENDINGS[tag] = (long) COPIES[tag] >>> 8;
            ENDINGS[DISTANCE_MASKS + tag] = ~(-1 << (8 * kind));
            ENDINGS[LITERAL_TAGS + tag] = kind % 3 != 0 && literal >= 1 && literal <= 4 ? (literal - 1) << 2 : -1;
            ENDINGS[COPIED_MASKS + tag] = -1L << (8 * literal);
        }
        for (int distance = 1; distance < Long.BYTES; distance++) {
            for (int at = 0; at < Long.BYTES; at += distance) {
                REPEATERS[distance] |= 1L << (8 * at);
            }
        }
    }

    private final FileRange source;
    private final boolean holdsWords;
    private boolean repeatsLittle;
    private long start;
    private int history;
    private long literalLeft;

    SnappyBytes(FileRange source, boolean holdsWords, Buffers buffers) {
        super(buffers);
        this.source = source;
        this.holdsWords = holdsWords;
    }

    /** Starts on the rest of the source's range. */
    SnappyBytes open(int pageSize) {
        long declared = 0;
        for (int shift = 0, next = 0x80; next >= 0x80 && shift < Integer.SIZE; shift += 7) {
            next = (int) readInput(1);
            declared |= (next & 0x7FL) << shift;
        }
        if (declared != pageSize) {
            throw Codec.wrongSize();
        }
        start = source.offset();
        repeatsLittle = source.remaining() > 0.4 * pageSize; // A word with a literal takes half its size or more.
        history = USUAL_HISTORY;
        literalLeft = 0;
        begin(pageSize);
        return this;
    }

    @Override
    int history() {
        return history;
    }

    @Override
    void produce(int target) {
        while (limit < target) {
            if (literalLeft > 0) {
                int length = (int) Math.min(literalLeft, target - limit);
                source.readFully(bytes, limit, length);
                limit += length;
                literalLeft -= length;
                continue;
            }
            source.fill(2 * QUICK_INPUT);
            int end = target;
            if (holdsWords) {
                decodeWords(target);
                end = Math.min(target, limit + BYTES_BETWEEN_TRIES);
            }
            decodeQuickly(source.bytes, source.limit - QUICK_INPUT, bytes, end);
            if (limit < end && !decodeOne()) {
                startAgainKeepingAll();
                return;
            }
        }
        if (limit + literalLeft > size - dropped || (limit == size - dropped && source.remaining() > 0)) {
            throw Codec.wrongSize();
        }
    }

    /** Decodes for as long as the elements are those that numbers of eight bytes mostly become. */
    private void decodeWords(int target) {
        int inputEnd = source.limit - QUICK_INPUT;
        if (!repeatsLittle) {
            decodeWordsAndRuns(source.bytes, inputEnd, bytes, target);
            return;
        }
        for (int before = -1; before < limit && limit < target; ) {
            // A word takes fewer bytes of the input than of the output, so one bound serves for both.
            decodeSingleWords(source.bytes, bytes, limit + Math.min(target - limit, inputEnd - source.position));
            before = limit;
            decodeWordsAndRuns(source.bytes, inputEnd, bytes, Math.min(target, limit + 2 * Long.BYTES));
        }
    }

    /** Decodes words that are each up to four literal bytes, and a copy of just the rest from an earlier one. */
    private void decodeSingleWords(byte[] input, byte[] output, int outputEnd) {
        int in = source.position;
        int out = limit;
        int literalTag = out < outputEnd ? input[in] & 0xFF : 0;
        for (; out < outputEnd; out += Long.BYTES) {
            // This has the literal, the copy and the next tag, which so need not wait for a load of its own.
            long head = (long) WORDS.get(input, in + 1);
            long copy = head >>> (2 * literalTag + 8);
            int tag = (int) copy & 0xFF;
            int distance = (int) (((copy >>> 8) & ENDINGS[DISTANCE_MASKS + tag]) + ENDINGS[tag]);
            if (literalTag != ENDINGS[LITERAL_TAGS + tag] || distance < Long.BYTES || distance > out) {
                break;
            }
            long earlier = (long) WORDS.get(output, out - distance);
            WORDS.set(output, out, head ^ ((head ^ earlier) & ENDINGS[COPIED_MASKS + tag]));
            in = (in + 3 + (literalTag >>> 2)) + (tag & 3);
            literalTag = (int) (copy >>> 8 >>> ((tag << 3) & 24)) & 0xFF;
        }
        source.position = in;
        limit = out;
    }

    /**
     * Decodes up to four literal bytes and a copy of any length at a time. One load and one store do for both. A copy
     * that then repeats their word is taken with them.
     */
    private void decodeWordsAndRuns(byte[] input, int inputEnd, byte[] output, int outputEnd) {
        int in = source.position;
        int out = limit;
        while (in < inputEnd && out < outputEnd) {
            long head = (long) WORDS.get(input, in);
            int tagged = (int) head;
            int literal = 0;
            int next = in + 1;
            if ((tagged & 0xF3) == 0) {
                literal = ((tagged & 0xFF) >>> 2) + 1;
                next += literal + 1;
                tagged = (int) (head >>> (2 * (tagged & 0xFF) + 16));
            }
            int kind = tagged & 3;
            int copy = COPIES[tagged & 0xFF];
            int distance = (copy >>> 8) + ((tagged >>> 8) & ~(-1 << (8 * kind)));
            if (((kind - 1) | (2 - kind) | (distance - Long.BYTES) | (out - distance)) < 0) {
                break;
            }
            long copied = -1L << (8 * literal);
            long word = ((head >>> 8) & ~copied) | ((long) WORDS.get(output, out - distance) & copied);
            WORDS.set(output, out, word);
            int length = literal + (copy & 0xFF);
            in = next + kind;
            if ((length - Long.BYTES) * (distance - Long.BYTES) == 0 && length <= LONGEST_COPY) {
                // Whether the word is then repeated, and how often, is as good as random. So no branch depends on it.
                int after = intAt(input, in);
                int near = (((after & 0xFFE3) ^ NEAR_REPEAT) - 1) >> 31;
                int far = (((after & 0xFFFF03) ^ FAR_REPEAT) - 1) >> 31;
                length += COPIES[after & 0xFF] & 0xFF & (near | far);
                in += (near & 2) | (far & 3);
                fill(output, out, word, length);
            } else {
                for (int done = Long.BYTES; done < length; done += Long.BYTES) {
                    WORDS.set(output, out + done, (long) WORDS.get(output, out + done - distance));
                }
            }
            out += length;
        }
        source.position = in;
        limit = out;
    }

    /** Repeats the word at {@code out}. Writing too much is cheaper than mispredicting where a short run ends. */
    private static void fill(byte[] output, int out, long word, int length) {
        for (int done = Long.BYTES; done < LONGEST_COPY; done += Long.BYTES) {
            WORDS.set(output, out + done, word);
        }
        for (int done = LONGEST_COPY; done < length; done += Long.BYTES) {
            WORDS.set(output, out + done, word);
        }
    }

    /** Decodes the usual elements by whole words, and stops at any other. */
    private void decodeQuickly(byte[] input, int inputEnd, byte[] output, int outputEnd) {
        int in = source.position;
        int out = limit;
        while (in < inputEnd && out < outputEnd) {
            int head = intAt(input, in);
            int tag = head & 0xFF;
            int kind = tag & 3;
            if (kind == 0) {
                int length = (tag >>> 2) + 1;
                WORDS.set(output, out, (long) WORDS.get(input, in + 1));
                if (length > Long.BYTES) {
                    if (length > QUICK_LITERAL) {
                        break;
                    }
                    WORDS.set(output, out + Long.BYTES, (long) WORDS.get(input, in + 1 + Long.BYTES));
                }
                in += length + 1;
                out += length;
            } else {
                int copy = COPIES[tag];
                int distance = (copy >>> 8) + ((head >>> 8) & ~(-1 << (8 * kind)));
                if (((distance - 1) | (out - distance) | (2 - kind)) < 0) {
                    break;
                }
                copy(output, out, distance, copy & 0xFF);
                in += kind + 1;
                out += copy & 0xFF;
            }
        }
        source.position = in;
        limit = out;
    }

    private static void copy(byte[] output, int out, int distance, int length) {
        int from = out - distance;
        long first = (long) WORDS.get(output, from);
        if (distance < Long.BYTES) {
            repeat(output, out, first, distance, length);
            return;
        }
        WORDS.set(output, out, first);
        WORDS.set(output, out + Long.BYTES, (long) WORDS.get(output, from + Long.BYTES));
        for (int done = 2 * Long.BYTES; done < length; done += Long.BYTES) {
            WORDS.set(output, out + done, (long) WORDS.get(output, from + done));
        }
    }

    private static void repeat(byte[] output, int out, long first, int distance, int length) {
        long pattern = (first & ~(-1L << (8 * distance))) * REPEATERS[distance];
        int step = distance > 4 ? distance : distance == 3 ? 6 : Long.BYTES;
        for (int done = 0; done < length; done += step) {
            WORDS.set(output, out + done, pattern);
        }
    }

    /** Decodes any element. Returns false if it copies bytes that have left the buffer. */
    private boolean decodeOne() {
        int tag = (int) readInput(1);
        int kind = tag & 3;
        if (kind == 0) {
            int length = (tag >>> 2) + 1;
            literalLeft = length > LONGEST_LITERAL_IN_TAG ? readInput(length - LONGEST_LITERAL_IN_TAG) + 1 : length;
            return true;
        }
        long distance = (COPIES[tag] >>> 8) + readInput(kind == 3 ? Integer.BYTES : kind);
        if (distance == 0 || distance > (long) dropped + limit) {
            throw Damage.of("a page cannot be decompressed: it copies from before its start");
        } else if (distance > limit) {
            return false;
        }
        copy(bytes, limit, (int) distance, COPIES[tag] & 0xFF);
        limit += COPIES[tag] & 0xFF;
        return true;
    }

    private void startAgainKeepingAll() {
        source.moveTo(start, source.offset() + source.remaining());
        history = Integer.MAX_VALUE;
        position += dropped;
        dropped = 0;
        limit = 0;
    }

    private long readInput(int length) {
        if (length > source.remaining()) {
            throw Codec.wrongSize();
        }
        long value = 0;
        for (int i = 0; i < length; i++) {
            value |= (long) source.read() << (8 * i);
        }
        return value;
    }
}

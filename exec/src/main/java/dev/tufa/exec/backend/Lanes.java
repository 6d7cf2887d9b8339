package dev.tufa.exec.backend;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.LongBuffer;

/**
 * Tests elements of one or two bytes against a range, as many at a time as fit a word. That loop is one that the JIT
 * vectorises, which a loop that lists positions is not. The results of 64 rows become a mask, and only its set bits
 * cost more.
 */
final class Lanes {
    /** The rows of one mask. */
    static final int ROWS = Long.SIZE;

    private static final int BLOCK_BYTES = 4096;
    private static final ThreadLocal<byte[]> BYTES = ThreadLocal.withInitial(() -> new byte[BLOCK_BYTES]);
    private static final ThreadLocal<long[]> WORDS = ThreadLocal.withInitial(() -> new long[BLOCK_BYTES / Long.BYTES]);

    private Lanes() {}

    /** As {@link Words#keepBetweenInRange}, for a multiple of {@link #ROWS} rows. */
    static int keepBetween(Words elements, long low, long span, int from, int rows, int[] kept) {
        int width = elements.width();
        long lane = (1L << (Byte.SIZE * width)) - 1;
        long ones = Long.divideUnsigned(-1, lane);
        // The test holds for less than half of a lane's values. More are tested by their complement.
        boolean inverse = (span & lane) > lane >>> 1;
        long firsts = ones * (lane & (inverse ? low + span + 1 : low));
        long spans = ones * (lane & (inverse ? -span - 2 : span));
        byte[] bytes = BYTES.get();
        long[] words = WORDS.get();
        LongBuffer view = ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN).asLongBuffer();
        int count = 0;
        for (int done = 0; done < rows; done += BLOCK_BYTES / width) {
            int length = Math.min(BLOCK_BYTES / width, rows - done);
            elements.copyElements(from + done, length, bytes);
            view.get(0, words, 0, length * width / Long.BYTES);
            test(words, length * width / Long.BYTES, ones << (Byte.SIZE * width - 1), firsts, spans);
            if (width == 1) {
                masksOfBytes(words, length / ROWS);
            } else {
                masksOfShorts(words, length / ROWS);
            }
            count = list(words, length / ROWS, inverse ? -1 : 0, from + done, kept, count);
        }
        return count;
    }

    /** Leaves the top bit of each lane that passes. A set top bit stops a borrow from reaching the next lane. */
    private static void test(long[] words, int count, long tops, long firsts, long spans) {
        long rest = ~tops;
        long lowFirsts = firsts & rest;
        long limits = spans | tops;
        for (int i = 0; i < count; i++) {
            long distances = (words[i] | tops) - lowFirsts;
            words[i] = (words[i] ^ firsts ^ distances) & (limits - (distances & rest)) & tops;
        }
    }

    private static void masksOfBytes(long[] words, int count) {
        for (int mask = 0; mask < count; mask++) {
            int at = 8 * mask;
            words[mask] = byteBits(words, at)
                    | byteBits(words, at + 2) << 16
                    | byteBits(words, at + 4) << 32
                    | byteBits(words, at + 6) << 48;
        }
    }

    /** A multiplication moves the top bits of eight bytes side by side. */
    private static long byteBits(long[] words, int at) {
        long gather = 0x0002_0408_1020_4081L;
        return (words[at] * gather) >>> 56 | (words[at + 1] * gather) >>> 56 << 8;
    }

    private static void masksOfShorts(long[] words, int count) {
        for (int mask = 0; mask < count; mask++) {
            int at = 16 * mask;
            words[mask] = shortBits(words, at)
                    | shortBits(words, at + 4) << 16
                    | shortBits(words, at + 8) << 32
                    | shortBits(words, at + 12) << 48;
        }
    }

    private static long shortBits(long[] words, int at) {
        long woven = words[at] >>> 15 | words[at + 1] >>> 11 | words[at + 2] >>> 7 | words[at + 3] >>> 3;
        return (woven * 0x0001_0002_0004_0008L) >>> 48;
    }

    /** Lists four positions at a time, whether or not there are so many, to spare branches that would be mispredicted. */
    private static int list(long[] masks, int maskCount, long flip, int from, int[] kept, int keptBefore) {
        int count = keptBefore;
        for (int i = 0; i < maskCount; i++) {
            long mask = masks[i] ^ flip;
            int first = from + ROWS * i;
            int at = count;
            count += Long.bitCount(mask);
            do {
                kept[at] = first + Long.numberOfTrailingZeros(mask);
                mask &= mask - 1;
                kept[at + 1] = first + Long.numberOfTrailingZeros(mask);
                mask &= mask - 1;
                kept[at + 2] = first + Long.numberOfTrailingZeros(mask);
                mask &= mask - 1;
                kept[at + 3] = first + Long.numberOfTrailingZeros(mask);
                mask &= mask - 1;
                at += 4;
            } while (mask != 0);
        }
        return count;
    }
}

package dev.tufa.exec.column;

import dev.tufa.exec.type.Doubles;
import dev.tufa.exec.type.Int128;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Hashes that depend on the value alone, not on its encoding, its backend or the JVM. All 64 bits are well mixed. */
public final class Hashes {
    private static final VarHandle LONGS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
    private static final long GOLDEN = 0x9E3779B97F4A7C15L;
    private static final long SCRAMBLE = 0xD6E8FEB86659FD93L;
    private static final long NULL_WORD = 0x5BD1E9955BD1E995L;

    private Hashes() {}

    /** Scrambles a word, one to one. */
    public static long mix(long word) {
        long mixed = (word ^ (word >>> 32)) * GOLDEN;
        mixed = (mixed ^ (mixed >>> 32)) * SCRAMBLE;
        return mixed ^ (mixed >>> 32);
    }

    public static long ofBytes(byte[] bytes, int start, int end) {
        long hash = (end - start) * SCRAMBLE;
        int at = start;
        for (; at + 8 <= end; at += 8) {
            hash = (hash ^ (long) LONGS.get(bytes, at)) * GOLDEN;
            hash ^= hash >>> 29;
        }
        return mix(hash ^ tail(bytes, at, end - at));
    }

    private static long tail(byte[] bytes, int at, int length) {
        if (at + 8 <= bytes.length) {
            return (long) LONGS.get(bytes, at) & ((1L << (length << 3)) - 1);
        }
        long word = 0;
        for (int i = 0; i < length; i++) {
            word |= (bytes[at + i] & 0xFFL) << (i << 3);
        }
        return word;
    }

    /** Writes the hash of each of {@code count} rows over all {@code keys} to {@code hashes}. */
    public static void ofRows(Vector[] keys, int count, long[] hashes) {
        Arrays.fill(hashes, 0, count, GOLDEN);
        for (Vector key : keys) {
            Dictionary dictionary = key.dictionary();
            boolean[] nulls = key.nulls();
            if (dictionary != null && !PackedOrder.hasDetails(key.type())) {
                addCodes(key.words(), dictionary.hashes(), nulls, count, hashes);
            } else if (key.type().kind().isBytes()) {
                Vector plain = PackedOrder.withoutDetails(key);
                addBytes(plain.bytes(), plain.starts(), plain.ends(), nulls, count, hashes);
            } else if (key.comparesHighs() || key.type().kind().isFloating()) {
                addNumbers(key, count, hashes);
            } else if (nulls != null) {
                addWordsOrNulls(key.words(), nulls, count, hashes);
            } else {
                addWords(key.words(), count, hashes);
            }
        }
    }

    private static long orNull(long word, boolean @Nullable [] nulls, int row) {
        // A mask, because a branch on the flag would be mispredicted.
        return nulls == null ? word : word ^ ((word ^ NULL_WORD) & -(nulls[row] ? 1 : 0));
    }

    private static void addWords(long[] words, int count, long[] hashes) {
        for (int i = 0; i < count; i++) {
            hashes[i] = mix(hashes[i] + words[i]);
        }
    }

    private static void addWordsOrNulls(long[] words, boolean[] nulls, int count, long[] hashes) {
        for (int i = 0; i < count; i++) {
            hashes[i] = mix(hashes[i] + orNull(words[i], nulls, i));
        }
    }

    private static void addCodes(long[] codes, long[] entries, boolean @Nullable [] nulls, int count, long[] hashes) {
        for (int i = 0; i < count; i++) {
            hashes[i] = mix(hashes[i] + orNull(entries[(int) codes[i]], nulls, i));
        }
    }

    private static void addBytes(
            byte[] bytes, int[] starts, int[] ends, boolean @Nullable [] nulls, int count, long[] hashes) {
        for (int i = 0; i < count; i++) {
            hashes[i] = mix(hashes[i] + orNull(ofBytes(bytes, starts[i], ends[i]), nulls, i));
        }
    }

    private static void addNumbers(Vector key, int count, long[] hashes) {
        long[] words = key.words();
        boolean[] nulls = key.nulls();
        boolean floating = key.type().kind().isFloating();
        for (int i = 0; i < count; i++) {
            long word = floating ? Doubles.canonical(words[i]) : fold(key.high(i), words[i]);
            hashes[i] = mix(hashes[i] + orNull(word, nulls, i));
        }
    }

    private static long fold(long high, long low) {
        return Int128.fitsWord(high, low) ? low : low + mix(high ^ SCRAMBLE);
    }
}

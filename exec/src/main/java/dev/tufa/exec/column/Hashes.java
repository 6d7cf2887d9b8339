package dev.tufa.exec.column;

import dev.tufa.exec.type.Doubles;
import dev.tufa.exec.type.Int128;
import dev.tufa.exec.type.Kind;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;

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
            if (key.nulls() == null && key.highs() == null && key.type().kind().isExactWord()) {
                addWords(key.words(), count, hashes);
            } else {
                addAny(key, count, hashes);
            }
        }
    }

    private static void addWords(long[] words, int count, long[] hashes) {
        for (int i = 0; i < count; i++) {
            hashes[i] = mix(hashes[i] + words[i]);
        }
    }

    private static void addAny(Vector key, int count, long[] hashes) {
        boolean[] nulls = key.nulls();
        for (int i = 0; i < count; i++) {
            hashes[i] = mix(hashes[i] + (nulls != null && nulls[i] ? NULL_WORD : word(key, i)));
        }
    }

    private static long word(Vector key, int row) {
        Kind kind = key.type().kind();
        if (kind.isBytes()) {
            Dictionary dictionary = key.dictionary();
            return dictionary != null
                    ? dictionary.hashes()[(int) key.words()[row]]
                    : ofBytes(key.bytes(), key.starts()[row], key.ends()[row]);
        }

        long word = key.words()[row];
        return kind.isFloating() ? Doubles.canonical(word) : fold(key.high(row), word);
    }

    private static long fold(long high, long low) {
        return Int128.fitsWord(high, low) ? low : low + mix(high ^ SCRAMBLE);
    }
}

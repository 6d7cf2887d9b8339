package dev.tufa.exec.aggregate;

import com.google.common.primitives.Ints;
import dev.tufa.exec.column.Dictionary;
import dev.tufa.exec.column.Hashes;
import dev.tufa.exec.column.MaterializedBatch;
import dev.tufa.exec.column.Vector;
import dev.tufa.exec.type.Kind;
import dev.tufa.exec.type.Type;
import dev.tufa.exec.value.Utf8;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Deals one worker's rows into buckets by their keys, so that equal keys share one. Of a text it reads only a few
 * words: that is several times quicker than its hash, and texts that look alike only make a bucket fuller.
 */
final class KeyBuckets {
    /** So many counts stay in a core's own cache. */
    static final int COUNT = 1 << 16;

    private final List<Integer> keys;
    private final Vector[] scratch;
    private final Excerpt[] excerpts;
    private final Vector hashes = new Vector();
    private int[] buckets = {};

    KeyBuckets(List<Integer> keys) {
        this.keys = keys;
        this.scratch = Vector.array(keys.size());
        this.excerpts = keys.stream().map(key -> new Excerpt()).toArray(Excerpt[]::new);
    }

    /** Returns a bitmap with no bucket in it. */
    static long[] none() {
        return new long[COUNT / Long.SIZE];
    }

    /** Returns each row's bucket, borrowed. */
    int[] of(MaterializedBatch batch) {
        int count = batch.rowCount();
        Vector[] values = Vector.readAll(batch, keys, scratch);
        for (int i = 0; i < values.length; i++) {
            values[i] = values[i].type().kind() == Kind.VARCHAR ? excerpts[i].of(values[i]) : values[i];
        }
        long[] words = hashes.resetWords(Type.BIGINT, count);
        Hashes.ofRows(values, count, words);
        buckets = Ints.ensureCapacity(buckets, count, 0);
        for (int row = 0; row < count; row++) {
            buckets[row] = (int) words[row] & (COUNT - 1);
        }
        return buckets;
    }

    /** Turns each text of a column into a word, which does not depend on whether it is coded. */
    private static final class Excerpt {
        private static final long SPREAD = 0x9E3779B97F4A7C15L;

        private final Vector result = new Vector();
        private @Nullable Dictionary dictionary;
        private long[] ofEntries = {};

        Vector of(Vector text) {
            long[] words = result.resetWords(Type.BIGINT, text.count());
            Dictionary entries = text.dictionary();
            if (entries == null) {
                ofSpans(text.bytes(), text.starts(), text.ends(), text.count(), words);
            } else {
                lookUp(ofEntries(entries), text.words(), text.count(), words);
            }
            result.addNulls(text);
            return result;
        }

        private long[] ofEntries(Dictionary entries) {
            if (entries != dictionary) {
                dictionary = entries;
                ofEntries = new long[entries.size()];
                int[] offsets = entries.offsets();
                for (int code = 0; code < ofEntries.length; code++) {
                    ofEntries[code] = of(entries.bytes(), offsets[code], offsets[code + 1]);
                }
            }
            return ofEntries;
        }

        private static void lookUp(long[] table, long[] codes, int count, long[] out) {
            for (int row = 0; row < count; row++) {
                out[row] = table[(int) codes[row]];
            }
        }

        private static void ofSpans(byte[] bytes, int[] starts, int[] ends, int count, long[] out) {
            for (int row = 0; row < count; row++) {
                out[row] = of(bytes, starts[row], ends[row]);
            }
        }

        /** Mixes the length with four evenly spaced words, which are all of a text of up to 32 bytes. */
        private static long of(byte[] bytes, int start, int end) {
            int length = end - start;
            int room = Math.max(0, length - Long.BYTES);
            int third = room / 3;
            int unused = 4 * (Long.BYTES - length + room);
            long mask = -1L >>> unused >>> unused;
            long word = (Utf8.paddedWord(bytes, start) & mask) * SPREAD + length;
            word = (Long.rotateLeft(word, 29) ^ (Utf8.paddedWord(bytes, start + third) & mask)) * SPREAD;
            word = (Long.rotateLeft(word, 29) ^ (Utf8.paddedWord(bytes, start + room - third) & mask)) * SPREAD;
            return Long.rotateLeft(word, 29) ^ (Utf8.paddedWord(bytes, start + room) & mask);
        }
    }
}

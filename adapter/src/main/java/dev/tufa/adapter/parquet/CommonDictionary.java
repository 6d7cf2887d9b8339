package dev.tufa.adapter.parquet;

import com.google.common.cache.CacheBuilder;
import dev.tufa.exec.column.Dictionary;
import dev.tufa.exec.column.PlainText;
import dev.tufa.exec.column.Vector;
import dev.tufa.exec.type.Type;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.ConcurrentMap;
import org.jspecify.annotations.Nullable;

/**
 * The dictionary under which a chunk's text is read. Chunks mostly list the same strings in different orders. They get one
 * dictionary, so that operators work through it once, and what they copy from several chunks stays coded.
 */
final class CommonDictionary {
    /** Operators work through a dictionary for each chunk, which for more entries costs more than it saves. */
    private static final int MOST_CODES = 1 << 15;

    /** Those that a scan still refers to, by the sum of their hashes. */
    private static final ConcurrentMap<Long, Dictionary> IN_USE =
            CacheBuilder.newBuilder().weakValues().<Long, Dictionary>build().asMap();

    final Dictionary dictionary;
    /** For each of the chunk's codes and no others, the one in this dictionary. */
    final long[] codes;

    private CommonDictionary(Dictionary dictionary, long[] codes) {
        this.dictionary = dictionary;
        this.codes = codes;
    }

    /** Returns null if the text should not stay coded. */
    static @Nullable CommonDictionary of(Vector text) {
        if (text.count() == 0 || text.count() > MOST_CODES) {
            return null;
        }
        Dictionary own = PlainText.of(text).toDictionary(text.count());
        if (mayRepeat(own)) {
            return null;
        }
        Dictionary common = IN_USE.putIfAbsent(Arrays.stream(own.hashes()).sum(), own);
        long[] codes = new long[own.size()];
        if (common == null || !translate(own, common, codes)) {
            common = own;
            Arrays.setAll(codes, code -> code);
        }
        return new CommonDictionary(common, codes);
    }

    Vector codesAsVector() {
        Vector all = new Vector();
        System.arraycopy(codes, 0, all.resetWords(Type.BIGINT, codes.length), 0, codes.length);
        return all;
    }

    /** The engine takes different codes for different strings, which the format does not promise. */
    private static boolean mayRepeat(Dictionary dictionary) {
        long[] hashes = dictionary.hashes().clone();
        Arrays.sort(hashes);
        for (int i = 1; i < hashes.length; i++) {
            if (hashes[i] == hashes[i - 1]) {
                return true;
            }
        }
        return false;
    }

    /** Finds each entry in another dictionary, and returns whether the two have the same strings. */
    private static boolean translate(Dictionary own, Dictionary other, long[] codes) {
        Map<Long, Integer> byHash = new HashMap<>();
        for (int code = 0; code < other.size(); code++) {
            byHash.put(other.hashes()[code], code);
        }
        for (int code = 0; code < own.size(); code++) {
            Integer found = byHash.get(own.hashes()[code]);
            if (found == null || !isSame(own, code, other, found)) {
                return false;
            }
            codes[code] = found;
        }
        return own.size() == other.size();
    }

    private static boolean isSame(Dictionary left, int leftCode, Dictionary right, int rightCode) {
        return Arrays.equals(
                left.bytes(),
                left.offsets()[leftCode],
                left.offsets()[leftCode + 1],
                right.bytes(),
                right.offsets()[rightCode],
                right.offsets()[rightCode + 1]);
    }
}

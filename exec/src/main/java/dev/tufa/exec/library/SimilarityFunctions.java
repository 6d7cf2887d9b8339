package dev.tufa.exec.library;

import static dev.tufa.exec.type.Type.BIGINT;
import static dev.tufa.exec.type.Type.DOUBLE;
import static dev.tufa.exec.type.Type.INTEGER;
import static dev.tufa.exec.type.Type.VARCHAR;

import dev.tufa.exec.error.SqlState;
import dev.tufa.exec.registry.Declarations;
import dev.tufa.exec.registry.FunctionSet;
import dev.tufa.exec.registry.Row;
import java.util.Arrays;
import java.util.BitSet;
import java.util.stream.IntStream;

/** Measures of how alike two strings are. Those from DuckDB compare bytes, as it does. */
public final class SimilarityFunctions implements FunctionSet {
    private static final double WINKLER_THRESHOLD = 0.7;
    private static final int WINKLER_PREFIX = 4;
    private static final double WINKLER_WEIGHT = 0.1;

    @Override
    public void declare(Declarations functions) {
        functions
                .named("levenshtein")
                .types(INTEGER, VARCHAR, VARCHAR)
                .neverFails()
                .readsStatement()
                .words(SimilarityFunctions::levenshtein);
        functions.named("hamming", "mismatches").types(BIGINT, VARCHAR, VARCHAR).words(SimilarityFunctions::hamming);
        functions
                .named("jaro_similarity")
                .types(DOUBLE, VARCHAR, VARCHAR)
                .neverFails()
                .readsStatement()
                .doubles(SimilarityFunctions::jaro);
        functions
                .named("jaro_winkler_similarity")
                .types(DOUBLE, VARCHAR, VARCHAR)
                .neverFails()
                .readsStatement()
                .doubles(SimilarityFunctions::jaroWinkler);
    }

    private static long levenshtein(Row row) {
        int[] right = row.text(1).codePoints().toArray();
        int[] costs = IntStream.rangeClosed(0, right.length).toArray();
        for (int left : row.text(0).codePoints().toArray()) {
            checkIfLong(row, right.length);
            int diagonal = costs[0]++;
            for (int i = 0; i < right.length; i++) {
                int replaced = diagonal + (left == right[i] ? 0 : 1);
                diagonal = costs[i + 1];
                costs[i + 1] = Math.min(replaced, Math.min(costs[i], diagonal) + 1);
            }
        }
        return costs[right.length];
    }

    /** These measures take time in proportion to the product of the lengths. */
    private static void checkIfLong(Row row, int length) {
        if (length > 256) {
            row.call().statement().cancellationCheck().run();
        }
    }

    private static long hamming(Row row) {
        byte[] left = bytes(row, 0);
        byte[] right = bytes(row, 1);
        if (left.length != right.length) {
            throw row.error(SqlState.INVALID_PARAMETER_VALUE, "both strings must have the same length");
        }
        return IntStream.range(0, left.length).filter(i -> left[i] != right[i]).count();
    }

    private static double jaro(Row row) {
        byte[] left = bytes(row, 0);
        byte[] right = bytes(row, 1);
        int reach = Math.max(0, Math.max(left.length, right.length) / 2 - 1);
        BitSet taken = new BitSet();
        byte[] common = new byte[right.length];
        int count = 0;
        for (int i = 0; i < right.length; i++) {
            checkIfLong(row, left.length);
            for (int at = Math.max(0, i - reach); at <= i + reach && at < left.length; at++) {
                if (left[at] == right[i] && !taken.get(at)) {
                    taken.set(at);
                    common[count++] = right[i];
                    break;
                }
            }
        }
        int misplaced = 0;
        for (int i = 0, at = taken.nextSetBit(0); i < count; i++, at = taken.nextSetBit(at + 1)) {
            misplaced += common[i] == left[at] ? 0 : 1;
        }
        double matches = count;
        int swaps = misplaced / 2;
        return count == 0 ? 0 : (matches / left.length + matches / right.length + (matches - swaps) / matches) / 3;
    }

    private static double jaroWinkler(Row row) {
        double similarity = jaro(row);
        byte[] left = bytes(row, 0);
        int mismatch = Arrays.mismatch(left, bytes(row, 1));
        int prefix = Math.min(WINKLER_PREFIX, mismatch < 0 ? left.length : mismatch);
        return similarity > WINKLER_THRESHOLD ? similarity + prefix * WINKLER_WEIGHT * (1 - similarity) : similarity;
    }

    private static byte[] bytes(Row row, int index) {
        return Arrays.copyOfRange(row.bytes(index), row.start(index), row.end(index));
    }
}

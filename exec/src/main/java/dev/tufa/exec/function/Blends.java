package dev.tufa.exec.function;

import dev.tufa.exec.column.Vector;
import dev.tufa.exec.type.Type;
import org.jspecify.annotations.Nullable;

/** CASE and COALESCE over single words that have been computed for every row, choosing between them by masks. */
final class Blends {
    private Blends() {}

    static void firstTrue(Vector[] in, int count, Type type, Vector out) {
        Casts.relabel(in[in.length - 1], type, out);
        for (int arm = in.length - 3; arm >= 0; arm -= 2) {
            Vector condition = in[arm];
            Vector result = in[arm + 1];
            if (condition.nulls() == null && result.nulls() == null && out.nulls() == null) {
                blend(condition.words(), result.words(), count, out.words());
            } else {
                blendWithNulls(condition, result, count, out);
            }
            widenRange(result, out);
        }
    }

    /** Works back from the last operand, so that the result has no NULL flags if that has none. */
    static void firstNotNull(Vector[] in, int count, Type type, Vector out) {
        Casts.relabel(in[in.length - 1], type, out);
        for (int next = in.length - 2; next >= 0; next--) {
            boolean[] missing = in[next].nulls();
            if (missing == null) {
                Casts.relabel(in[next], type, out);
            } else {
                overlay(in[next].words(), missing, count, out);
                widenRange(in[next], out);
            }
        }
    }

    private static void overlay(long[] values, boolean[] missing, int count, Vector out) {
        long[] words = out.words();
        for (int i = 0; i < count; i++) {
            words[i] ^= (words[i] ^ values[i]) & ((missing[i] ? 1 : 0) - 1);
        }
        boolean[] nulls = out.nulls();
        for (int i = 0; nulls != null && i < count; i++) {
            nulls[i] &= missing[i];
        }
    }

    private static void blend(long[] conditions, long[] results, int count, long[] out) {
        for (int i = 0; i < count; i++) {
            out[i] ^= (out[i] ^ results[i]) & -conditions[i];
        }
    }

    private static void blendWithNulls(Vector condition, Vector result, int count, Vector out) {
        long[] conditions = condition.words();
        long[] results = result.words();
        long[] words = out.words();
        boolean[] nulls = result.nulls() == null ? out.nulls() : out.writableNulls();
        boolean[] unknown = condition.nulls();
        boolean[] missing = result.nulls();
        for (int i = 0; i < count; i++) {
            long taken = conditions[i] & (flag(unknown, i) - 1);
            words[i] ^= (words[i] ^ results[i]) & -taken;
            if (nulls != null) {
                nulls[i] = ((flag(missing, i) & taken) | (flag(nulls, i) & ~taken)) != 0;
            }
        }
    }

    private static int flag(boolean @Nullable [] flags, int row) {
        return flags == null ? 0 : flags[row] ? 1 : 0;
    }

    private static void widenRange(Vector added, Vector out) {
        out.setRange(Math.min(out.min(), added.min()), Math.max(out.max(), added.max()));
    }
}

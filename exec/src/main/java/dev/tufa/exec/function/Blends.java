package dev.tufa.exec.function;

import dev.tufa.exec.column.Vector;
import dev.tufa.exec.type.Type;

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

    static void firstNotNull(Vector[] in, int count, Type type, Vector out) {
        Casts.relabel(in[0], type, out);
        boolean[] nulls = out.nulls();
        long[] words = out.words();
        for (int next = 1; nulls != null && next < in.length; next++) {
            long[] others = in[next].words();
            for (int i = 0; i < count; i++) {
                words[i] ^= (words[i] ^ others[i]) & (nulls[i] ? -1 : 0);
                nulls[i] &= in[next].isNull(i);
            }
            widenRange(in[next], out);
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
        for (int i = 0; i < count; i++) {
            long taken = condition.isNull(i) ? 0 : conditions[i];
            words[i] ^= (words[i] ^ results[i]) & -taken;
            if (nulls != null) {
                nulls[i] = taken == 0 ? nulls[i] : result.isNull(i);
            }
        }
    }

    private static void widenRange(Vector added, Vector out) {
        out.setRange(Math.min(out.min(), added.min()), Math.max(out.max(), added.max()));
    }
}

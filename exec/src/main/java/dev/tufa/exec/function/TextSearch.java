package dev.tufa.exec.function;

import dev.tufa.exec.column.Vector;
import dev.tufa.exec.type.Type;
import dev.tufa.exec.value.Utf8;
import java.util.Arrays;

/** The functions that measure or search text. No code point's bytes occur within another's, so they search bytes. */
public final class TextSearch {
    private TextSearch() {}

    /** Returns where the second span first occurs in the first, or -1. */
    public static int indexOf(byte[] text, int start, int end, byte[] sought, int soughtStart, int soughtEnd) {
        int length = soughtEnd - soughtStart;
        if (length == 0) {
            return start <= end ? start : -1;
        }
        int limit = end - length + 1;
        int at = Utf8.indexOf(text, start, limit, sought[soughtStart]);
        while (at < limit && length > 1 && !Arrays.equals(text, at, at + length, sought, soughtStart, soughtEnd)) {
            at = Utf8.indexOf(text, at + 1, limit, sought[soughtStart]);
        }
        return at < limit ? at : -1;
    }

    /** Searches part of a row of the first operand for that row of the second. */
    public static int indexOf(Vector[] in, int row, int start, int end) {
        return indexOf(in[0].bytes(), start, end, in[1].bytes(), in[1].starts()[row], in[1].ends()[row]);
    }

    static void length(Vector[] in, int count, Type type, Vector out) {
        long[] lengths = out.resetWords(type, count);
        int[] starts = in[0].starts();
        int[] ends = in[0].ends();
        for (int i = 0; i < count; i++) {
            lengths[i] = Utf8.length(in[0].bytes(), starts[i], ends[i]);
        }
        out.measureRange();
        out.addNulls(in[0]);
    }

    static void position(Vector[] in, int count, Type type, Vector out) {
        long[] positions = out.resetWords(type, count);
        int[] starts = in[0].starts();
        int[] ends = in[0].ends();
        for (int i = 0; i < count; i++) {
            int at = indexOf(in, i, starts[i], ends[i]);
            positions[i] = at < 0 ? 0 : Utf8.length(in[0].bytes(), starts[i], at) + 1;
        }
        out.measureRange();
        Kernels.addNulls(in, out);
    }

    static void startsWith(Vector[] in, int count, Vector out) {
        long[] results = Logic.resetBooleans(out, count);
        int[] starts = in[0].starts();
        int[] ends = in[0].ends();
        for (int i = 0; i < count; i++) {
            int length = Math.min(ends[i] - starts[i], in[1].ends()[i] - in[1].starts()[i]);
            results[i] = indexOf(in, i, starts[i], starts[i] + length) < 0 ? 0 : 1;
        }
        Kernels.addNulls(in, out);
    }
}

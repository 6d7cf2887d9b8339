package dev.tufa.exec.library;

import dev.tufa.exec.column.Vector;
import dev.tufa.exec.error.SqlState;
import dev.tufa.exec.error.TufaException;
import dev.tufa.exec.function.Kernel;
import dev.tufa.exec.function.Kernels;
import dev.tufa.exec.function.Needle;
import dev.tufa.exec.function.TextSearch;
import dev.tufa.exec.registry.Invocation;
import dev.tufa.exec.type.Type;
import java.nio.charset.StandardCharsets;

/** The text functions that do so little for a row that they run as loops over a batch. */
final class TextKernels {
    private TextKernels() {}

    static Kernel contains(Invocation call) {
        if (!(call.literal(1) instanceof String sought) || sought.isEmpty()) {
            return TextKernels::containsAny;
        }
        Needle needle = new Needle(sought.getBytes(StandardCharsets.UTF_8));
        return (in, count, out) -> {
            long[] results = out.resetWords(Type.BOOLEAN, count);
            byte[] text = in[0].bytes();
            int[] starts = in[0].starts();
            int[] ends = in[0].ends();
            for (int i = 0; i < count; i++) {
                results[i] = needle.find(text, starts[i], ends[i]) == Needle.NOWHERE ? 0 : 1;
            }
            finish(in, out);
        };
    }

    private static void containsAny(Vector[] in, int count, Vector out) {
        long[] results = out.resetWords(Type.BOOLEAN, count);
        for (int i = 0; i < count; i++) {
            results[i] = TextSearch.indexOf(in, i, in[0].starts()[i], in[0].ends()[i]) < 0 ? 0 : 1;
        }
        finish(in, out);
    }

    static void endsWith(Vector[] in, int count, Vector out) {
        long[] results = out.resetWords(Type.BOOLEAN, count);
        int[] starts = in[0].starts();
        int[] ends = in[0].ends();
        for (int i = 0; i < count; i++) {
            int from = Math.max(starts[i], ends[i] - length(in[1], i));
            results[i] = TextSearch.indexOf(in, i, from, ends[i]) < 0 ? 0 : 1;
        }
        finish(in, out);
    }

    static void byteCount(Vector[] in, int count, Vector out) {
        long[] results = out.resetWords(Type.INTEGER, count);
        for (int i = 0; i < count; i++) {
            results[i] = length(in[0], i);
        }
        finish(in, out);
    }

    /** Lends the bytes of each row's field. */
    static void splitPart(Vector[] in, int count, Vector out) {
        out.resetSpans(Type.VARCHAR, count, in[0].bytes());
        Kernels.addNulls(in, out);
        long[] numbers = in[2].words();
        for (int i = 0; i < count; i++) {
            if (numbers[i] == 0 && !out.isNull(i)) {
                throw new TufaException(
                        SqlState.INVALID_PARAMETER_VALUE, "split_part has no field 0; count from 1, or back from -1");
            }
            int end = in[0].ends()[i];
            long skipped = numbers[i] > 0 ? numbers[i] - 1 : fieldCount(in, i) + numbers[i];
            int start = skipped < 0 ? -1 : in[0].starts()[i];
            for (; skipped > 0 && start >= 0; skipped--) {
                start = nextField(in, i, start);
            }
            int next = start < 0 ? -1 : nextField(in, i, start);
            out.starts()[i] = start < 0 ? end : start;
            out.ends()[i] = next < 0 ? end : next - length(in[1], i);
        }
    }

    private static int fieldCount(Vector[] in, int row) {
        int count = 0;
        for (int start = in[0].starts()[row]; start >= 0; start = nextField(in, row, start)) {
            count++;
        }
        return count;
    }

    /** Returns where the field after the one at {@code start} starts, or -1. */
    private static int nextField(Vector[] in, int row, int start) {
        int length = length(in[1], row);
        int delimiter = length == 0 ? -1 : TextSearch.indexOf(in, row, start, in[0].ends()[row]);
        return delimiter < 0 ? -1 : delimiter + length;
    }

    private static int length(Vector text, int row) {
        return text.ends()[row] - text.starts()[row];
    }

    private static void finish(Vector[] in, Vector out) {
        out.measureRange();
        Kernels.addNulls(in, out);
    }
}

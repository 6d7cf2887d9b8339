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
import dev.tufa.exec.value.Utf8;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/** The text functions that do so little for a row that they run as loops over a batch. */
final class TextKernels {
    private TextKernels() {}

    static Kernel contains(Invocation call) {
        if (!(call.literal(1) instanceof String sought) || sought.isEmpty()) {
            return TextKernels::containsAny;
        }
        byte[] bytes = sought.getBytes(StandardCharsets.UTF_8);
        Needle needle = new Needle(bytes);
        return Screen.of(bytes, (in, count, out) -> {
            long[] results = out.resetWords(Type.BOOLEAN, count);
            byte[] text = in[0].bytes();
            int[] starts = in[0].starts();
            int[] ends = in[0].ends();
            for (int i = 0; i < count; i++) {
                results[i] = needle.find(text, starts[i], ends[i]) == Needle.NOWHERE ? 0 : 1;
            }
            finish(in, out);
        });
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
        if (count > 0 && in[2].min() == in[2].max() && in[2].min() > 0 && isOneByte(in[1])) {
            splitAtByte(in[0], in[1].bytes()[in[1].starts()[0]], in[2].min() - 1, out.starts(), out.ends());
            return;
        }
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

    /** Whether every row is the very same byte, as those of a constant are. */
    private static boolean isOneByte(Vector text) {
        int last = text.count() - 1;
        return length(text, 0) == 1
                && Arrays.equals(text.starts(), 0, last, text.starts(), 1, last + 1)
                && Arrays.equals(text.ends(), 0, last, text.ends(), 1, last + 1);
    }

    private static void splitAtByte(Vector text, byte delimiter, long skipped, int[] fieldStarts, int[] fieldEnds) {
        byte[] bytes = text.bytes();
        int[] starts = text.starts();
        int[] ends = text.ends();
        for (int i = 0; i < text.count(); i++) {
            int start = starts[i];
            int end = ends[i];
            for (long left = skipped; left > 0 && start < end; left--) {
                start = Math.min(end - 1, Utf8.indexOf(bytes, start, end, delimiter)) + 1;
            }
            fieldStarts[i] = start;
            fieldEnds[i] = Math.min(end, Utf8.indexOf(bytes, start, end, delimiter));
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

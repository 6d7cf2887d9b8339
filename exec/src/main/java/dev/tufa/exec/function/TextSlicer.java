package dev.tufa.exec.function;

import dev.tufa.exec.column.Vector;
import dev.tufa.exec.error.SqlState;
import dev.tufa.exec.error.TufaException;
import dev.tufa.exec.type.Type;
import dev.tufa.exec.value.Utf8;

/** The functions whose result is a part of their first operand, and so lends its bytes. */
final class TextSlicer {
    /** More code points than any text has, and small enough to add to another such count. */
    private static final long ENDLESS = 1L << 61;

    private final Type type;

    TextSlicer(Type type) {
        this.type = type;
    }

    /** Makes {@code out} the same spans of the same bytes, without NULLs. */
    static void lend(Vector text, Type type, Vector out) {
        out.resetSpans(type, text.count(), text.bytes());
        System.arraycopy(text.starts(), 0, out.starts(), 0, text.count());
        System.arraycopy(text.ends(), 0, out.ends(), 0, text.count());
    }

    private byte[] start(Vector[] in, Vector out) {
        lend(in[0], type, out);
        Kernels.addNulls(in, out);
        return out.bytes();
    }

    void substring(Vector[] in, int count, Vector out) {
        byte[] bytes = start(in, out);
        int[] starts = out.starts();
        int[] ends = out.ends();
        for (int i = 0; i < count; i++) {
            long skipped = bounded(in[1].words()[i]) - 1;
            starts[i] = Utf8.skip(bytes, starts[i], ends[i], skipped);
            if (in.length > 2) {
                long length = bounded(in[2].words()[i]);
                if (length < 0 && !out.isNull(i)) {
                    throw new TufaException(
                            SqlState.SUBSTRING_ERROR,
                            "negative substring length not allowed: " + length + "; use zero or more");
                }
                ends[i] = Utf8.skip(bytes, starts[i], ends[i], length + Math.min(0, skipped));
            }
        }
    }

    /** A negative count means all but so many, as for {@link #right}. */
    void left(Vector[] in, int count, Vector out) {
        byte[] bytes = start(in, out);
        int[] starts = out.starts();
        int[] ends = out.ends();
        for (int i = 0; i < count; i++) {
            long wanted = bounded(in[1].words()[i]);
            long kept = wanted < 0 ? Utf8.length(bytes, starts[i], ends[i]) + wanted : wanted;
            ends[i] = Utf8.skip(bytes, starts[i], ends[i], kept);
        }
    }

    void right(Vector[] in, int count, Vector out) {
        byte[] bytes = start(in, out);
        int[] starts = out.starts();
        int[] ends = out.ends();
        for (int i = 0; i < count; i++) {
            long wanted = bounded(in[1].words()[i]);
            long skipped = wanted < 0 ? -wanted : Utf8.length(bytes, starts[i], ends[i]) - wanted;
            starts[i] = Utf8.skip(bytes, starts[i], ends[i], skipped);
        }
    }

    private static long bounded(long codePoints) {
        return Math.max(-ENDLESS, Math.min(codePoints, ENDLESS));
    }

    Kernel trim(boolean leading, boolean trailing) {
        return (in, count, out) -> {
            byte[] bytes = start(in, out);
            int[] starts = out.starts();
            int[] ends = out.ends();
            for (int i = 0; i < count; i++) {
                while (leading && starts[i] < ends[i]) {
                    int next = Utf8.next(bytes, starts[i], ends[i]);
                    if (!isTrimmed(in, i, bytes, starts[i], next)) {
                        break;
                    }
                    starts[i] = next;
                }
                while (trailing && starts[i] < ends[i]) {
                    int last = Utf8.last(bytes, starts[i], ends[i]);
                    if (!isTrimmed(in, i, bytes, last, ends[i])) {
                        break;
                    }
                    ends[i] = last;
                }
            }
        };
    }

    private static boolean isTrimmed(Vector[] in, int row, byte[] bytes, int start, int end) {
        if (in.length == 1) {
            return bytes[start] == ' ';
        }
        return TextSearch.indexOf(in[1].bytes(), in[1].starts()[row], in[1].ends()[row], bytes, start, end) >= 0;
    }
}

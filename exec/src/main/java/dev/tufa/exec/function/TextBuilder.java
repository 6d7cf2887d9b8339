package dev.tufa.exec.function;

import dev.tufa.exec.column.Vector;
import dev.tufa.exec.type.Type;
import dev.tufa.exec.value.Utf8;

/** The functions that make new text. */
final class TextBuilder {
    private final Type type;
    private byte[] buffer = {};

    TextBuilder(Type type) {
        this.type = type;
    }

    static void concat(Vector[] in, int count, Type type, Vector out) {
        long total = 0;
        for (Vector operand : in) {
            total += byteCount(operand);
        }
        byte[] bytes = out.resetText(type, count, total);
        int[] starts = out.starts();
        int[] ends = out.ends();
        int at = 0;
        for (int i = 0; i < count; i++) {
            starts[i] = at;
            for (Vector operand : in) {
                at = copy(operand.bytes(), operand.starts()[i], operand.ends()[i], bytes, at);
            }
            ends[i] = at;
        }
        Kernels.addNulls(in, out);
    }

    private static long byteCount(Vector text) {
        int[] starts = text.starts();
        int[] ends = text.ends();
        long total = 0;
        for (int i = 0; i < text.count(); i++) {
            total += ends[i] - starts[i];
        }
        return total;
    }

    private static int copy(byte[] source, int start, int end, byte[] target, int at) {
        System.arraycopy(source, start, target, at, end - start);
        return at + end - start;
    }

    void replace(Vector[] in, int count, Vector out) {
        long total = byteCount(in[0]);
        for (int i = 0; i < count; i++) {
            int soughtLength = length(in[1], i);
            for (int at = find(in, i, in[0].starts()[i]); at >= 0; at = find(in, i, at + soughtLength)) {
                total += length(in[2], i) - soughtLength;
            }
        }
        byte[] bytes = out.resetText(type, count, total);
        int written = 0;
        for (int i = 0; i < count; i++) {
            out.starts()[i] = written;
            int from = in[0].starts()[i];
            for (int at = find(in, i, from); at >= 0; at = find(in, i, from)) {
                written = copy(in[0].bytes(), from, at, bytes, written);
                written = copy(in[2].bytes(), in[2].starts()[i], in[2].ends()[i], bytes, written);
                from = at + length(in[1], i);
            }
            written = copy(in[0].bytes(), from, in[0].ends()[i], bytes, written);
            out.ends()[i] = written;
        }
        Kernels.addNulls(in, out);
    }

    private static int find(Vector[] in, int row, int from) {
        return length(in[1], row) == 0 ? -1 : TextSearch.indexOf(in, row, from, in[0].ends()[row]);
    }

    private static int length(Vector text, int row) {
        return text.ends()[row] - text.starts()[row];
    }

    void upper(Vector[] in, int count, Vector out) {
        changeCase(in[0], count, true, out);
    }

    void lower(Vector[] in, int count, Vector out) {
        changeCase(in[0], count, false, out);
    }

    /** Maps each code point alone, whatever the locale. */
    private void changeCase(Vector text, int count, boolean upper, Vector out) {
        int[] starts = text.starts();
        int[] ends = text.ends();
        out.clear(type);
        for (int i = 0; i < count; i++) {
            if (changeAsciiCase(text.bytes(), starts[i], ends[i], upper ? 'a' : 'A')) {
                out.appendText(buffer, 0, ends[i] - starts[i]);
            } else {
                out.appendPhysical(changeCase(Utf8.decode(text.bytes(), starts[i], ends[i]), upper));
            }
        }
        out.addNulls(text);
    }

    private static String changeCase(String text, boolean upper) {
        StringBuilder changed = new StringBuilder(text.length());
        for (int at = 0; at < text.length(); at = text.offsetByCodePoints(at, 1)) {
            int codePoint = text.codePointAt(at);
            changed.appendCodePoint(upper ? Character.toUpperCase(codePoint) : Character.toLowerCase(codePoint));
        }
        return changed.toString();
    }

    /** Fills the buffer, flipping the case of the 26 letters from {@code first}, and returns whether all was ASCII. */
    private boolean changeAsciiCase(byte[] bytes, int start, int end, int first) {
        if (buffer.length < end - start) {
            buffer = new byte[Math.max(end - start, 2 * buffer.length)];
        }
        int seen = 0;
        for (int at = start; at < end; at++) {
            int unit = bytes[at];
            int isLetter = ((first - 1 - unit) & (unit - first - 26)) >>> 31;
            buffer[at - start] = (byte) (unit ^ (isLetter << 5));
            seen |= unit;
        }
        return seen >= 0;
    }
}

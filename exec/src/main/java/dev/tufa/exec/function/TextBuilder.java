package dev.tufa.exec.function;

import dev.tufa.exec.column.Vector;
import dev.tufa.exec.type.Type;

/** The functions that make new text. */
final class TextBuilder {
    private TextBuilder() {}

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

    static long byteCount(Vector text) {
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

    static void replace(Vector[] in, int count, Type type, Vector out) {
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
}

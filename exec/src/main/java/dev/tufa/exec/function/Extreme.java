package dev.tufa.exec.function;

import dev.tufa.exec.column.Vector;
import dev.tufa.exec.type.Kind;
import dev.tufa.exec.type.Type;
import java.util.Arrays;

/** GREATEST and LEAST, which ignore NULLs. */
final class Extreme implements Kernel {
    private final int sign;
    private final Type type;
    private final Kind kind;

    /** Makes GREATEST for a sign of 1, and LEAST for -1. */
    Extreme(int sign, Type type) {
        this.sign = sign;
        this.type = type;
        this.kind = type.kind();
    }

    @Override
    public void apply(Vector[] in, int count, Vector out) {
        if (kind.isExactWord() && Arrays.stream(in).allMatch(v -> v.nulls() == null && v.highs() == null)) {
            applyToWords(in, count, out);
            return;
        }
        out.clear(type);
        for (int row = 0; row < count; row++) {
            Vector best = best(in, row);
            if (best.isNull(row)) {
                out.appendNull();
            } else if (kind.isBytes()) {
                out.appendText(best.bytes(), best.starts()[row], best.ends()[row]);
            } else {
                out.appendWide(best.high(row), best.words()[row]);
            }
        }
    }

    private void applyToWords(Vector[] in, int count, Vector out) {
        long[] best = out.resetWords(type, count);
        System.arraycopy(in[0].words(), 0, best, 0, count);
        // Complements are in the opposite order.
        long flip = sign >> 1;
        for (int i = 1; i < in.length; i++) {
            long[] words = in[i].words();
            for (int row = 0; row < count; row++) {
                best[row] = Math.max(best[row] ^ flip, words[row] ^ flip) ^ flip;
            }
        }
        out.measureRange();
    }

    private Vector best(Vector[] in, int row) {
        Vector best = in[0];
        for (int i = 1; i < in.length; i++) {
            if (!in[i].isNull(row) && (best.isNull(row) || sign * Ordering.compare(kind, in[i], row, best, row) > 0)) {
                best = in[i];
            }
        }
        return best;
    }
}

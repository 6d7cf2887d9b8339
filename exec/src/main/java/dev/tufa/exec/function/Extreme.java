package dev.tufa.exec.function;

import dev.tufa.exec.column.Vector;
import dev.tufa.exec.type.Kind;
import dev.tufa.exec.type.Type;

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

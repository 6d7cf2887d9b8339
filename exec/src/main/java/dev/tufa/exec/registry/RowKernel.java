package dev.tufa.exec.registry;

import dev.tufa.exec.column.Vector;
import dev.tufa.exec.function.Kernel;

/** Runs a function row by row, which suits those whose work on a row outweighs a call. */
public final class RowKernel implements Kernel {
    /** A function's code. An {@link ArithmeticException} from it means that the result is out of range. */
    @FunctionalInterface
    public interface Body {
        /** Appends exactly one value or NULL to {@code out}. */
        void append(Row row, Vector out);
    }

    private final Row row;
    private final boolean skipsNulls;
    private final Body body;

    public RowKernel(Invocation call, boolean skipsNulls, Body body) {
        this.row = new Row(call);
        this.skipsNulls = skipsNulls;
        this.body = body;
    }

    @Override
    public void apply(Vector[] in, int count, Vector out) {
        out.clear(row.call().type());
        try {
            for (int i = 0; i < count; i++) {
                row.moveTo(in, i);
                if (skipsNulls && row.hasNull()) {
                    out.appendNull();
                } else {
                    body.append(row, out);
                }
                TextBuffer.checkSize(out.bytes().length / 2); // the array doubles as it grows
            }
        } catch (ArithmeticException _overflow) {
            throw row.outOfRange();
        }
    }
}

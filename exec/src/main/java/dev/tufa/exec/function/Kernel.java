package dev.tufa.exec.function;

import dev.tufa.exec.column.Vector;

/** One worker's implementation of a function, a batch at a time. */
@FunctionalInterface
public interface Kernel {
    /** Refills {@code out} with the result for {@code count} rows, at least one. It may lend the operands' bytes. */
    void apply(Vector[] in, int count, Vector out);
}

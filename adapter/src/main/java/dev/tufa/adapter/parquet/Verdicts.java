package dev.tufa.adapter.parquet;

import dev.tufa.exec.column.Vector;
import org.jspecify.annotations.Nullable;

/** Which entries of a chunk's dictionary pass a test. That is worked out once the test has met enough rows to repay it. */
final class Verdicts {
    final WordTest test;
    private final Vector entries;
    private long rowsMet;
    private byte @Nullable [] passes;
    private int passing;

    /** Takes the word that each code stands for. */
    Verdicts(WordTest test, Vector entries) {
        this.test = test;
        this.entries = entries;
    }

    /** Counts some more rows, and returns a 1 for each code that passes, or null if it is too early for that. */
    byte @Nullable [] after(int rows) {
        rowsMet += rows;
        if (passes == null && 2 * rowsMet >= entries.count()) {
            int[] codes = new int[entries.count()];
            passing = test.keep(entries, codes);
            passes = new byte[codes.length];
            for (int i = 0; i < passing; i++) {
                passes[codes[i]] = 1;
            }
        }
        return passes;
    }

    boolean nonePasses() {
        return passes != null && passing == 0;
    }
}

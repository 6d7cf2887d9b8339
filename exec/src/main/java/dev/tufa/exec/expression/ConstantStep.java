package dev.tufa.exec.expression;

import dev.tufa.exec.column.MaterializedBatch;
import dev.tufa.exec.column.Vector;
import dev.tufa.exec.type.Int128;
import dev.tufa.exec.type.Type;
import java.util.Arrays;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Repeats one value, which is not computed, and so cannot raise an error, until a row needs it. */
final class ConstantStep extends Step {
    private final Type type;
    private final Supplier<Vector> source;
    private @Nullable Vector single;
    /** How much of the scratch arrays holds the value. A reset keeps their contents, so each slot is written once. */
    private int filled;

    ConstantStep(Type type, Supplier<Vector> source) {
        this.type = type;
        this.source = source;
    }

    @Override
    Vector compute(MaterializedBatch batch) {
        int count = batch.rowCount();
        if (scratch.count() == count) {
            return scratch;
        }
        if (single == null) {
            single = source.get();
        }
        if (scratch.count() == 0) {
            filled = 0; // new, or wiped by whoever borrowed it
        }

        resize(single, Math.min(filled, count), count);
        filled = Math.max(filled, count);
        return scratch;
    }

    private void resize(Vector one, int from, int count) {
        if (type.kind().isBytes()) {
            scratch.resetSpans(type, count, one.bytes());
            Arrays.fill(scratch.starts(), from, count, one.starts()[0]);
            Arrays.fill(scratch.ends(), from, count, one.ends()[0]);
        } else {
            long word = one.words()[0];
            Arrays.fill(scratch.resetWords(type, count), from, count, word);
            scratch.setRange(word, word);
            if (!Int128.fitsWord(one.high(0), word)) {
                Arrays.fill(scratch.writableHighs(), 0, count, one.high(0));
            }
        }
        if (one.isNull(0)) {
            Arrays.fill(scratch.writableNulls(), 0, count, true);
        }
    }
}

package dev.tufa.exec.span;

import dev.tufa.exec.column.Backend;
import dev.tufa.exec.column.Column;
import dev.tufa.exec.column.SelectionVector;
import dev.tufa.exec.column.Vector;
import dev.tufa.exec.memory.Owner;
import dev.tufa.exec.type.Schema;
import java.util.List;
import java.util.function.Supplier;

/** The results of some calls, each of which comes in parts of its own sizes, cut into batches. */
public final class ResultColumns {
    /** Long results, or many rows that share one, make short batches. */
    private static final long MAX_TEXT_BYTES = 1 << 20;

    private final List<Supplier<Vector>> sources;
    private final Vector[] parts;
    private final int[] taken;
    private final Vector[] scratch;

    public ResultColumns(List<Supplier<Vector>> sources) {
        this.sources = sources;
        this.parts = Vector.array(sources.size());
        this.scratch = parts.clone();
        this.taken = new int[parts.length];
    }

    /** Returns how many of the next {@code wanted} rows, which must exist, go in one batch. */
    public int available(int wanted) {
        int count = wanted;
        for (int i = 0; i < parts.length; i++) {
            if (taken[i] == parts[i].count()) {
                parts[i] = scratch[i];
                parts[i] = sources.get(i).get();
                taken[i] = 0;
            }
            count = Math.min(count, parts[i].count() - taken[i]);
            if (parts[i].type().kind().isBytes() && parts[i].dictionary() == null) {
                count = rowsThatFit(parts[i], taken[i], count);
            }
        }
        return count;
    }

    private static int rowsThatFit(Vector texts, int from, int most) {
        int[] starts = texts.starts();
        int[] ends = texts.ends();
        int count = 0;
        for (long bytes = 0; count < most && bytes < MAX_TEXT_BYTES; count++) {
            bytes += ends[from + count] - starts[from + count];
        }
        return count;
    }

    /** Lends rows that are {@link #available}, as the last columns of a batch, until the next call. */
    public void lend(int count, Column[] out) {
        for (int i = 0, column = out.length - parts.length; i < parts.length; i++, column++) {
            out[column] = parts[i].read(SelectionVector.range(taken[i], count), scratch[i]);
            taken[i] += count;
        }
    }

    /** As {@link #lend}, but copies them through a backend. */
    public void take(int count, Schema schema, Backend backend, Owner owner, Column[] out) {
        lend(count, out);
        for (int column = out.length - parts.length; column < out.length; column++) {
            out[column] = backend.copy(schema.type(column), (Vector) out[column], owner);
        }
    }
}

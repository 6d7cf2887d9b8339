package dev.tufa.exec.join;

import com.google.common.math.LongMath;
import dev.tufa.exec.column.MaterializedBatch;
import dev.tufa.exec.column.Vector;
import dev.tufa.exec.error.TufaException;
import dev.tufa.exec.expression.Bindings;
import dev.tufa.exec.expression.Projection;
import dev.tufa.exec.type.Doubles;
import dev.tufa.exec.type.Kind;
import java.util.Arrays;
import java.util.List;

/** One worker's computation of the ranks of one side of an {@link Inequality}. */
final class Ranker {
    private final Inequality.Side side;
    private final Projection projection;
    private final Vector scratch = new Vector();

    Ranker(Inequality.Side side, Bindings bindings) {
        this.side = side;
        this.projection = new Projection(List.of(side.value()), bindings);
    }

    /** Writes the rank of each row of a batch, from {@code out[at]} on. */
    void rank(MaterializedBatch batch, long[] out, int at) {
        Vector values;
        try {
            values = projection.apply(batch).read(0, scratch);
        } catch (TufaException _raisedByTheResidualIfAPairGetsThere) {
            Arrays.fill(out, at, at + batch.rowCount(), side.open());
            return;
        }
        Kind kind = values.type().kind();
        long ofNull = side.nullPasses() ? side.open() : ~side.open();
        for (int row = 0; row < values.count(); row++) {
            out[at + row] = values.isNull(row)
                    ? ofNull
                    : LongMath.saturatedAdd(word(values, kind, row) ^ side.flip(), side.margin());
        }
    }

    /** Returns a word that never falls as the value rises. */
    private static long word(Vector values, Kind kind, int row) {
        if (kind.isBytes()) {
            return prefix(values.bytes(), values.starts()[row], values.ends()[row]);
        }
        long word = values.words()[row];
        if (kind.isFloating()) {
            return Doubles.sortable(word);
        }
        long high = values.comparedHigh(row);
        return high == word >> 63 ? word : high < 0 ? Long.MIN_VALUE : Long.MAX_VALUE;
    }

    private static long prefix(byte[] bytes, int start, int end) {
        long prefix = 0;
        for (int at = start; at < start + Long.BYTES; at++) {
            prefix = prefix << 8 | (at < end ? bytes[at] & 0xFF : 0);
        }
        return prefix ^ Long.MIN_VALUE;
    }
}

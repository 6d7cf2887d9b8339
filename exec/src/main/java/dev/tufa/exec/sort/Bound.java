package dev.tufa.exec.sort;

import dev.tufa.exec.column.Vector;
import dev.tufa.exec.plan.SortKey;
import org.jspecify.annotations.Nullable;

/** A value of a top-N's first key, such that enough rows have been seen that come no later. Thread-safe. */
final class Bound {
    private final SortKey key;
    private volatile @Nullable Vector value;

    Bound(SortKey key) {
        this.key = key;
    }

    SortKey key() {
        return key;
    }

    /** Returns a vector of the one value, which nothing will change, or null if there is no bound yet. */
    @Nullable
    Vector value() {
        return value;
    }

    /** Moves the bound to a row's value, if that is earlier. */
    synchronized void tighten(Vector keys, int row) {
        Vector present = value;
        if (present == null || RowOrder.compare(key, keys, row, present, 0) < 0) {
            value = copyOf(keys, row);
        }
    }

    /** Returns one value as a vector of its own, without a dictionary, so that reading it writes nothing. */
    static Vector copyOf(Vector source, int row) {
        Vector copy = new Vector(source.type());
        if (source.isNull(row)) {
            copy.appendNull();
        } else if (source.type().kind().isBytes()) {
            copy.appendText(source.bytes(), source.starts()[row], source.ends()[row]);
        } else {
            copy.appendWide(source.high(row), source.words()[row]);
        }
        return copy;
    }
}

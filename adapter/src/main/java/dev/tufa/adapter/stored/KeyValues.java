package dev.tufa.adapter.stored;

import dev.tufa.exec.column.Vector;
import dev.tufa.exec.function.Ordering;
import dev.tufa.exec.value.ValueFormatter;
import java.util.List;
import java.util.StringJoiner;

/** The keys of some rows, as one vector for each of the key's columns. */
final class KeyValues {
    private final Vector[] values;

    KeyValues(Vector[] values) {
        this.values = values;
    }

    Vector column(int index) {
        return values[index];
    }

    boolean hasNull(int row) {
        for (Vector column : values) {
            if (column.isNull(row)) {
                return true;
            }
        }
        return false;
    }

    /** Returns one row's key in vectors of its own. */
    KeyValues copy(int row) {
        Vector[] copies = new Vector[values.length];
        for (int i = 0; i < values.length; i++) {
            copies[i] = new Vector(values[i].type());
            copies[i].appendPhysical(values[i].at(row));
        }
        return new KeyValues(copies);
    }

    int compare(int row, KeyValues other, int otherRow) {
        int order = 0;
        for (int i = 0; order == 0 && i < values.length; i++) {
            order = Ordering.compare(values[i].type().kind(), values[i], row, other.values[i], otherRow);
        }
        return order;
    }

    /** Returns a row's key as {@code (a, b)=(1, x)}. */
    String describe(int row, List<String> names) {
        StringJoiner cells = new StringJoiner(", ", "(", ")");
        for (Vector column : values) {
            cells.add(ValueFormatter.toText(column.type(), column, row));
        }
        return "(" + String.join(", ", names) + ")=" + cells;
    }
}

package dev.tufa.adapter.stored;

import dev.tufa.exec.column.Hashes;
import dev.tufa.exec.column.Vector;
import dev.tufa.exec.type.Doubles;
import dev.tufa.exec.type.Int128;
import dev.tufa.exec.type.Kind;
import dev.tufa.exec.value.Utf8;
import dev.tufa.exec.value.ValueFormatter;
import java.util.Arrays;
import java.util.List;
import java.util.StringJoiner;

/** The key columns of some consecutive rows of a table version, copied into vectors. */
final class KeyRows {
    private final StoredTable table;
    private final List<Integer> columns;
    private final Vector[] values;
    private final Vector scratch = new Vector();

    KeyRows(StoredTable table, List<Integer> columns) {
        this.table = table;
        this.columns = columns;
        this.values = Vector.array(columns.size());
    }

    /** Reads up to {@code most} rows that start at {@code from}, and returns how many there were. */
    int load(long from, int most) {
        for (int i = 0; i < values.length; i++) {
            table.copyRows(columns.get(i), from, from + most, values[i], scratch);
        }
        return values[0].count();
    }

    void hash(long[] hashes) {
        Hashes.ofRows(values, values[0].count(), hashes);
    }

    int compare(int row, KeyRows other, int otherRow) {
        int order = 0;
        for (int i = 0; order == 0 && i < values.length; i++) {
            order = compare(values[i], row, other.values[i], otherRow);
        }
        return order;
    }

    private static int compare(Vector left, int leftRow, Vector right, int rightRow) {
        Kind kind = left.type().kind();
        if (kind == Kind.VARCHAR) {
            return Arrays.compareUnsigned(
                    left.bytes(),
                    left.starts()[leftRow],
                    left.ends()[leftRow],
                    right.bytes(),
                    right.starts()[rightRow],
                    right.ends()[rightRow]);
        }
        long leftWord = left.words()[leftRow];
        long rightWord = right.words()[rightRow];
        return kind.isFloating()
                ? Long.compare(Doubles.sortable(leftWord), Doubles.sortable(rightWord))
                : Int128.compare(left.high(leftRow), leftWord, right.high(rightRow), rightWord);
    }

    /** Returns a row's key as {@code (a, b)=(1, x)}. */
    String describe(int row) {
        StringJoiner names = new StringJoiner(", ", "(", ")");
        StringJoiner cells = new StringJoiner(", ", "(", ")");
        for (int i = 0; i < values.length; i++) {
            names.add(table.schema().name(columns.get(i)));
            cells.add(text(values[i], row));
        }
        return names + "=" + cells;
    }

    private static String text(Vector column, int row) {
        return column.type().kind() == Kind.VARCHAR
                ? Utf8.decode(column.bytes(), column.starts()[row], column.ends()[row])
                : ValueFormatter.toText(column.type(), column.high(row), column.words()[row]);
    }
}

package dev.tufa.exec.function;

import dev.tufa.exec.column.PackedOrder;
import dev.tufa.exec.column.Vector;
import dev.tufa.exec.type.Doubles;
import dev.tufa.exec.type.Int128;
import dev.tufa.exec.type.Kind;

/** The order of two values that are alike and not NULL. */
public final class Ordering {
    private Ordering() {}

    public static int compare(Kind kind, Vector left, int leftRow, Vector right, int rightRow) {
        if (kind.isBytes()) {
            // The order of UTF-8 bytes is the order of code points.
            return PackedOrder.compare(
                    left.type(),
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
                : Int128.compare(left.comparedHigh(leftRow), leftWord, right.comparedHigh(rightRow), rightWord);
    }
}

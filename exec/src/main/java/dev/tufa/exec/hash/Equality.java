package dev.tufa.exec.hash;

import dev.tufa.exec.column.Vector;
import dev.tufa.exec.type.Doubles;
import dev.tufa.exec.type.Kind;
import java.util.Arrays;

/** Compares keys of alike types, with NULL equal to NULL. */
final class Equality {
    private Equality() {}

    /** Whether words alone tell the values of these two vectors apart. */
    static boolean byWords(Vector left, Vector right) {
        boolean plain = left.nulls() == null && right.nulls() == null && left.highs() == null && right.highs() == null;
        return plain && (left.type().kind().isExactWord() || sameDictionary(left, right));
    }

    private static boolean sameDictionary(Vector left, Vector right) {
        return left.dictionary() != null && left.dictionary() == right.dictionary();
    }

    static boolean equal(Vector left, int leftRow, Vector right, int rightRow) {
        if (left.isNull(leftRow) || right.isNull(rightRow)) {
            return left.isNull(leftRow) && right.isNull(rightRow);
        }
        Kind kind = left.type().kind();
        if (kind.isBytes() && !sameDictionary(left, right)) {
            return Arrays.equals(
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
                ? Doubles.canonical(leftWord) == Doubles.canonical(rightWord)
                : leftWord == rightWord && left.high(leftRow) == right.high(rightRow);
    }
}

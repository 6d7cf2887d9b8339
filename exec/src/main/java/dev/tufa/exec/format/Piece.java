package dev.tufa.exec.format;

import com.google.common.base.Strings;
import dev.tufa.exec.registry.TextBuffer;
import dev.tufa.exec.value.Decimals;
import java.util.List;

/** One piece of a time's format. */
sealed interface Piece {
    List<String> MONTHS =
            List.of("January February March April May June July August September October November December".split(" "));
    List<String> WEEKDAYS = List.of("Monday Tuesday Wednesday Thursday Friday Saturday Sunday".split(" "));

    void print(long epochMicros, TextBuffer out);

    static List<String> abbreviated(List<String> names) {
        return names.stream().map(name -> name.substring(0, 3)).toList();
    }

    /** One character that stands for itself. */
    record Plain(int codePoint) implements Piece {
        @Override
        public void print(long epochMicros, TextBuffer out) {
            out.appendCodePoint(codePoint);
        }
    }

    /**
     * A field in digits.
     *
     * @param padded whether zeros fill it to its width
     * @param ordinals the suffixes for a number that ends in 0, 1, 2 and 3, if it has one
     */
    record Digits(TimeField field, int width, boolean padded, List<String> ordinals) implements Piece {
        Digits(TimeField field, int width) {
            this(field, width, true, List.of());
        }

        Digits unpadded() {
            return new Digits(field, width, field == TimeField.FRACTION, ordinals);
        }

        @Override
        public void print(long epochMicros, TextBuffer out) {
            long value = field.of(epochMicros, width);
            int digits = padded ? width : 1;
            while (value >= Decimals.powerOfTen(digits)) {
                digits++;
            }
            while (--digits >= 0) {
                out.appendByte((int) ('0' + value / Decimals.powerOfTen(digits) % 10));
            }
            if (!ordinals.isEmpty()) {
                out.append(ordinals.get(value % 10 > 3 || value / 10 % 10 == 1 ? 0 : (int) (value % 10)));
            }
        }
    }

    /** A field whose values, from 1, have names. Spaces follow a name that is shorter than the width. */
    record Name(TimeField field, List<String> names, int width) implements Piece {
        @Override
        public void print(long epochMicros, TextBuffer out) {
            out.append(Strings.padEnd(names.get((int) field.of(epochMicros, 0) - 1), width, ' '));
        }
    }
}

package dev.tufa.exec.format;

import dev.tufa.exec.error.SqlState;
import dev.tufa.exec.error.TufaException;
import java.util.ArrayList;
import java.util.List;

/** Reads the formats of {@code strftime}, such as {@code %Y-%m-%d}, as DuckDB does. */
final class PercentSyntax {
    private PercentSyntax() {}

    static List<Piece> read(String format) {
        List<Piece> pieces = new ArrayList<>();
        int[] text = format.codePoints().toArray();
        int at = 0;
        while (at < text.length) {
            if (text[at] != '%') {
                pieces.add(new Piece.Plain(text[at++]));
                continue;
            }
            boolean bare = at + 2 < text.length && text[at + 1] == '-';
            at += bare ? 3 : 2;
            for (Piece piece : specifier(at <= text.length ? text[at - 1] : ' ', format)) {
                pieces.add(bare && piece instanceof Piece.Digits digits ? digits.unpadded() : piece);
            }
        }
        return pieces;
    }

    private static List<Piece> specifier(int letter, String format) {
        return switch (letter) {
            case '%' -> List.of(new Piece.Plain('%'));
            case 'c' -> read("%Y-%m-%d %H:%M:%S");
            case 'x' -> read("%Y-%m-%d");
            case 'X', 'T' -> read("%H:%M:%S");
            case 'a' -> name(TimeField.ISO_WEEKDAY, Piece.abbreviated(Piece.WEEKDAYS));
            case 'A' -> name(TimeField.ISO_WEEKDAY, Piece.WEEKDAYS);
            case 'b', 'h' -> name(TimeField.MONTH, Piece.abbreviated(Piece.MONTHS));
            case 'B' -> name(TimeField.MONTH, Piece.MONTHS);
            case 'p' -> name(TimeField.HALF_OF_DAY, List.of("AM", "PM"));
            case 'Y' -> digits(TimeField.YEAR, 4);
            case 'y' -> digits(TimeField.SHORT_YEAR, 2);
            case 'G' -> digits(TimeField.ISO_YEAR, 4);
            case 'm' -> digits(TimeField.MONTH, 2);
            case 'd' -> digits(TimeField.DAY, 2);
            case 'j' -> digits(TimeField.DAY_OF_YEAR, 3);
            case 'u' -> digits(TimeField.ISO_WEEKDAY, 1);
            case 'w' -> digits(TimeField.WEEKDAY_FROM_SUNDAY_0, 1);
            case 'V' -> digits(TimeField.ISO_WEEK, 2);
            case 'U' -> digits(TimeField.SUNDAY_WEEK, 2);
            case 'W' -> digits(TimeField.MONDAY_WEEK, 2);
            case 'H' -> digits(TimeField.HOUR, 2);
            case 'I' -> digits(TimeField.CLOCK_HOUR, 2);
            case 'M' -> digits(TimeField.MINUTE, 2);
            case 'S' -> digits(TimeField.SECOND, 2);
            case 'g' -> digits(TimeField.FRACTION, 3);
            case 'f' -> digits(TimeField.FRACTION, 6);
            case 'n' -> digits(TimeField.FRACTION, 9);
            case 'z', 'Z' -> throw TufaException.unsupported("a time zone in a format");
            default ->
                throw new TufaException(
                        SqlState.INVALID_DATETIME_FORMAT,
                        "the format '%s' has %%%c, which means nothing; write %%%% for a percent sign"
                                .formatted(format, letter));
        };
    }

    private static List<Piece> name(TimeField field, List<String> names) {
        return List.of(new Piece.Name(field, names, 0));
    }

    private static List<Piece> digits(TimeField field, int width) {
        return List.of(new Piece.Digits(field, width));
    }
}

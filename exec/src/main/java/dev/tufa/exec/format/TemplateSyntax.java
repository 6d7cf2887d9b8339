package dev.tufa.exec.format;

import com.google.common.base.Ascii;
import com.google.common.collect.Lists;
import dev.tufa.exec.error.TufaException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Reads PostgreSQL's templates, such as {@code YYYY-MM-DD HH24:MI}. */
final class TemplateSyntax {
    private static final List<String> ROMAN_MONTHS = List.of("I II III IV V VI VII VIII IX X XI XII".split(" "));
    private static final List<String> ORDINALS = List.of("th", "st", "nd", "rd");
    private static final List<String> REFUSED = List.of("TZ", "tz", "OF", "of", "FX", "fx", "Y,YYY", "y,yyy");
    private static final List<String> ERAS = List.of("AD", "BC", "ad", "bc", "A.D.", "B.C.", "a.d.", "b.c.");
    private static final int LONGEST_KEYWORD = 5;
    private static final Map<String, Piece> KEYWORDS = new HashMap<>();

    static {
        digits(TimeField.YEAR, 4, "YYYY");
        digits(TimeField.ISO_YEAR, 4, "IYYY");
        for (int width = 1; width <= 3; width++) {
            digits(TimeField.SHORT_YEAR, width, "Y".repeat(width));
            digits(TimeField.SHORT_ISO_YEAR, width, "I" + "Y".repeat(width - 1));
        }
        for (int width = 1; width <= 6; width++) {
            digits(TimeField.FRACTION, width, "FF" + width);
        }
        digits(TimeField.CENTURY, 2, "CC");
        digits(TimeField.QUARTER, 1, "Q");
        digits(TimeField.MONTH, 2, "MM");
        digits(TimeField.DAY, 2, "DD");
        digits(TimeField.DAY_OF_YEAR, 3, "DDD");
        digits(TimeField.DAY_OF_ISO_YEAR, 3, "IDDD");
        digits(TimeField.JULIAN_DAY, 1, "J");
        digits(TimeField.ISO_WEEKDAY, 1, "ID");
        digits(TimeField.WEEKDAY_FROM_SUNDAY_1, 1, "D");
        digits(TimeField.ISO_WEEK, 2, "IW");
        digits(TimeField.WEEK_OF_YEAR, 2, "WW");
        digits(TimeField.WEEK_OF_MONTH, 1, "W");
        digits(TimeField.HOUR, 2, "HH24");
        digits(TimeField.CLOCK_HOUR, 2, "HH", "HH12");
        digits(TimeField.MINUTE, 2, "MI");
        digits(TimeField.SECOND, 2, "SS");
        digits(TimeField.SECOND_OF_DAY, 1, "SSSS", "SSSSS");
        digits(TimeField.FRACTION, 3, "MS");
        digits(TimeField.FRACTION, 6, "US");
        names(TimeField.MONTH, Piece.MONTHS, 9, "Month");
        names(TimeField.MONTH, Piece.abbreviated(Piece.MONTHS), 0, "Mon");
        names(TimeField.MONTH, ROMAN_MONTHS, 4, "RM");
        names(TimeField.ISO_WEEKDAY, Piece.WEEKDAYS, 9, "Day");
        names(TimeField.ISO_WEEKDAY, Piece.abbreviated(Piece.WEEKDAYS), 0, "Dy");
        names(TimeField.HALF_OF_DAY, List.of("AM", "PM"), 0, "AM", "PM");
        names(TimeField.HALF_OF_DAY, List.of("A.M.", "P.M."), 0, "A.M.", "P.M.");
    }

    private final String template;
    private final List<Piece> pieces = new ArrayList<>();
    private int at;

    private TemplateSyntax(String template) {
        this.template = template;
    }

    static List<Piece> read(String template) {
        TemplateSyntax syntax = new TemplateSyntax(template);
        while (syntax.at < template.length()) {
            syntax.readPiece();
        }
        return syntax.pieces;
    }

    private static void digits(TimeField field, int width, String... keywords) {
        for (String keyword : keywords) {
            KEYWORDS.put(keyword, new Piece.Digits(field, width));
            KEYWORDS.put(Ascii.toLowerCase(keyword), new Piece.Digits(field, width));
        }
    }

    /** A name is printed in the case of its keyword. */
    private static void names(TimeField field, List<String> names, int width, String... keywords) {
        for (UnaryOperator<String> cased :
                List.<UnaryOperator<String>>of(name -> name, Ascii::toUpperCase, Ascii::toLowerCase)) {
            for (String keyword : keywords) {
                KEYWORDS.put(
                        cased.apply(keyword),
                        new Piece.Name(field, names.stream().map(cased).toList(), width));
            }
        }
    }

    private void readPiece() {
        boolean bare = take(List.of("FM", "fm", "TM", "tm")) != null;
        String refused = take(REFUSED);
        String era = take(ERAS);
        if (refused != null) {
            throw TufaException.unsupported(refused + " in a format (put plain text in double quotes)");
        } else if (era != null) {
            // Every year is AD.
            String name =
                    era.replace('B', 'A').replace('C', 'D').replace('b', 'a').replace('c', 'd');
            pieces.add(new Piece.Name(TimeField.HALF_OF_DAY, List.of(name, name), 0));
        } else if (!readKeyword(bare) && at < template.length()) {
            readText();
        }
    }

    private boolean readKeyword(boolean bare) {
        for (int end = Math.min(template.length(), at + LONGEST_KEYWORD); end > at; end--) {
            Piece piece = KEYWORDS.get(template.substring(at, end));
            if (piece != null) {
                at = end;
                pieces.add(modified(piece, bare, take(List.of("TH", "th"))));
                return true;
            }
        }
        return false;
    }

    private static Piece modified(Piece piece, boolean bare, @Nullable String suffix) {
        if (piece instanceof Piece.Name name) {
            return bare ? new Piece.Name(name.field(), name.names(), 0) : name;
        }
        Piece.Digits digits = bare ? ((Piece.Digits) piece).unpadded() : (Piece.Digits) piece;
        if (suffix == null) {
            return digits;
        }
        List<String> ordinals = suffix.equals("th") ? ORDINALS : Lists.transform(ORDINALS, Ascii::toUpperCase);
        return new Piece.Digits(digits.field(), digits.width(), digits.padded(), ordinals);
    }

    private void readText() {
        if (take(List.of("\"")) == null) {
            at += template.startsWith("\\\"", at) ? 1 : 0;
            readCharacter();
            return;
        }
        while (at < template.length() && take(List.of("\"")) == null) {
            at += template.charAt(at) == '\\' && at + 1 < template.length() ? 1 : 0;
            readCharacter();
        }
    }

    private void readCharacter() {
        pieces.add(new Piece.Plain(template.codePointAt(at)));
        at = template.offsetByCodePoints(at, 1);
    }

    private @Nullable String take(List<String> choices) {
        for (String choice : choices) {
            if (template.startsWith(choice, at)) {
                at += choice.length();
                return choice;
            }
        }
        return null;
    }
}

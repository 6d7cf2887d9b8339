package dev.tufa.adapter.text;

import dev.tufa.exec.error.SqlState;
import dev.tufa.exec.error.TufaException;
import dev.tufa.exec.type.Kind;
import dev.tufa.exec.type.Type;
import dev.tufa.exec.value.ValueParser;
import java.math.BigDecimal;
import java.math.MathContext;
import java.nio.charset.StandardCharsets;

/** Reads numbers in a column's spelling, and refuses any that its type would change. */
final class NumberReader {
    private static final int SAFE_REAL_DIGITS = 6;

    private final Reading reading;
    private final Type type;
    private final Notation notation;
    private final ValueParser parser;
    private final NumberText number;
    private final char mark;

    NumberReader(Reading reading, Notation notation, ValueParser parser) {
        this.reading = reading;
        this.type = reading.type();
        this.notation = notation;
        this.parser = parser;
        this.number = new NumberText(notation.local());
        this.mark = decimalMark(reading);
    }

    static char decimalMark(Reading reading) {
        return reading.spelling() == Spelling.DECIMAL_COMMA ? ',' : '.';
    }

    long word(TextScan text) {
        if (!number.read(text, mark)) {
            throw notANumber(text);
        }
        boolean ambiguous = reading.spelling() == Spelling.AMBIGUOUS;
        boolean commaKnown = mark == ',' || reading.spelling() == Spelling.GROUPING_COMMA;
        if ((number.hasComma && !commaKnown) || (number.hasPoint && ambiguous)) {
            throw needsMark(text, ambiguous ? "could have a decimal mark or a thousands separator" : "has a comma");
        } else if (!reading.declared()) {
            if (!fitsFoundType()) {
                throw ValueReader.misfit(text, type);
            }
            return number.word(parser);
        }
        return type.kind().isFloating() ? declaredFloating(text) : declaredExact(text);
    }

    private boolean fitsFoundType() {
        if (number.code || type.kind().isFloating()) {
            return !number.code && number.survivesDouble();
        }
        boolean doubtful = number.doubtful && type.scale() == 0 && !notation.thousandsGiven();
        return !doubtful && !number.floating && number.scale <= type.scale();
    }

    /** A floating type is approximate by its user's choice, but a whole number that changes is an id spoilt. */
    private long declaredFloating(TextScan text) {
        long word = number.word(parser);
        int safeDigits = type.kind() == Kind.REAL ? SAFE_REAL_DIGITS : NumberText.SAFE_DOUBLE_DIGITS;
        if (!number.floating && number.scale == 0 && number.wholeDigits > safeDigits) {
            BigDecimal written = number.exact().stripTrailingZeros();
            BigDecimal stored = new BigDecimal(Double.longBitsToDouble(word));
            if (stored.round(new MathContext(written.precision())).compareTo(written) != 0) {
                throw wouldRound(text);
            }
        }
        return word;
    }

    private long declaredExact(TextScan text) {
        if (!number.hasDigits() || (!number.floating && !number.code && number.scale <= type.scale())) {
            return number.word(parser);
        }
        BigDecimal value = number.exact().stripTrailingZeros();
        if (value.scale() > type.scale()) {
            throw type.kind().isInteger() ? notANumber(text) : wouldRound(text);
        }
        byte[] plain = value.toPlainString().getBytes(StandardCharsets.UTF_8);
        return parser.word(plain, 0, plain.length);
    }

    private TufaException notANumber(TextScan text) {
        if (!number.read(text, mark) && number.read(text, mark == '.' ? ',' : '.')) {
            return needsMark(text, "is not written with a decimal " + (mark == '.' ? "point" : "comma"));
        }
        // The parser has the usual message, unless it would take the text.
        parser.word(text.bytes, text.start, text.end);
        return ValueReader.misfit(text, type);
    }

    private static TufaException needsMark(TextScan text, String problem) {
        return new TufaException(
                SqlState.INVALID_TEXT_REPRESENTATION,
                "%s %s; set the option decimal_separator to '.' or ','".formatted(text.quoted(), problem));
    }

    private TufaException wouldRound(TextScan text) {
        return new TufaException(
                SqlState.NUMERIC_OUT_OF_RANGE,
                "%s would be rounded in type %s; use a wider type, or load with INSERT ... SELECT to round"
                        .formatted(text.quoted(), type.sqlName()));
    }
}

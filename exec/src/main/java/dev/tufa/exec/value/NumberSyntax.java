package dev.tufa.exec.value;

import ch.randelshofer.fastdoubleparser.JavaDoubleParser;
import ch.randelshofer.fastdoubleparser.JavaFloatParser;
import dev.tufa.exec.type.Int128;
import dev.tufa.exec.type.Kind;

/** Reads numbers in every spelling that {@link ValueParser} accepts. */
final class NumberSyntax {
    /** An exponent beyond this overflows or underflows whatever digits come before it. */
    private static final long LARGEST_EXPONENT = 1L << 32;

    private final Cursor text;
    private long high;
    private long low;

    NumberSyntax(Cursor text) {
        this.text = text;
    }

    /** Returns the high word of the last decimal. */
    long high() {
        return high;
    }

    long integer() {
        boolean negative = text.takeSign();
        text.require(text.atDigit());
        long negated = 0; // the negative range is the larger
        while (text.atDigit()) {
            int digit = text.takeDigit();
            if (negated < (Long.MIN_VALUE + digit) / 10) {
                throw text.outOfRange();
            }
            negated = negated * 10 - digit;
        }
        text.require(text.atEnd());
        if (!negative && negated == Long.MIN_VALUE) {
            throw text.outOfRange();
        }
        return negative ? negated : -negated;
    }

    /** Returns the low word of a decimal, rounded half away from zero. */
    long decimal() {
        boolean negative = text.takeSign();
        int first = text.at;
        int wholeDigits = skipMantissa();
        int last = text.at;
        accumulate(first, last, wholeDigits + exponent() + text.type.scale());
        high = negative ? Decimals.negatedHigh(high, low) : high;
        return negative ? -low : low;
    }

    double floating() {
        boolean negative = text.takeSign();
        if (text.atLetter()) {
            return named(negative);
        }
        // Java's grammar is the wider one (1f, 0x1p3), so the text is checked here first.
        int first = text.at;
        skipMantissa();
        int last = text.at;
        exponent();
        double value = text.type.kind() == Kind.REAL
                ? JavaFloatParser.parseFloat(text.bytes, first, text.end - first)
                : JavaDoubleParser.parseDouble(text.bytes, first, text.end - first);
        if (Double.isInfinite(value) || (value == 0 && hasNonZeroDigit(first, last))) {
            throw text.outOfRange();
        }
        return negative ? -value : value;
    }

    private double named(boolean negative) {
        if (text.abbreviates("nan", 3)) {
            return Double.NaN;
        }
        text.require(text.abbreviates("inf", 3) || text.abbreviates("infinity", 8));
        return negative ? Double.NEGATIVE_INFINITY : Double.POSITIVE_INFINITY;
    }

    private boolean hasNonZeroDigit(int first, int last) {
        for (int at = first; at < last; at++) {
            if (text.bytes[at] > '0') {
                return true;
            }
        }
        return false;
    }

    /** Skips digits with an optional point, and returns how many come before the point. */
    private int skipMantissa() {
        int wholeDigits = skipDigits();
        int fractionDigits = text.take('.') ? skipDigits() : 0;
        text.require(wholeDigits + fractionDigits > 0);
        return wholeDigits;
    }

    private int skipDigits() {
        int first = text.at;
        while (text.atDigit()) {
            text.at++;
        }
        return text.at - first;
    }

    /** Reads the optional exponent, which must end the text. */
    private long exponent() {
        long exponent = 0;
        if (text.take('e') || text.take('E')) {
            boolean negative = text.takeSign();
            exponent = Math.min(text.takeNumber(), LARGEST_EXPONENT) * (negative ? -1 : 1);
        }
        text.require(text.atEnd());
        return exponent;
    }

    /** Takes the first {@code wanted} digits of a mantissa, padded with zeros or rounded by the next digit. */
    private void accumulate(int first, int last, long wanted) {
        high = 0;
        low = 0;
        long left = wanted;
        for (int at = first; at < last && left >= 0; at++) {
            int digit = text.bytes[at] - '0';
            if (digit < 0) {
                continue; // the point
            }
            if (left-- > 0) {
                shiftIn(digit);
            } else if (digit >= 5) {
                add(1);
            }
        }
        for (; left > 0 && (high | low) != 0; left--) {
            shiftIn(0);
        }
        requireDigits(text.type.precision());
    }

    private void shiftIn(int digit) {
        requireDigits(text.type.precision() - 1);
        high = Decimals.productHigh(high, low, 0, 10);
        low *= 10;
        add(digit);
    }

    private void add(int digit) {
        high += Int128.carry(low, digit, low + digit);
        low += digit;
    }

    private void requireDigits(int most) {
        if (!Decimals.fits(high, low, most)) {
            throw text.outOfRange();
        }
    }
}

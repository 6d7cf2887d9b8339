package dev.tufa.adapter.text;

import dev.tufa.exec.error.TufaException;
import dev.tufa.exec.type.Type;
import dev.tufa.exec.value.Decimals;
import dev.tufa.exec.value.Utf8;
import dev.tufa.exec.value.ValueParser;
import java.math.BigDecimal;
import java.math.MathContext;

/** Takes the text of one number apart, and rewrites it as SQL spells it. Reused from value to value. */
final class NumberText {
    /** Every number of this many digits survives a double. */
    static final int SAFE_DOUBLE_DIGITS = 15;
    /** Longer numbers are ids or exact amounts, unless they have an exponent. */
    private static final int MOST_DOUBLE_DIGITS = 17;
    /** Enough for the largest double, written out. */
    private static final int MOST_BYTES = 400;

    private final boolean local;
    private final ValueParser doubles = new ValueParser(Type.DOUBLE);
    /** The number without its sign starts at 1, after room for a minus. */
    private final byte[] plain = new byte[MOST_BYTES + 2];

    private int length;
    private int mantissaEnd;
    private boolean negative;

    /** Digits before the decimal mark, but for a lone zero. */
    int wholeDigits;

    int scale;
    /** Whether it has an exponent, or is NaN or infinite. */
    boolean floating;
    /** Whether it is like 02134 or +4930123, which a number would not give back. */
    boolean code;
    /** Whether it is like 555 123 456 or 192.168.100.200, and so a number only in the company of fractions. */
    boolean doubtful;

    boolean hasPoint;
    boolean hasComma;

    NumberText(boolean local) {
        this.local = local;
        plain[0] = '-';
    }

    /** Returns whether the text is a number with this decimal mark, a point or a comma. */
    boolean read(TextScan text, char mark) {
        text.at = text.start;
        length = 1;
        mantissaEnd = 1;
        wholeDigits = 0;
        scale = 0;
        floating = false;
        code = false;
        doubtful = false;
        hasPoint = false;
        hasComma = false;
        if (text.end - text.start > MOST_BYTES) {
            return false;
        }
        boolean bracketed = local && text.take('(');
        boolean plus = !bracketed && text.take('+');
        negative = !bracketed && !plus && (text.take('-') || (local && text.take(TextScan.Signs.MINUS)));
        if (text.atLetter()) {
            return !bracketed && readName(text);
        } else if (!readWhole(text, mark) || !readFraction(text, mark) || !readExponent(text)) {
            return false;
        }
        code |= plus && scale == 0;
        // Accountants' negatives. Without a fraction they are more likely a footnote or a range.
        boolean mayBeAmount = local && scale > 0 && !floating && !plus && !negative;
        if (mayBeAmount && text.take(bracketed ? ')' : '-')) {
            negative = true;
        }
        return text.atEnd() && (negative || !bracketed);
    }

    private boolean readName(TextScan text) {
        floating = true;
        boolean named = (!negative && text.takeWord("nan")) || text.takeWord("inf") || text.takeWord("infinity");
        if (!named || !text.atEnd()) {
            return false;
        }
        boolean infinite = (text.bytes[text.end - 1] | 0x20) != 'n';
        for (char letter : (infinite ? "inf" : "nan").toCharArray()) {
            plain[length++] = (byte) letter;
        }
        return true;
    }

    private boolean readWhole(TextScan text, char mark) {
        int first = copyDigits(text);
        boolean zero = first > 0 && plain[1] == '0';
        if (local && first >= 1 && first <= 3 && !zero && !text.atEnd() && !readGroups(text, mark)) {
            return false;
        }
        code = zero && first > 1;
        wholeDigits = zero && first == 1 ? 0 : length - 1;
        return true;
    }

    private boolean readGroups(TextScan text, char mark) {
        int separator = text.peek();
        int groups = 0;
        while (text.peek() == separator && takeGroupSeparator(text, mark)) {
            if (copyDigits(text) != 3) {
                return false;
            }
            groups++;
        }
        if (groups > 0) {
            hasPoint = separator == '.';
            hasComma = separator == ',';
            doubtful = separator == ' ' || (hasPoint && groups == 3 && isAddress());
        }
        return true;
    }

    private static boolean takeGroupSeparator(TextScan text, char mark) {
        return text.take(mark == '.' ? ',' : '.')
                || text.take(' ')
                || text.take('\'')
                || text.take(TextScan.Signs.APOSTROPHE)
                || text.takeFixedSpace();
    }

    private boolean isAddress() {
        for (int end = length; end > 1; end -= 3) {
            if (Integer.parseInt(Utf8.decode(plain, Math.max(1, end - 3), end)) > 255) {
                return false;
            }
        }
        return true;
    }

    private boolean readFraction(TextScan text, char mark) {
        int digits = length - 1;
        if (text.take(mark)) {
            hasPoint |= mark == '.';
            hasComma |= mark == ',';
            plain[length++] = '.';
            scale = copyDigits(text);
            code |= scale == 0; // an ordinal
        }
        mantissaEnd = length;
        return digits + scale > 0;
    }

    private boolean readExponent(TextScan text) {
        floating = text.take('e') || text.take('E');
        if (!floating) {
            return true;
        }
        plain[length++] = 'e';
        if (!text.take('+') && text.take('-')) {
            plain[length++] = '-';
        }
        int digits = copyDigits(text);
        return digits >= 1 && digits <= 3;
    }

    private int copyDigits(TextScan text) {
        int from = length;
        while (text.atDigit()) {
            plain[length++] = text.bytes[text.at++];
        }
        return length - from;
    }

    boolean hasDigits() {
        return mantissaEnd > 1;
    }

    /** Returns the word that a parser makes of the number. */
    long word(ValueParser parser) {
        return parser.word(plain, negative ? 0 : 1, length);
    }

    /** Returns the number, which must have digits. */
    BigDecimal exact() {
        return new BigDecimal(Utf8.decode(plain, negative ? 0 : 1, length));
    }

    boolean isBigint() {
        return !floating
                && scale == 0
                && (wholeDigits <= Type.WORD_PRECISION || exact().toBigInteger().bitLength() < Long.SIZE);
    }

    /** Whether the nearest double, rounded to as many digits as the number has, gives those digits. */
    boolean survivesDouble() {
        if (!hasDigits() || (!floating && wholeDigits + scale <= SAFE_DOUBLE_DIGITS)) {
            return true;
        }
        long digits = 0;
        int count = 0;
        for (int at = 1; at < mantissaEnd; at++) {
            if (plain[at] != '.' && (count > 0 || plain[at] != '0')) {
                digits = digits * 10 + (plain[at] - '0');
                count++;
            }
        }
        return (floating || count <= MOST_DOUBLE_DIGITS) && survivesDouble(digits, count);
    }

    private boolean survivesDouble(long digits, int count) {
        double value;
        try {
            value = Math.abs(Double.longBitsToDouble(word(doubles)));
        } catch (TufaException outOfRange) {
            return false;
        }
        if (count == 0 || (count <= SAFE_DOUBLE_DIGITS && value >= Double.MIN_NORMAL)) {
            return true;
        } else if (!floating && scale <= Type.WORD_PRECISION) {
            return roundsTo(value, (double) Decimals.powerOfTen(scale), digits);
        }
        return new BigDecimal(value).round(new MathContext(count)).compareTo(exact().abs()) == 0;
    }

    /** Whether the exact product rounds to {@code digits}; the fused multiply-add recovers what a double drops. */
    private static boolean roundsTo(double value, double powerOfTen, long digits) {
        double product = value * powerOfTen;
        long whole = (long) product;
        double rest = (product - (double) whole) + Math.fma(value, powerOfTen, -product);
        return Math.abs((double) (whole - digits) + rest) <= 0.5;
    }
}

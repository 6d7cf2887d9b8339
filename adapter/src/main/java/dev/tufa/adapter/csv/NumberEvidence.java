package dev.tufa.adapter.csv;

import com.google.common.primitives.Longs;
import dev.tufa.exec.error.TufaException;
import dev.tufa.exec.type.Type;
import dev.tufa.exec.value.Decimals;
import dev.tufa.exec.value.Utf8;
import dev.tufa.exec.value.ValueParser;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.regex.Pattern;

/** What a column's values, if all are numbers, need of a type in order to stay exactly as they are. */
final class NumberEvidence {
    /** More places than this mark a measurement rather than an amount, and would overflow a decimal's products. */
    private static final int AMOUNT_SCALE = 6;
    /** Every number of this many digits survives a double. Some with two more do. */
    private static final int SAFE_DOUBLE_DIGITS = 15;

    private static final int MOST_DOUBLE_DIGITS = 17;
    private static final Pattern NOT_PLAIN = Pattern.compile(
            "-?(?:0|[1-9]\\d*)(?:\\.\\d+)?e[-+]?\\d{1,3}|nan|-?inf(?:inity)?", Pattern.CASE_INSENSITIVE);

    private final ValueParser doubles = new ValueParser(Type.DOUBLE);
    private int wholeDigits;
    private int scale;
    private boolean sawDigit;
    private boolean plain = true;
    private boolean fitsBigint = true;
    private boolean fitsDouble = true;

    /** Takes in a value, or returns false if it is not a number. 02134 and +49 are not: a number would lose a sign. */
    boolean add(byte[] bytes, int start, int end) {
        int first = start < end && bytes[start] == '-' ? start + 1 : start;
        int point = skipDigits(bytes, first, end);
        int last = point + 1 < end && bytes[point] == '.' ? skipDigits(bytes, point + 1, end) : point;
        if (last < end) {
            return addNotPlain(bytes, start, end, first, last);
        }
        if (last == first || (point - first > 1 && bytes[first] == '0')) {
            return false;
        }
        sawDigit = true;
        wholeDigits = Math.max(wholeDigits, bytes[first] == '0' ? 0 : point - first);
        scale = Math.max(scale, last - point - 1);
        if (last - first > SAFE_DOUBLE_DIGITS) {
            fitsBigint = fitsBigint && last == point && isBigint(bytes, start, end);
            fitsDouble = fitsDouble && survivesDouble(bytes, start, end, first, last);
        }
        return true;
    }

    private boolean addNotPlain(byte[] bytes, int start, int end, int first, int last) {
        if (!NOT_PLAIN.matcher(Utf8.decode(bytes, start, end)).matches()) {
            return false;
        }
        plain = false;
        if (last > first) {
            sawDigit = true;
            fitsDouble = fitsDouble && survivesDouble(bytes, start, end, first, last);
        }
        return true;
    }

    private static int skipDigits(byte[] bytes, int from, int end) {
        int at = from;
        while (at < end && bytes[at] >= '0' && bytes[at] <= '9') {
            at++;
        }
        return at;
    }

    private static boolean isBigint(byte[] bytes, int start, int end) {
        return end - start <= Type.WORD_PRECISION || Longs.tryParse(Utf8.decode(bytes, start, end)) != null;
    }

    /** Whether the nearest double, rounded to the digits from {@code first} to {@code last}, gives those digits. */
    private boolean survivesDouble(byte[] bytes, int start, int end, int first, int last) {
        long digits = 0;
        int count = 0;
        int places = 0;
        for (int at = first; at < last; at++) {
            if (bytes[at] == '.') {
                places = last - at - 1;
            } else if (count > 0 || bytes[at] != '0') {
                digits = digits * 10 + (bytes[at] - '0');
                count++;
            }
        }
        if (count > MOST_DOUBLE_DIGITS) {
            return false;
        }
        double value;
        try {
            value = Math.abs(Double.longBitsToDouble(doubles.word(bytes, start, end)));
        } catch (TufaException outOfRange) {
            return false;
        }
        if (count == 0 || (count <= SAFE_DOUBLE_DIGITS && value >= Double.MIN_NORMAL)) {
            return true;
        } else if (last == end && places <= Type.WORD_PRECISION) {
            return roundsTo(value, (double) Decimals.powerOfTen(places), digits);
        }
        BigDecimal written = new BigDecimal(Utf8.decode(bytes, first, end));
        return new BigDecimal(value).round(new MathContext(count)).compareTo(written) == 0;
    }

    /** Whether the exact product rounds to {@code digits}; the fused multiply-add recovers what a double drops. */
    private static boolean roundsTo(double value, double powerOfTen, long digits) {
        double product = value * powerOfTen;
        long whole = (long) product;
        double rest = (product - (double) whole) + Math.fma(value, powerOfTen, -product);
        return Math.abs((double) (whole - digits) + rest) <= 0.5;
    }

    void addAll(NumberEvidence other) {
        wholeDigits = Math.max(wholeDigits, other.wholeDigits);
        scale = Math.max(scale, other.scale);
        sawDigit |= other.sawDigit;
        plain &= other.plain;
        fitsBigint &= other.fitsBigint;
        fitsDouble &= other.fitsDouble;
    }

    Type type() {
        int digits = wholeDigits + scale;
        boolean fitsDecimal = plain && digits <= Type.MAX_PRECISION;
        if (!sawDigit) {
            return Type.VARCHAR;
        } else if (plain && scale == 0 && fitsBigint) {
            return Type.BIGINT;
        } else if (fitsDouble && !(fitsDecimal && scale <= AMOUNT_SCALE)) {
            return Type.DOUBLE;
        } else if (fitsDecimal) {
            return Type.decimal(digits <= Type.WORD_PRECISION ? Type.WORD_PRECISION : Type.MAX_PRECISION, scale);
        }
        return Type.VARCHAR;
    }
}

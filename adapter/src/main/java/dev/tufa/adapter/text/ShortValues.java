package dev.tufa.adapter.text;

import dev.tufa.exec.type.Type;
import dev.tufa.exec.value.Dates;
import dev.tufa.exec.value.Decimals;
import dev.tufa.exec.value.Utf8;

/** Reads the commonest spellings of numbers and dates, eight bytes at a time, and declines all others. */
final class ShortValues {
    /** No short value has this word. */
    static final long DECLINED = Long.MIN_VALUE;

    private static final long ONES = 0x0101010101010101L;
    private static final long TOPS = ONES << 7;
    private static final long ZEROS = ONES * '0';
    private static final long DATE_DASHES = (long) '-' << 32 | (long) '-' << 56;
    private static final long DATE_DASH_BYTES = 0xFFL << 32 | 0xFFL << 56;
    private static final int DATE_LENGTH = "2024-01-31".length();
    private static final int TIMESTAMP_LENGTH = "2024-01-31 10:30:00".length();
    private static final int FRACTION_DIGITS = 6;

    private final byte mark;
    /** Digits of the last number before its decimal mark, and after it. */
    int wholeDigits;

    int places;

    ShortValues(char decimalMark) {
        this.mark = (byte) decimalMark;
    }

    /** Reads {@code [-]digits[.digits]} with at most {@code scale} places, as an unscaled value. */
    long decimal(byte[] bytes, int start, int end, int scale) {
        boolean negative = start < end && bytes[start] == '-';
        long digits = magnitude(bytes, negative ? start + 1 : start, end);
        if (digits < 0 || places > scale || wholeDigits + scale > Type.WORD_PRECISION) {
            return DECLINED;
        }
        return (negative ? -digits : digits) * Decimals.powerOfTen(scale - places);
    }

    /** Reads the same as the bits of a double. Both operands of the division are exact, so it rounds correctly. */
    long floating(byte[] bytes, int start, int end) {
        boolean negative = start < end && bytes[start] == '-';
        long digits = magnitude(bytes, negative ? start + 1 : start, end);
        if (digits < 0 || wholeDigits + places > NumberText.SAFE_DOUBLE_DIGITS) {
            return DECLINED;
        }
        double value = (double) digits / (double) Decimals.powerOfTen(places);
        return Double.doubleToRawLongBits(negative ? -value : value);
    }

    /** Returns the digits of a number without a sign, leaving out the decimal mark, or -1. */
    long magnitude(byte[] bytes, int start, int end) {
        int length = end - start;
        if (length < 1 || length > Long.BYTES || start + Long.BYTES > bytes.length) {
            return longMagnitude(bytes, start, end);
        }
        long word = Utf8.word(bytes, start);
        long differences = word ^ (mark * ONES);
        int point = Math.min(length, Long.numberOfTrailingZeros((differences - ONES) & ~differences & TOPS) >>> 3);
        wholeDigits = point;
        if ((byte) word == '0' && point > 1) {
            return -1;
        } else if (point == length) {
            places = 0;
            return digits(word, length);
        }
        places = length - point - 1;
        long before = (1L << (Byte.SIZE * point)) - 1;
        return point == 0 || places == 0 ? -1 : digits((word & before) | ((word >>> Byte.SIZE) & ~before), length - 1);
    }

    private long longMagnitude(byte[] bytes, int start, int end) {
        if (end - start > Type.WORD_PRECISION) {
            return -1;
        }
        int point = end;
        long number = 0;
        for (int at = start; at < end; at++) {
            int digit = bytes[at] - '0';
            if (digit >= 0 && digit <= 9) {
                number = number * 10 + digit;
            } else if (bytes[at] == mark && point == end && at + 1 < end) {
                point = at;
            } else {
                return -1;
            }
        }
        wholeDigits = point - start;
        places = Math.max(0, end - point - 1);
        return point == start || (bytes[start] == '0' && wholeDigits > 1) ? -1 : number;
    }

    /** Returns the value of a word's first bytes, or -1 if they are not all digits. */
    private static long digits(long word, int length) {
        long pairs = pairs((word ^ ZEROS) << (Long.SIZE - Byte.SIZE * length));
        long fours = (pairs * 100 + (pairs >>> 16)) & 0x0000FFFF0000FFFFL;
        return pairs < 0 ? -1 : (fours * 10_000 + (fours >>> 32)) & 0xFFFFFFFFL;
    }

    /** Turns eight bytes of 0 to 9 into four numbers of two digits, 16 bits each. Returns -1 for other bytes. */
    private static long pairs(long units) {
        boolean valid = (((units + ONES * (0x7F - 9)) | units) & TOPS) == 0;
        return valid ? (units * 10 + (units >>> 8)) & 0x00FF00FF00FF00FFL : -1;
    }

    /** Reads {@code YYYY-MM-DD}. */
    static long date(byte[] bytes, int start, int end) {
        if (end - start != DATE_LENGTH) {
            return DECLINED;
        }
        long word = Utf8.word(bytes, start);
        long dayDigits = Utf8.word(bytes, start + 2) & 0xFFFFL << 48;
        long pairs = pairs(((word & 0xFFFFFFFFL) | ((word >>> 8) & 0xFFFFL << 32) | dayDigits) ^ ZEROS);
        int year = (short) pairs * 100 + (short) (pairs >> 16);
        int month = (short) (pairs >> 32);
        int day = (short) (pairs >> 48);
        boolean valid = (word & DATE_DASH_BYTES) == DATE_DASHES
                && year >= 1
                && month >= 1
                && month <= 12
                && day >= 1
                && (day <= 28 || day <= Dates.lengthOfMonth(year, month));
        return valid ? Dates.day(year, month, day) : DECLINED;
    }

    /** Reads {@code YYYY-MM-DD HH:MM:SS[.ffffff]}, also with a T. */
    static long timestamp(byte[] bytes, int start, int end) {
        int places = end - start - TIMESTAMP_LENGTH - 1;
        if (places < -1 || places == 0 || places > FRACTION_DIGITS) {
            return DECLINED;
        }
        long day = date(bytes, start, start + DATE_LENGTH);
        long word = Utf8.word(bytes, start + DATE_LENGTH + 1);
        long joined = (word & 0xFFFFL) | ((word >>> 8) & 0xFFFFL << 16) | ((word >>> 16) & 0xFFFFL << 32);
        long pairs = pairs(joined ^ (ZEROS >>> 16));
        int hours = (short) pairs;
        int minutes = (short) (pairs >> 16);
        int seconds = (short) (pairs >> 32);
        long fraction = places < 0 ? 0 : fraction(bytes, end, places);
        byte between = bytes[start + DATE_LENGTH];
        boolean shaped = (between == ' ' || between == 'T') && (byte) (word >> 16) == ':' && (byte) (word >> 40) == ':';
        if (!shaped || day == DECLINED || (pairs | fraction) < 0 || hours > 23 || minutes > 59 || seconds > 59) {
            return DECLINED;
        }
        return day * Dates.MICROS_PER_DAY
                + ((hours * 60L + minutes) * 60 + seconds) * Dates.MICROS_PER_SECOND
                + fraction;
    }

    private static long fraction(byte[] bytes, int end, int places) {
        long last = Utf8.word(bytes, end - Long.BYTES) >>> (Long.SIZE - Byte.SIZE * places);
        return bytes[end - places - 1] == '.'
                ? digits(last, places) * Decimals.powerOfTen(FRACTION_DIGITS - places)
                : -1;
    }
}

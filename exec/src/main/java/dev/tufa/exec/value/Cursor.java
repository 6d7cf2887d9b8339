package dev.tufa.exec.value;

import dev.tufa.exec.error.SqlState;
import dev.tufa.exec.error.TufaException;
import dev.tufa.exec.type.Kind;
import dev.tufa.exec.type.Type;

/** A reusable position in the text of one value, without the white space around it. */
final class Cursor {
    final Type type;
    byte[] bytes = {};
    int start;
    int at;
    int end;

    Cursor(Type type) {
        this.type = type;
    }

    void open(byte[] text, int from, int to) {
        bytes = text;
        at = from;
        end = to;
        skipSpaces();
        while (end > at && isSpace(text[end - 1])) {
            end--;
        }
        start = at;
    }

    boolean atEnd() {
        return at == end;
    }

    boolean atDigit() {
        return at < end && bytes[at] >= '0' && bytes[at] <= '9';
    }

    boolean atLetter() {
        return at < end && (bytes[at] | 0x20) >= 'a' && (bytes[at] | 0x20) <= 'z';
    }

    int takeDigit() {
        return bytes[at++] - '0';
    }

    boolean take(char expected) {
        if (at < end && bytes[at] == expected) {
            at++;
            return true;
        }
        return false;
    }

    /** Takes a sign if there is one, and returns whether it was a minus. */
    boolean takeSign() {
        return !take('+') && take('-');
    }

    /** Takes a whole lower-case word, written in any case. */
    boolean takeWord(String word) {
        int from = at;
        if (matchedLength(word) == word.length()) {
            at += word.length();
            if (!atLetter()) {
                return true;
            }
        }
        at = from;
        return false;
    }

    /** Whether all that is left is a start of a lower-case word, at least {@code shortest} letters long. */
    boolean abbreviates(String word, int shortest) {
        return end - at >= shortest && matchedLength(word) == end - at;
    }

    private int matchedLength(String word) {
        int length = 0;
        while (length < word.length() && at + length < end && (bytes[at + length] | 0x20) == word.charAt(length)) {
            length++;
        }
        return length;
    }

    /** Takes one or more digits. A number too large for a word comes back as the largest one. */
    long takeNumber() {
        require(atDigit());
        long number = 0;
        while (atDigit()) {
            int digit = takeDigit();
            number = number > (Long.MAX_VALUE - digit) / 10 ? Long.MAX_VALUE : number * 10 + digit;
        }
        return number;
    }

    /** Takes a point and the digits after it, if there is one, and returns that fraction. */
    double takeFraction() {
        double digits = 0;
        double divisor = 1;
        if (take('.')) {
            for (; atDigit(); at++) {
                if (divisor < 1e15) {
                    digits = digits * 10 + (bytes[at] - '0');
                    divisor *= 10;
                }
            }
        }
        return digits / divisor;
    }

    void skipSpaces() {
        while (at < end && isSpace(bytes[at])) {
            at++;
        }
    }

    void require(boolean wellFormed) {
        if (!wellFormed) {
            throw malformed();
        }
    }

    TufaException malformed() {
        String example = switch (type.kind()) {
            case BOOLEAN -> "true or false";
            case REAL, DOUBLE, DECIMAL -> "a number such as -12.5";
            case DATE -> "YYYY-MM-DD";
            case TIMESTAMP -> "YYYY-MM-DD HH:MM:SS";
            case TIMESTAMP_TZ -> "YYYY-MM-DD HH:MM:SS+HH:MM";
            case TIME -> "HH:MM:SS";
            case INTERVAL -> "a span such as 1 year 2 months 3 days 04:05:06";
            default -> "a whole number";
        };
        boolean temporal = !type.kind().isNumeric() && type.kind() != Kind.BOOLEAN;
        return new TufaException(
                temporal ? SqlState.INVALID_DATETIME_FORMAT : SqlState.INVALID_TEXT_REPRESENTATION,
                "invalid input syntax for type %s: %s; write %s".formatted(type.sqlName(), quoted(), example));
    }

    TufaException outOfRange() {
        return Ranges.exceeded("value " + quoted(), type);
    }

    String quoted() {
        return Utf8.quote(bytes, start, end);
    }

    static boolean isSpace(byte unit) {
        return unit <= ' ' && (unit == ' ' || (unit >= '\t' && unit <= '\r'));
    }
}

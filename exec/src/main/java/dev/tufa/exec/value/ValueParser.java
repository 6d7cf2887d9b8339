package dev.tufa.exec.value;

import dev.tufa.exec.column.Vector;
import dev.tufa.exec.type.Kind;
import dev.tufa.exec.type.Type;
import org.jspecify.annotations.Nullable;

/**
 * Reads UTF-8 text as values of one type, words without allocating. White space around anything but text is ignored.
 * Bad input raises the SQLSTATE that PostgreSQL does, with the value in the message. Not thread-safe.
 */
public final class ValueParser {
    /** No short number has this value, so it can mean that the quick way did not apply. */
    private static final long NOT_PLAIN = Long.MIN_VALUE;

    private final Type type;
    private final long min;
    private final long max;
    private final Cursor text;
    private final NumberSyntax numbers;
    private final IntervalSyntax intervals;
    private final Zone zone;
    private final @Nullable NestedSyntax nested;
    private long high;

    /** Makes a parser for which a time without a zone is in UTC. */
    public ValueParser(Type type) {
        this(type, Zone.utc());
    }

    public ValueParser(Type type, Zone zone) {
        this.type = type;
        this.zone = zone;
        this.nested =
                type.kind().isNested() ? new NestedSyntax(type, part -> new ValueParser(part, zone)::append) : null;
        this.min = Ranges.min(type);
        this.max = Ranges.max(type);
        this.text = new Cursor(type);
        this.numbers = new NumberSyntax(text);
        this.intervals = new IntervalSyntax(text);
    }

    /** Parses a value of any type, VARCHAR(n) included, onto the end of {@code out}. */
    public void append(byte[] bytes, int start, int end, Vector out) {
        if (type.kind() == Kind.VARCHAR) {
            out.appendText(bytes, start, Utf8.fit(bytes, start, end, type));
        } else if (nested != null) {
            nested.append(bytes, start, end, out);
        } else if (type.kind().isBytes()) {
            byte[] value = type.kind() == Kind.UUID
                    ? BinarySyntax.uuid(bytes, start, end)
                    : BinarySyntax.binary(bytes, start, end);
            out.appendText(value, 0, value.length);
        } else {
            long word = word(bytes, start, end);
            out.appendWide(high, word);
        }
    }

    /** Parses a value of a fixed-width type and returns its word; see {@link #high} for decimals and intervals. */
    public long word(byte[] bytes, int start, int end) {
        long word = NOT_PLAIN;
        if (type.kind() == Kind.DATE) {
            word = plainDate(bytes, start, end);
        } else if (type.kind() == Kind.DECIMAL || type.kind().isInteger()) {
            word = plainNumber(bytes, start, end);
        }
        if (word == NOT_PLAIN || word < min || word > max) {
            return anySpelling(bytes, start, end);
        }
        high = word >> 63;
        return word;
    }

    /** Returns the high word of the last value. */
    public long high() {
        return high;
    }

    /** Reads {@code [-]digits[.digits]} where that needs no rounding and cannot overflow a word. */
    private long plainNumber(byte[] bytes, int start, int end) {
        int first = start < end && bytes[start] == '-' ? start + 1 : start;
        int point = end;
        long number = 0;
        for (int at = first; at < end; at++) {
            int digit = bytes[at] - '0';
            if (digit >= 0 && digit <= 9) {
                number = number * 10 + digit;
            } else if (bytes[at] == '.' && point == end && at + 1 < end) {
                point = at;
            } else {
                return NOT_PLAIN;
            }
        }
        int padding = type.scale() - Math.max(0, end - point - 1);
        if (point == first || padding < 0 || point - first + type.scale() > Type.WORD_PRECISION) {
            return NOT_PLAIN;
        }
        return (first == start ? number : -number) * Decimals.powerOfTen(padding);
    }

    /** Reads a valid {@code YYYY-MM-DD}. */
    private static long plainDate(byte[] bytes, int start, int end) {
        if (end - start != 10 || bytes[start + 4] != '-' || bytes[start + 7] != '-') {
            return NOT_PLAIN;
        }
        int year = twoDigits(bytes, start) * 100 + twoDigits(bytes, start + 2);
        int month = twoDigits(bytes, start + 5);
        int day = twoDigits(bytes, start + 8);
        boolean valid = year >= 1 && month >= 1 && month <= 12 && day >= 1 && day <= Dates.lengthOfMonth(year, month);
        return valid ? Dates.day(year, month, day) : NOT_PLAIN;
    }

    /** Returns two digits' value, or a number so negative that any field made from it is too. */
    private static int twoDigits(byte[] bytes, int at) {
        int tens = bytes[at] - '0';
        int ones = bytes[at + 1] - '0';
        return (tens | ones | (9 - tens) | (9 - ones)) < 0 ? -10_000 : tens * 10 + ones;
    }

    private long anySpelling(byte[] bytes, int start, int end) {
        text.open(bytes, start, end);
        long word = switch (type.kind()) {
            case BOOLEAN -> truth();
            case TINYINT, SMALLINT, INTEGER, BIGINT -> numbers.integer();
            case REAL, DOUBLE -> Double.doubleToRawLongBits(numbers.floating());
            case DECIMAL -> numbers.decimal();
            case DATE -> TimeSyntax.date(text);
            case TIMESTAMP -> TimeSyntax.timestamp(text);
            case TIMESTAMP_TZ -> TimeSyntax.instant(text, zone);
            case TIME -> TimeSyntax.time(text);
            case INTERVAL -> intervals.interval();
            case VARCHAR, VARBINARY, UUID, LIST, MAP, STRUCT ->
                throw new IllegalStateException(type + " is not a word");
        };
        if (word < min || word > max) {
            throw text.outOfRange();
        }
        high = type.kind() == Kind.DECIMAL
                ? numbers.high()
                : type.kind() == Kind.INTERVAL ? intervals.high() : word >> 63;
        return word;
    }

    private long truth() {
        if (text.abbreviates("true", 1) || text.abbreviates("yes", 1) || text.abbreviates("on", 2)) {
            return 1;
        } else if (text.abbreviates("false", 1) || text.abbreviates("no", 1) || text.abbreviates("off", 2)) {
            return 0;
        }
        boolean one = text.take('1');
        text.require((one || text.take('0')) && text.atEnd());
        return one ? 1 : 0;
    }
}

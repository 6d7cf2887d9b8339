package dev.tufa.exec.value;

import dev.tufa.exec.column.ByteCells;
import dev.tufa.exec.column.Vector;
import dev.tufa.exec.type.Int128;
import dev.tufa.exec.type.Interval;
import dev.tufa.exec.type.Kind;
import dev.tufa.exec.type.Type;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/** Prints values as a cast to text does in PostgreSQL, into a buffer that it reuses. Not thread-safe. */
public final class ValueFormatter {
    private static final VarHandle WORDS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
    private static final int EIGHT_DIGITS = 100_000_000;

    /** Has a word to spare, since digits are written a word at a time. */
    private final byte[] buffer = new byte[80 + Long.BYTES];

    private final ShortestDigits shortest = new ShortestDigits();
    private final Zone zone;
    private int length;

    /** Makes a formatter that shows instants in UTC. */
    public ValueFormatter() {
        this(Zone.utc());
    }

    public ValueFormatter(Zone zone) {
        this.zone = zone;
    }

    /** Returns the text of one value of a fixed-width type. */
    public static String toText(Type type, long high, long word) {
        ValueFormatter formatter = new ValueFormatter();
        return Utf8.decode(formatter.buffer, 0, formatter.format(type, high, word));
    }

    /** Returns the text of a row of any type that is not NULL. */
    public static String toText(Type type, Vector values, int row) {
        return new ValueFormatter().text(type, values, row);
    }

    /** As {@link #toText(Type, Vector, int)}, in this formatter's zone. */
    public String text(Type type, Vector values, int row) {
        if (type.kind().isNested()) {
            return NestedText.print(type, values, row, this::text);
        } else if (type.kind().isBytes()) {
            return ByteCells.toCell(type, values.bytes(), values.starts()[row], values.ends()[row])
                    .toString();
        }
        return Utf8.decode(buffer, 0, format(type, values.high(row), values.words()[row]));
    }

    /** Returns the buffer, which starts with the last value's text. */
    public byte[] bytes() {
        return buffer;
    }

    /** Prints a value and returns its length in bytes. {@code high} matters only for decimals and intervals. */
    public int format(Type type, long high, long word) {
        length = 0;
        switch (type.kind()) {
            case BOOLEAN -> put(word != 0 ? "true" : "false");
            case TINYINT, SMALLINT, INTEGER, BIGINT -> putSigned(word);
            case REAL, DOUBLE -> putFloating(Double.longBitsToDouble(word), type.kind() == Kind.REAL);
            case DECIMAL -> putDecimal(high, word, type.scale());
            case DATE -> putDate(word);
            case TIMESTAMP -> putTimestamp(word);
            case TIMESTAMP_TZ -> putInstant(word);
            case TIME -> putTime(word);
            case INTERVAL ->
                putInterval(Interval.months(high, word), Interval.days(high, word), Interval.micros(high, word));
            case VARCHAR, VARBINARY, UUID, LIST, MAP, STRUCT ->
                throw new IllegalArgumentException(type + " is not a word");
        }
        return length;
    }

    private void putFloating(double value, boolean real) {
        if (shortest.find(Math.abs(value), real)) {
            long digits = value < 0 ? -shortest.digits : shortest.digits;
            putDecimal(digits >> 63, digits, shortest.scale);
        } else {
            put(FloatText.of(value, real));
        }
    }

    private void putDecimal(long high, long word, int scale) {
        if (!Int128.fitsWord(high, word)) {
            put(Decimals.toBigDecimal(high, word, scale).toPlainString());
            return;
        }
        putSign(word);
        putMagnitude(word, scale + 1);
        if (scale > 0) {
            for (int at = length; at > length - scale; at--) {
                buffer[at] = buffer[at - 1];
            }
            buffer[length++ - scale] = '.';
        }
    }

    private void putTimestamp(long local) {
        putDate(Dates.dayOf(local));
        put(" ");
        putTime(Dates.timeOf(local));
    }

    private void putInstant(long instant) {
        long local = zone.toLocal(instant);
        putTimestamp(local);
        put(local < instant ? "-" : "+");
        putTime(Math.abs(local - instant));
        // An offset leaves out seconds, and then minutes, that are zero.
        if ((local - instant) % Dates.MICROS_PER_MINUTE == 0) {
            length -= ((local - instant) % Dates.MICROS_PER_HOUR == 0 ? ":00:00" : ":00").length();
        }
    }

    private void putDate(long day) {
        int civil = Dates.civil(day);
        putMagnitude(Dates.year(civil), 4);
        putPair('-', Dates.month(civil));
        putPair('-', Dates.dayOfMonth(civil));
    }

    private void putTime(long micros) {
        put(micros < 0 ? "-" : "");
        putMagnitude(micros / Dates.MICROS_PER_HOUR, 2);
        putPair(':', (int) Math.abs(micros / Dates.MICROS_PER_MINUTE % 60));
        putPair(':', (int) Math.abs(micros / Dates.MICROS_PER_SECOND % 60));
        if (micros % Dates.MICROS_PER_SECOND != 0) {
            put(".");
            putMagnitude(micros % Dates.MICROS_PER_SECOND, 6);
            while (buffer[length - 1] == '0') {
                length--;
            }
        }
    }

    /** A positive part gets a plus sign if the part before it is negative. */
    private void putInterval(int months, int days, long micros) {
        boolean afterNegative = putCount(months / 12, " year", false);
        afterNegative = putCount(months % 12, " mon", afterNegative);
        afterNegative = putCount(days, " day", afterNegative);
        if (micros != 0 || length == 0) {
            putSeparator(micros, afterNegative);
            putTime(micros);
        }
    }

    /** Prints a count unless it is zero, and returns whether the last part printed is negative. */
    private boolean putCount(long count, String unit, boolean afterNegative) {
        if (count == 0) {
            return afterNegative;
        }
        putSeparator(count, afterNegative);
        putSigned(count);
        put(unit);
        put(count == 1 ? "" : "s");
        return count < 0;
    }

    private void putSeparator(long next, boolean afterNegative) {
        put(length == 0 ? "" : afterNegative && next > 0 ? " +" : " ");
    }

    private void putSigned(long number) {
        putSign(number);
        putMagnitude(number, 1);
    }

    private void putSign(long number) {
        buffer[length] = '-';
        length += (int) (number >>> 63);
    }

    /** Prints a number without its sign, padded with zeros to {@code width}. */
    private void putMagnitude(long number, int width) {
        int last = (int) Math.abs(number % EIGHT_DIGITS);
        if (number <= -EIGHT_DIGITS || number >= EIGHT_DIGITS || width > Long.BYTES) {
            putMagnitude(number / EIGHT_DIGITS, Math.max(1, width - Long.BYTES));
            putEight(last, Long.BYTES);
        } else {
            putEight(last, width);
        }
    }

    /** Prints up to eight digits at once. Each step splits every number in a word in two, dividing by multiplication. */
    private void putEight(int number, int width) {
        long fours = (number / 10_000) | ((long) (number % 10_000) << 32);
        long hundreds = ((fours * 10_486) >>> 20) & 0x0000007F0000007FL;
        long pairs = hundreds | ((fours - 100 * hundreds) << 16);
        long tens = ((pairs * 103) >>> 10) & 0x000F000F000F000FL;
        long digits = tens | ((pairs - 10 * tens) << 8);
        int zeros = Math.min(Long.numberOfTrailingZeros(digits) >>> 3, Long.BYTES - width);
        WORDS.set(buffer, length, (digits | 0x3030303030303030L) >>> (Byte.SIZE * zeros));
        length += Long.BYTES - zeros;
    }

    private void putPair(char separator, int number) {
        buffer[length] = (byte) separator;
        buffer[length + 1] = (byte) ('0' + number / 10);
        buffer[length + 2] = (byte) ('0' + number % 10);
        length += 3;
    }

    private void put(String ascii) {
        for (int i = 0; i < ascii.length(); i++) {
            buffer[length++] = (byte) ascii.charAt(i);
        }
    }
}

package dev.tufa.adapter.parquet;

import dev.tufa.adapter.file.Damage;
import dev.tufa.exec.column.Vector;
import dev.tufa.exec.error.SqlState;
import dev.tufa.exec.error.TufaException;
import dev.tufa.exec.type.Type;
import dev.tufa.exec.value.Dates;
import dev.tufa.exec.value.Decimals;
import dev.tufa.exec.value.Ranges;
import dev.tufa.exec.value.Utf8;
import dev.tufa.exec.value.ValueFormatter;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;

/** Turns physical values into those of an SQL type, in place. It throws for a value that the type cannot hold exactly. */
record Conversion(Type type, Step step) {
    /** Leaves values that are stored as a vector holds them. */
    static final Step SAME = (values, type) -> {};

    private static final long NANOS_PER_MICRO = 1000;
    private static final long MICROS_PER_MILLI = 1000;
    private static final long JULIAN_DAY_OF_EPOCH = 2_440_588;
    private static final long TOP_BITS = 0x8080808080808080L;
    /** Testing one string alone costs about as much as passing over this many more bytes. */
    private static final long BYTES_PER_TEST = 128;

    /** The part of a conversion that depends on how the values are stored. */
    interface Step {
        void apply(Vector values, Type type);
    }

    /** As {@link #apply}, without measuring or checking the range of words, for a caller that only compares them. */
    void applyUnmeasured(Vector values) {
        step.apply(values, type);
        values.setType(type);
    }

    void apply(Vector values) {
        applyUnmeasured(values);
        if (type.kind().isExactWord() && values.highs() == null && values.count() > 0) {
            values.measureRange();
            checkWord(values.min());
            checkWord(values.max());
        }
    }

    private void checkWord(long word) {
        if (!Ranges.holds(type, word)) {
            throw Ranges.exceeded("the stored value " + word, type);
        }
    }

    /** Widens unsigned numbers of up to 32 bits. */
    static void unsignedInt(Vector values, Type type) {
        long[] words = values.words();
        for (int i = 0, count = values.count(); i < count; i++) {
            words[i] &= 0xFFFF_FFFFL;
        }
    }

    static void unsignedLong(Vector values, Type type) {
        Arrays.fill(values.writableHighs(), 0, values.count(), 0);
        values.dropNeedlessHighs();
    }

    static void floats(Vector values, Type type) {
        long[] words = values.words();
        for (int i = 0, count = values.count(); i < count; i++) {
            words[i] = Double.doubleToLongBits(Float.intBitsToFloat((int) words[i]));
        }
    }

    static void halfFloats(Vector values, Type type) {
        byte[] bytes = values.bytes();
        int[] starts = values.starts();
        long[] words = values.resetWords(type, values.count());
        for (int i = 0; i < values.count(); i++) {
            int bits = (bytes[starts[i]] & 0xFF) | bytes[starts[i] + 1] << 8;
            int exponent = (bits >>> 10) & 31;
            int fraction = bits & 1023;
            double size = exponent == 0 ? Math.scalb(fraction, -24) : Math.scalb(1024 + fraction, exponent - 25);
            if (exponent == 31) {
                size = fraction == 0 ? Double.POSITIVE_INFINITY : Double.NaN;
            }
            words[i] = Double.doubleToLongBits(bits < 0 ? -size : size);
        }
    }

    /** Reads months, days and milliseconds, each unsigned. */
    static void intervals(Vector values, Type type) {
        ByteBuffer bytes = ByteBuffer.wrap(values.bytes()).order(ByteOrder.LITTLE_ENDIAN);
        int[] starts = values.starts();
        int count = values.count();
        values.clear(type);
        for (int i = 0; i < count; i++) {
            long months = Integer.toUnsignedLong(bytes.getInt(starts[i]));
            long days = Integer.toUnsignedLong(bytes.getInt(starts[i] + 4));
            long millis = Integer.toUnsignedLong(bytes.getInt(starts[i] + 8));
            try {
                values.appendInterval(months, days, millis * MICROS_PER_MILLI);
            } catch (ArithmeticException e) {
                throw Ranges.exceeded("the stored value " + months + " months " + days + " days", type);
            }
        }
    }

    static void millis(Vector values, Type type) {
        long[] words = values.words();
        for (int i = 0; i < values.count(); i++) {
            if (words[i] > Long.MAX_VALUE / MICROS_PER_MILLI || words[i] < Long.MIN_VALUE / MICROS_PER_MILLI) {
                throw Ranges.exceeded("the stored value " + words[i], type);
            }
            words[i] *= MICROS_PER_MILLI;
        }
    }

    static Step nanos(boolean truncate) {
        return (values, type) -> {
            long[] words = values.words();
            for (int i = 0; i < values.count(); i++) {
                words[i] = micros(0, words[i], truncate, type);
            }
        };
    }

    /** Reads INT96: the nanoseconds of a day, and then its Julian number. */
    static Step julianNanos(boolean truncate) {
        return (values, type) -> {
            ByteBuffer bytes = ByteBuffer.wrap(values.bytes()).order(ByteOrder.LITTLE_ENDIAN);
            int[] starts = values.starts();
            long[] words = values.resetWords(type, values.count());
            for (int i = 0; i < values.count(); i++) {
                long day = bytes.getInt(starts[i] + Long.BYTES) - JULIAN_DAY_OF_EPOCH;
                if (day < Dates.MIN_DAY || day > Dates.MAX_DAY) {
                    throw Ranges.exceeded("the stored Julian day " + (day + JULIAN_DAY_OF_EPOCH), type);
                }
                words[i] = micros(day * Dates.MICROS_PER_DAY, bytes.getLong(starts[i]), truncate, type);
            }
        };
    }

    private static long micros(long baseMicros, long nanos, boolean truncate, Type type) {
        long micros = baseMicros + Math.floorDiv(nanos, NANOS_PER_MICRO);
        long rest = Math.floorMod(nanos, NANOS_PER_MICRO);
        if (rest != 0 && !truncate && Ranges.holds(type, micros)) {
            throw new TufaException(
                    SqlState.DATETIME_OVERFLOW,
                    "the value is %d ns after %s, and %s holds microseconds; to drop the rest, read with %s = true"
                            .formatted(
                                    rest,
                                    ValueFormatter.toText(type, 0, micros),
                                    type.sqlName(),
                                    ReadOptions.TRUNCATE_TIMES));
        }
        return micros;
    }

    /** Reads unscaled decimals from big-endian two's complement of any length. */
    static void decimalBytes(Vector values, Type type) {
        byte[] bytes = values.bytes();
        int[] starts = values.starts();
        int[] ends = values.ends();
        long[] words = values.resetWords(type, values.count());
        long[] highs = values.writableHighs();
        for (int i = 0; i < values.count(); i++) {
            if (starts[i] == ends[i]) {
                throw Damage.of("a decimal has no bytes");
            }
            long low = bytes[starts[i]];
            long high = low >> 63;
            long lost = 0;
            for (int at = starts[i] + 1; at < ends[i]; at++) {
                lost |= (high >> 55) ^ (high >> 63);
                high = high << 8 | low >>> 56;
                low = low << 8 | (bytes[at] & 0xFF);
            }
            if (lost != 0 || !Decimals.fits(high, low, type.precision())) {
                throw Ranges.exceeded("the stored value", type);
            }
            words[i] = low;
            highs[i] = high;
        }
        values.dropNeedlessHighs();
    }

    /** Checks that text is UTF-8, which every kernel takes on trust. */
    static void text(Vector values, Type type) {
        byte[] bytes = values.bytes();
        int[] starts = values.starts();
        int[] ends = values.ends();
        int count = values.count();
        int first = Integer.MAX_VALUE;
        int last = 0;
        for (int i = 0; i < count; i++) {
            first = Math.min(first, starts[i]);
            last = Math.max(last, ends[i]);
        }
        if (count == 0 || (last - first <= BYTES_PER_TEST * count && isAscii(bytes, first, last))) {
            return;
        }
        for (int i = 0; i < count; i++) {
            if (!Utf8.isValid(bytes, starts[i], ends[i])) {
                throw new TufaException(
                        SqlState.INVALID_ENCODING,
                        "the text %s is not valid UTF-8; write the column as binary"
                                .formatted(Utf8.quote(bytes, starts[i], ends[i])));
            }
        }
    }

    private static boolean isAscii(byte[] bytes, int start, int end) {
        long all = 0;
        int at = start;
        for (; at <= end - Long.BYTES; at += Long.BYTES) {
            all |= Utf8.word(bytes, at);
        }
        all |= Utf8.paddedWord(bytes, at) & ~(-1L << (8 * (end - at)));
        return (all & TOP_BITS) == 0;
    }
}

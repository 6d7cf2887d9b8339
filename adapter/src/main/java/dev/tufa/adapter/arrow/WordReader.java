package dev.tufa.adapter.arrow;

import dev.tufa.adapter.file.Damage;
import dev.tufa.exec.error.SqlState;
import dev.tufa.exec.error.TufaException;
import dev.tufa.exec.type.Int128;
import dev.tufa.exec.type.Interval;
import dev.tufa.exec.type.Kind;
import dev.tufa.exec.value.Decimals;
import dev.tufa.exec.value.Ranges;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Reads the arrays whose values become words: booleans, numbers and times. */
final class WordReader extends ArrayReader {
    private static final int NANOS_PER_MICRO = 1000;

    private final Window data;
    private final boolean truncateTimes;

    WordReader(Header header, Window data, boolean truncateTimes) {
        super(header);
        this.data = data;
        this.truncateTimes = truncateTimes;
    }

    @Override
    void fill(long from, int count, boolean @Nullable [] nulls) {
        long[] words = out.resetWords(type, count);
        switch (field.layout()) {
            case BITS -> readBits(from, count, words);
            case DAY_TIME, MONTH_DAY_NANO -> readIntervals(from, count, nulls);
            default -> {
                if (field.width() > Long.BYTES) {
                    readWideDecimals(from, count, nulls, words);
                } else {
                    readNarrow(from, count, nulls, words);
                }
                if (type.kind() == Kind.INTERVAL) {
                    toIntervals(count, words);
                }
            }
        }
        if (!type.kind().isFloating() && out.highs() == null) {
            out.measureRange();
            if (out.min() < Ranges.min(type) || out.max() > Ranges.max(type)) {
                long word = out.min() < Ranges.min(type) ? out.min() : out.max();
                throw outOfRange(field.parameter() > 0 ? word / field.parameter() : word * -field.parameter());
            }
        }
    }

    private void readBits(long from, int count, long[] words) {
        int at = data.showBits(from, count);
        byte[] bytes = data.bytes();
        for (int i = 0, bit = (int) (from & 7); i < count; i++, bit++) {
            words[i] = bytes[at + (bit >> 3)] >> (bit & 7) & 1;
        }
    }

    private void readNarrow(long from, int count, boolean @Nullable [] nulls, long[] words) {
        data.readIntegers(from, count, field.width(), words);
        for (int i = 0; nulls != null && i < count; i++) {
            words[i] = nulls[i] ? 0 : words[i];
        }
        if (field.layout() == Layout.UNSIGNED) {
            dropSigns(count, words);
        } else if (field.layout() == Layout.FLOATING) {
            widenFloats(count, words);
        } else if (field.parameter() > 1) {
            multiply(count, words, field.parameter());
        } else if (field.parameter() < 0) {
            for (int i = 0; i < count; i++) {
                words[i] = divide(words[i], -field.parameter());
            }
        }
    }

    private void dropSigns(int count, long[] words) {
        if (field.width() == Long.BYTES) {
            Arrays.fill(out.writableHighs(), 0, count, 0);
            out.dropNeedlessHighs();
            return;
        }
        long mask = (1L << (Byte.SIZE * field.width())) - 1;
        for (int i = 0; i < count; i++) {
            words[i] &= mask;
        }
    }

    private void widenFloats(int count, long[] words) {
        boolean half = field.width() == 2;
        for (int i = 0; field.width() < Long.BYTES && i < count; i++) {
            int bits = (int) words[i];
            words[i] = Double.doubleToRawLongBits(half ? halfToFloat(bits) : Float.intBitsToFloat(bits));
        }
    }

    private static float halfToFloat(int bits) {
        int exponent = bits >> 10 & 0x1F;
        int fraction = bits & 0x3FF;
        float magnitude = switch (exponent) {
            case 0 -> Math.scalb((float) fraction, -24);
            case 0x1F -> fraction == 0 ? Float.POSITIVE_INFINITY : Float.NaN;
            default -> Math.scalb((float) (0x400 | fraction), exponent - 25);
        };
        return (bits & 0x8000) == 0 ? magnitude : -magnitude;
    }

    private void multiply(int count, long[] words, long factor) {
        long limit = Long.MAX_VALUE / factor;
        for (int i = 0; i < count; i++) {
            if (words[i] > limit || words[i] < -limit) {
                throw outOfRange(words[i]);
            }
            words[i] *= factor;
        }
    }

    /** A point in time is cut towards the past, which keeps its other digits; a length of time is cut towards zero. */
    private long divide(long stored, long divisor) {
        if (!truncateTimes && stored % divisor != 0) {
            String problem = type.kind() == Kind.DATE
                    ? "the date of %d milliseconds has a time of day"
                    : "the time of %d nanoseconds is finer than a microsecond";
            throw new TufaException(
                    SqlState.DATETIME_OVERFLOW, problem.formatted(stored) + "; set truncate_times = true to drop that");
        }
        return type.kind() == Kind.INTERVAL ? stored / divisor : Math.floorDiv(stored, divisor);
    }

    private void readWideDecimals(long from, int count, boolean @Nullable [] nulls, long[] words) {
        int width = field.width();
        int start = data.showElements(from, count, width);
        ByteBuffer in = data.view();
        boolean little = in.order().equals(ByteOrder.LITTLE_ENDIAN);
        int step = little ? Long.BYTES : -Long.BYTES;
        long[] highs = out.writableHighs();
        for (int i = 0, at = little ? start : start + width - Long.BYTES; i < count; i++, at += width) {
            boolean isNull = nulls != null && nulls[i];
            long low = isNull ? 0 : in.getLong(at);
            long high = isNull ? 0 : in.getLong(at + step);
            boolean wider = width > 16
                    && !isNull
                    && (in.getLong(at + 2 * step) != high >> 63 || in.getLong(at + 3 * step) != high >> 63);
            if (wider || (!Int128.fitsWord(high, low) && !Decimals.fits(high, low, type.precision()))) {
                throw Damage.of("a value has more digits than its type, " + type.sqlName());
            }
            words[i] = low;
            highs[i] = high;
        }
        out.dropNeedlessHighs();
    }

    /** Makes intervals of words that count months, if they were stored in four bytes, or else microseconds. */
    private void toIntervals(int count, long[] words) {
        boolean ofMonths = field.width() == Integer.BYTES;
        out.writableHighs();
        for (int i = 0; i < count; i++) {
            setInterval(i, ofMonths ? (int) words[i] : 0, 0, ofMonths ? 0 : words[i]);
        }
        out.dropNeedlessHighs();
    }

    private void readIntervals(long from, int count, boolean @Nullable [] nulls) {
        int at = data.showElements(from, count, field.width());
        ByteBuffer in = data.view();
        for (int i = 0; i < count; i++, at += field.width()) {
            if (nulls != null && nulls[i]) {
                setInterval(i, 0, 0, 0);
            } else if (field.layout() == Layout.DAY_TIME) {
                setInterval(i, 0, in.getInt(at), 1000L * in.getInt(at + 4));
            } else {
                setInterval(i, in.getInt(at), in.getInt(at + 4), divide(in.getLong(at + 8), NANOS_PER_MICRO));
            }
        }
        out.dropNeedlessHighs();
    }

    private void setInterval(int row, int months, int days, long micros) {
        try {
            out.words()[row] = Interval.length(months, days, micros);
            out.writableHighs()[row] = Interval.high(months, days, out.words()[row]);
        } catch (ArithmeticException overflow) {
            throw Ranges.exceeded(new Interval(months, days, micros).toString(), type);
        }
    }

    private TufaException outOfRange(long stored) {
        return Ranges.exceeded("the stored value " + stored, type);
    }
}

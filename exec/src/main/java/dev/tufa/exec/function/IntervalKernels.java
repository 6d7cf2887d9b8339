package dev.tufa.exec.function;

import dev.tufa.exec.column.Vector;
import dev.tufa.exec.error.SqlState;
import dev.tufa.exec.error.TufaException;
import dev.tufa.exec.plan.Expr;
import dev.tufa.exec.type.Int128;
import dev.tufa.exec.type.Interval;
import dev.tufa.exec.type.IntervalField;
import dev.tufa.exec.type.Kind;
import dev.tufa.exec.type.Type;
import dev.tufa.exec.value.Dates;
import dev.tufa.exec.value.IntervalMath;
import dev.tufa.exec.value.Ranges;
import dev.tufa.exec.value.ValueFormatter;

/** The kernels that take intervals apart, or make them. */
final class IntervalKernels {
    /** A year has 365.25 days in an epoch, where twelve months have 360 in a length. */
    private static final long EXTRA_MICROS_PER_YEAR = Dates.MICROS_PER_DAY * 21 / 4;

    /** Appends the result for a row without NULLs. An {@link ArithmeticException} means that it is out of range. */
    @FunctionalInterface
    private interface Step {
        void append(Vector[] in, int row, Vector out);
    }

    private IntervalKernels() {}

    /** Returns the kernel of arithmetic whose first operand and result are intervals. */
    static Kernel arithmetic(Expr.Call call) {
        return rowByRow(
                call,
                switch (call.function()) {
                    case ADD -> (in, row, out) -> IntervalMath.appendSum(in[0], 1, in[1], row, out);
                    case SUBTRACT -> (in, row, out) -> IntervalMath.appendSum(in[0], -1, in[1], row, out);
                    case NEGATE -> (in, row, out) -> IntervalMath.appendProduct(in[0], row, -1, 1, out);
                    case MULTIPLY ->
                        (in, row, out) -> IntervalMath.appendProduct(in[0], row, number(in[1], row), 1, out);
                    case DIVIDE ->
                        (in, row, out) -> IntervalMath.appendProduct(
                                in[0], row, 1, FloatMath.divisor(1, number(in[1], row)), out);
                    default -> throw TufaException.unsupported(call.function() + " on INTERVAL");
                });
    }

    /** Returns the kernel that cuts a call's last operand, an interval or a TIME, to a field. */
    static Kernel cut(Expr.Call call, IntervalField last) {
        boolean ofTime = Kernels.operandType(call, call.operands().size() - 1).kind() == Kind.TIME;
        return rowByRow(call, (in, row, out) -> {
            long word = in[in.length - 1].words()[row];
            long high = ofTime ? Interval.high(0, 0, word) : in[in.length - 1].high(row);
            out.appendInterval(
                    last.cutMonths(Interval.months(high, word)),
                    last.cutDays(Interval.days(high, word)),
                    last.cutMicros(Interval.micros(high, word)));
        });
    }

    static Kernel zoneOffset(Expr.Call call) {
        return rowByRow(call, (in, row, out) -> {
            long word = in[0].words()[row];
            long high = in[0].high(row);
            if (Interval.months(high, word) != 0 || Interval.days(high, word) != 0) {
                throw new TufaException(
                        SqlState.INVALID_PARAMETER_VALUE,
                        "the interval '%s' has months or days, so it is no time zone; give hours and minutes"
                                .formatted(ValueFormatter.toText(Type.INTERVAL, in[0], row)));
            }
            out.appendInterval(0, 0, IntervalField.SECOND.cutMicros(word));
        });
    }

    private static Kernel rowByRow(Expr.Call call, Step step) {
        return (in, count, out) -> {
            out.clear(call.type());
            int row = 0;
            try {
                for (; row < count; row++) {
                    if (in[0].isNull(row) || in[in.length - 1].isNull(row)) {
                        out.appendNull();
                    } else {
                        step.append(in, row, out);
                    }
                }
            } catch (ArithmeticException _overflow) {
                throw WordKernel.outOfRange(call, in, row);
            }
        };
    }

    private static double number(Vector values, int row) {
        return Double.longBitsToDouble(values.words()[row]);
    }

    /** Returns the kernel that adds an interval to a timestamp, in no time zone, or with a sign of -1 subtracts it. */
    static Kernel shift(Expr.Call call, long sign, Kernel byLength) {
        return (in, count, out) -> {
            long[] highs = in[1].highs();
            if (highs == null || !anyMonths(highs, in[1].words(), count)) {
                byLength.apply(in, count, out);
                return;
            }
            out.resetWords(call.type(), count);
            Kernels.addNulls(in, out);
            int stop = shift(in[0].words(), sign, highs, in[1].words(), out);
            if (stop < count) {
                throw WordKernel.outOfRange(call, in, stop);
            }
            out.measureRange();
        };
    }

    private static boolean anyMonths(long[] highs, long[] words, int count) {
        long details = 0;
        for (int i = 0; i < count; i++) {
            details |= highs[i] ^ (words[i] >> 63);
        }
        return Interval.months(details, 0) != 0;
    }

    /** Fills {@code out} up to the first row whose result is out of range, and returns that row or the count. */
    private static int shift(long[] times, long sign, long[] highs, long[] lengths, Vector out) {
        long[] words = out.words();
        boolean[] skip = out.nulls();
        long min = Ranges.min(out.type());
        long max = Ranges.max(out.type());
        int i = 0;
        try {
            for (; i < out.count(); i++) {
                long time = skip != null && skip[i] ? 0 : Times.add(times[i], sign, highs[i], lengths[i]);
                if (time < min || time > max) {
                    break;
                }
                words[i] = time;
            }
        } catch (ArithmeticException _overflow) {
            return i;
        }
        return i;
    }

    static void months(Vector[] in, int count, Vector out) {
        long[] words = resetField(in[0], Type.BIGINT, out);
        for (int i = 0; i < count; i++) {
            words[i] = Interval.months(in[0].high(i), in[0].words()[i]);
        }
    }

    static void days(Vector[] in, int count, Vector out) {
        long[] words = resetField(in[0], Type.BIGINT, out);
        for (int i = 0; i < count; i++) {
            words[i] = Interval.days(in[0].high(i), in[0].words()[i]);
        }
    }

    static void micros(Vector[] in, int count, Vector out) {
        long[] words = resetField(in[0], Type.BIGINT, out);
        for (int i = 0; i < count; i++) {
            words[i] = Interval.micros(in[0].high(i), in[0].words()[i]);
        }
    }

    /** Writes the seconds in each interval, as a wide decimal with six places. */
    static void epoch(Vector intervals, Type type, Vector out) {
        long[] lengths = intervals.words();
        long[] words = resetField(intervals, type, out);
        System.arraycopy(lengths, 0, words, 0, out.count());
        if (intervals.highs() == null) {
            out.setRange(intervals.min(), intervals.max());
            return;
        }
        long[] highs = out.writableHighs();
        for (int i = 0; i < out.count(); i++) {
            long extra = Interval.months(intervals.high(i), lengths[i]) / 12 * EXTRA_MICROS_PER_YEAR;
            words[i] += extra;
            highs[i] += (extra >> 63) + Int128.carry(lengths[i], extra, words[i]);
        }
        out.dropNeedlessHighs();
    }

    private static long[] resetField(Vector intervals, Type type, Vector out) {
        long[] words = out.resetWords(type, intervals.count());
        out.addNulls(intervals);
        return words;
    }
}

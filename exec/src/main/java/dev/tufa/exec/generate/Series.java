package dev.tufa.exec.generate;

import com.google.common.math.LongMath;
import dev.tufa.exec.column.MaterializedBatch;
import dev.tufa.exec.column.Vector;
import dev.tufa.exec.error.SqlState;
import dev.tufa.exec.error.TufaException;
import dev.tufa.exec.plan.Generator;
import dev.tufa.exec.type.Kind;
import dev.tufa.exec.value.Dates;
import java.time.LocalDate;

/** Values a fixed step apart. */
final class Series implements Sequence {
    private final Generator generator;
    private final Vector[] scratch = Vector.array(3);
    private Vector[] arguments = scratch;
    private long next;
    private long step;

    Series(Generator generator) {
        this.generator = generator;
    }

    /** Appends {@code count} words, from {@code first} on. The caller knows that none overflows. */
    static void append(Vector out, long first, long step, int count) {
        if (out.count() > 0 || count == 0) {
            for (int i = 0; i < count; i++) {
                out.appendWord(first + i * step);
            }
            return;
        }
        long[] words = out.resetWords(out.type(), count);
        for (int i = 0; i < count; i++) {
            words[i] = first + i * step;
        }
        out.setRange(Math.min(first, words[count - 1]), Math.max(first, words[count - 1]));
    }

    @Override
    public void open(MaterializedBatch batch) {
        arguments = Vector.readAll(batch, generator.arguments(), scratch);
    }

    @Override
    public long start(int row) {
        if (arguments[0].isNull(row) || arguments[1].isNull(row) || arguments[2].isNull(row)) {
            return 0;
        }
        next = arguments[0].words()[row];
        step = arguments[2].words()[row];
        if (step == 0) {
            throw new TufaException(SqlState.INVALID_PARAMETER_VALUE, "the step of a series must not be zero");
        }
        long stop = arguments[1].words()[row];
        boolean inclusive = generator.operation() == Generator.Operation.SERIES;
        if (stop == next || (stop > next) != (step > 0)) {
            return stop == next && inclusive ? 1 : 0;
        }
        long last = inclusive ? stop : stop - Long.signum(step);
        return stepsByMonths() ? countMonths(last) : countSteps(last);
    }

    /** The distance may need all 64 bits. No query can read more values than a long can count. */
    private long countSteps(long last) {
        long steps = step > 0 ? Long.divideUnsigned(last - next, step) : Long.divideUnsigned(next - last, -step);
        return steps < 0 ? Long.MAX_VALUE : LongMath.saturatedAdd(steps, 1);
    }

    private long countMonths(long last) {
        long count = 0;
        for (long value = next; step > 0 ? value <= last : value >= last; value = monthsAfter(value)) {
            count++;
        }
        return count;
    }

    /** Each step starts from the value before it, so a day that a short month has cut stays cut. */
    private long monthsAfter(long epochMicros) {
        long day =
                LocalDate.ofEpochDay(Dates.dayOf(epochMicros)).plusMonths(step).toEpochDay();
        return LongMath.saturatedAdd(LongMath.saturatedMultiply(day, Dates.MICROS_PER_DAY), Dates.timeOf(epochMicros));
    }

    /** Whether values can be found only one after another. */
    boolean stepsByMonths() {
        return arguments[2].type().kind() == Kind.INTERVAL_MONTH;
    }

    /** Returns the value so many steps after the next one. */
    long after(long steps) {
        return next + steps * step;
    }

    @Override
    public void appendTo(Vector out, int count) {
        if (!stepsByMonths()) {
            append(out, next, step, count);
            next = after(count);
            return;
        }
        for (int i = 0; i < count; i++) {
            out.appendWord(next);
            next = monthsAfter(next);
        }
    }
}

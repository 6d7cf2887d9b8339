package dev.tufa.exec.generate;

import com.google.common.math.LongMath;
import dev.tufa.exec.column.MaterializedBatch;
import dev.tufa.exec.column.Vector;
import dev.tufa.exec.error.SqlState;
import dev.tufa.exec.error.TufaException;
import dev.tufa.exec.function.Times;
import dev.tufa.exec.plan.Generator;
import dev.tufa.exec.type.Interval;
import dev.tufa.exec.type.Kind;
import dev.tufa.exec.type.Type;
import dev.tufa.exec.value.ValueFormatter;
import dev.tufa.exec.value.Zone;
import java.time.ZoneId;
import org.jspecify.annotations.Nullable;

/** Values a fixed step apart. */
final class Series implements Sequence {
    private final Generator generator;
    private final Vector[] scratch = Vector.array(3);
    private Vector[] arguments = scratch;
    private long next;
    private long step;
    private long stepHigh;

    /** The calendar of a series of instants. */
    private final @Nullable Zone zone;

    Series(Generator generator, ZoneId zone) {
        this.zone = generator.type().kind() == Kind.TIMESTAMP_TZ ? new Zone(zone) : null;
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
        stepHigh = arguments[2].high(row);
        if (step == 0) {
            throw new TufaException(SqlState.INVALID_PARAMETER_VALUE, "the step of a series must not be zero");
        }
        long stop = arguments[1].words()[row];
        boolean inclusive = generator.operation() == Generator.Operation.SERIES;
        if (stop == next || (stop > next) != (step > 0)) {
            return stop == next && inclusive ? 1 : 0;
        }
        long last = inclusive ? stop : stop - Long.signum(step);
        return followsCalendar() ? countOneByOne(last) : countSteps(last);
    }

    /** The distance may need all 64 bits. No query can read more values than a long can count. */
    private long countSteps(long last) {
        long steps = step > 0 ? Long.divideUnsigned(last - next, step) : Long.divideUnsigned(next - last, -step);
        return steps < 0 ? Long.MAX_VALUE : LongMath.saturatedAdd(steps, 1);
    }

    private long countOneByOne(long last) {
        long count = 0;
        for (long value = next; step > 0 ? value <= last : value >= last; value = successor(value)) {
            count++;
        }
        return count;
    }

    /** Each step starts from the value before it, so a day that a short month has cut stays cut. */
    private long successor(long time) {
        long moved = Times.addSaturated(time, 1, stepHigh, step, zone);
        if (step > 0 ? moved <= time : moved >= time) {
            throw new TufaException(
                    SqlState.INVALID_PARAMETER_VALUE,
                    "a series makes no progress from %s with a step of %s; give all the step's fields one sign"
                            .formatted(
                                    ValueFormatter.toText(generator.type(), 0, time),
                                    ValueFormatter.toText(Type.INTERVAL, stepHigh, step)));
        }
        return moved;
    }

    /** Whether the values of the series that was started last can be found only one after another. */
    boolean followsCalendar() {
        return arguments[2].type().kind() == Kind.INTERVAL
                && (Interval.months(stepHigh, step) != 0 || (zone != null && Interval.days(stepHigh, step) != 0));
    }

    /** Returns the value so many steps after the next one. */
    long after(long steps) {
        return next + steps * step;
    }

    @Override
    public void appendTo(Vector out, int count) {
        if (!followsCalendar()) {
            append(out, next, step, count);
            next = after(count);
            return;
        }
        for (int i = 0; i < count; i++) {
            out.appendWord(next);
            next = successor(next);
        }
    }
}

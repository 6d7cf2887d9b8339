package dev.tufa.exec.accumulator;

import dev.tufa.exec.column.Vector;
import dev.tufa.exec.memory.Workspace;
import dev.tufa.exec.plan.AggregateCall;
import dev.tufa.exec.plan.AggregateFunction;
import dev.tufa.exec.type.Int128;
import dev.tufa.exec.type.Interval;
import dev.tufa.exec.type.Type;
import dev.tufa.exec.value.IntervalMath;
import dev.tufa.exec.value.Ranges;
import java.util.List;

/** Sums the months, the days and the times of intervals, each on its own. */
final class IntervalSum implements Accumulator {
    private static final int FIELDS = 3;

    private final List<ExactSum> sums;
    private final Vector[] fields = Vector.array(FIELDS);

    IntervalSum(Totals totals) {
        this.sums = List.of(new ExactSum(0, totals), new ExactSum(0, totals), new ExactSum(0, totals));
    }

    @Override
    public List<Type> stateTypes() {
        return sums.stream().map(sum -> sum.stateTypes().get(0)).toList();
    }

    @Override
    public void resize(int capacity, Workspace workspace) {
        sums.forEach(sum -> sum.resize(capacity, workspace));
    }

    @Override
    public void add(int[] groups, int groupCount, Vector values) {
        long[] months = fields[0].resetWords(Type.BIGINT, values.count());
        long[] days = fields[1].resetWords(Type.BIGINT, values.count());
        long[] micros = fields[2].resetWords(Type.BIGINT, values.count());
        long[] words = values.words();
        for (int i = 0; i < values.count(); i++) {
            long high = values.high(i);
            months[i] = Interval.months(high, words[i]);
            days[i] = Interval.days(high, words[i]);
            micros[i] = Interval.micros(high, words[i]);
        }
        for (Vector field : fields) {
            field.measureRange();
            field.addNulls(values);
        }
        merge(groups, groupCount, fields, 0);
    }

    @Override
    public void merge(int[] groups, int groupCount, Vector[] states, int first) {
        for (int i = 0; i < FIELDS; i++) {
            sums.get(i).merge(groups, groupCount, states, first + i);
        }
    }

    @Override
    public void write(int from, int count, Vector[] out, int first) {
        for (int i = 0; i < FIELDS; i++) {
            sums.get(i).write(from, count, out, first + i);
        }
    }

    @Override
    public void clear(int groupCount) {
        sums.forEach(sum -> sum.clear(groupCount));
    }

    @Override
    public long memorySize() {
        return sums.stream().mapToLong(ExactSum::memorySize).sum();
    }

    /** Writes the SUM or AVG of each group, from its states and its count of values. */
    static void results(AggregateCall call, Vector[] states, int first, Vector counts, Vector out) {
        out.clear(call.type());
        try {
            for (int i = 0; i < counts.count(); i++) {
                double count = (double) counts.words()[i];
                if (count == 0) {
                    out.appendNull();
                } else if (call.function() == AggregateFunction.SUM) {
                    out.appendInterval(word(states[first], i), word(states[first + 1], i), word(states[first + 2], i));
                } else {
                    IntervalMath.appendScaled(
                            number(states[first], i) / count,
                            number(states[first + 1], i) / count,
                            number(states[first + 2], i) / count,
                            out);
                }
            }
        } catch (ArithmeticException _overflow) {
            throw Ranges.exceeded("the sum", call.type());
        }
    }

    private static long word(Vector sums, int row) {
        if (!Int128.fitsWord(sums.high(row), sums.words()[row])) {
            throw new ArithmeticException();
        }
        return sums.words()[row];
    }

    private static double number(Vector sums, int row) {
        long word = sums.words()[row];
        return Int128.fitsWord(sums.high(row), word)
                ? (double) word
                : Int128.toBigInteger(sums.high(row), word).doubleValue();
    }
}

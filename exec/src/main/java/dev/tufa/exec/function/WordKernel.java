package dev.tufa.exec.function;

import dev.tufa.exec.column.Vector;
import dev.tufa.exec.error.TufaException;
import dev.tufa.exec.plan.Expr;
import dev.tufa.exec.type.Type;
import dev.tufa.exec.value.Dates;
import dev.tufa.exec.value.Ranges;
import dev.tufa.exec.value.ValueFormatter;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Runs a {@link WordFunction} on the rows that are not NULL. */
final class WordKernel implements Kernel {
    private final Expr.Call call;
    private final WordFunction function;
    private final long parameter;
    private final @Nullable Kernel wide;
    private long[] zeros = {};

    WordKernel(Expr.Call call, WordFunction function) {
        this(call, function, 0, null);
    }

    /** Makes a kernel that hands a batch to {@code wide}, if there is one, when words do not suffice. */
    WordKernel(Expr.Call call, WordFunction function, long parameter, @Nullable Kernel wide) {
        this.call = call;
        this.function = function;
        this.parameter = parameter;
        this.wide = wide;
    }

    @Override
    public void apply(Vector[] in, int count, Vector out) {
        if (wide != null && hasHighs(in)) {
            wide.apply(in, count, out);
            return;
        }
        Type type = call.type();
        long[] words = out.resetWords(type, count);
        Kernels.addNulls(in, out);
        long[] right = in.length > 1 ? in[1].words() : zeros(count);
        int stop = function.loop(in[0].words(), right, out.nullFlags(), count, parameter, type, words);
        if (stop < count) {
            if (wide == null) {
                throw outOfRange(call, in, stop);
            }
            wide.apply(in, count, out);
        } else if (!type.kind().isFloating()) {
            bound(in[0], out);
        }
    }

    /** The parts of a time have ranges that need not be measured. A NULL's word is 0. */
    private void bound(Vector operand, Vector out) {
        if (function == WordFunction.TIME_OF) {
            out.setRange(0, Dates.MICROS_PER_DAY - 1);
        } else if (function == WordFunction.HOUR && operand.min() >= 0 && operand.max() < Dates.MICROS_PER_DAY) {
            out.setRange(0, operand.max() / Dates.MICROS_PER_HOUR);
        } else if (function == WordFunction.DAY_OF && out.nulls() == null && operand.min() != Long.MIN_VALUE) {
            out.setRange(Dates.dayOf(operand.min()), Dates.dayOf(operand.max()));
        } else {
            out.measureRange();
        }
    }

    private long[] zeros(int count) {
        if (zeros.length < count) {
            zeros = new long[Math.max(count, 2 * zeros.length)];
        }
        return zeros;
    }

    static boolean hasHighs(Vector[] in) {
        return in[0].comparesHighs() || in[in.length - 1].comparesHighs();
    }

    /** Returns the error for a row whose result does not fit the call's type. */
    static TufaException outOfRange(Expr.Call call, Vector[] in, int row) {
        List<String> values = new ArrayList<>();
        for (int i = 0; i < in.length; i++) {
            values.add(ValueFormatter.toText(Kernels.operandType(call, i), in[i], row));
        }
        String calculation = switch (call.function()) {
            case CAST, ASSIGN -> "value " + values.get(0);
            case ADD -> String.join(" + ", values);
            case SUBTRACT -> String.join(" - ", values);
            case MULTIPLY -> String.join(" * ", values);
            case DIVIDE -> String.join(" / ", values);
            case NEGATE -> "-(" + values.get(0) + ")";
            default -> call.function().name().toLowerCase(Locale.ROOT) + "(" + String.join(", ", values) + ")";
        };
        return Ranges.exceeded(calculation, call.type());
    }
}

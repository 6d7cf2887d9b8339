package dev.tufa.exec.function;

import dev.tufa.exec.column.Vector;
import dev.tufa.exec.error.SqlState;
import dev.tufa.exec.error.TufaException;
import dev.tufa.exec.plan.Expr;
import dev.tufa.exec.plan.Function;
import dev.tufa.exec.type.IntervalField;
import dev.tufa.exec.type.Kind;
import dev.tufa.exec.type.Supertypes;
import dev.tufa.exec.type.Type;
import dev.tufa.exec.value.Dates;
import dev.tufa.exec.value.Decimals;
import dev.tufa.exec.value.Ranges;
import dev.tufa.exec.value.Zone;

/** Finds the kernels of casts. */
public final class Casts {
    private Casts() {}

    /** Whether every value keeps its physical form, so that the cast needs no work. */
    public static boolean isFree(Type from, Type to) {
        if (isExactNumber(from) && isExactNumber(to)) {
            return from.scale() == to.scale() && widens(from, to);
        } else if (from.kind() == Kind.INTERVAL && to.kind() == Kind.INTERVAL) {
            return from.precision() >= to.precision();
        } else if (from.kind() == Kind.VARCHAR && to.kind() == Kind.VARCHAR) {
            return to.precision() == 0 || (from.precision() != 0 && from.precision() <= to.precision());
        }
        if (from.kind().isNested()) {
            return from.kind() == to.kind() && childrenAreFree(from, to);
        }
        return from.kind() == to.kind() || (from.kind() == Kind.REAL && to.kind() == Kind.DOUBLE);
    }

    /** A packed decimal is longer than a packed integer. */
    private static boolean childrenAreFree(Type from, Type to) {
        boolean free = from.children().size() == to.children().size();
        for (int i = 0; free && i < from.children().size(); i++) {
            free = Supertypes.source(from, to, i) == i
                    && isFree(from.child(i), to.child(i))
                    && from.child(i).kind().isInteger() == to.child(i).kind().isInteger();
        }
        return free;
    }

    /** Returns what a cast multiplies words by, if that is all it does to the values that it accepts; else 0. */
    public static long factor(Type from, Type to) {
        int digits = to.scale() - from.scale();
        if (isExactNumber(from) && isExactNumber(to) && digits >= 0 && digits <= Type.WORD_PRECISION) {
            return Decimals.powerOfTen(digits);
        }
        return from.kind() == Kind.DATE && to.kind() == Kind.TIMESTAMP ? Dates.MICROS_PER_DAY : 0;
    }

    /** Copies values as another type with the same physical form. Text is lent. */
    public static void relabel(Vector values, Type type, Vector out) {
        if (type.kind().isBytes() && values.dictionary() == null) {
            TextSlicer.lend(values, type, out);
            out.addNulls(values);
        } else {
            out.clear(type);
            out.append(values);
        }
    }

    static boolean isExactNumber(Type type) {
        return type.kind().isInteger() || type.kind() == Kind.DECIMAL;
    }

    private static boolean widens(Type from, Type to) {
        int digits = Failures.digits(from);
        return (from.kind().isInteger() && to.kind().isInteger())
                ? digits <= Failures.digits(to)
                : Failures.holds(to, digits);
    }

    static Kernel of(Expr.Call call) {
        return of(call.function(), Kernels.operandType(call, 0), call.type(), Zone.utc());
    }

    /** Returns the kernel of CAST or ASSIGN. */
    public static Kernel of(Function function, Type from, Type to, Zone zone) {
        Expr.Call call = Expr.Call.of(function, to, new Expr.ColumnRef(0, from));
        if (isFree(from, to)) {
            return (in, count, out) -> relabel(in[0], to, out);
        } else if (from.kind().isNested() && from.kind() == to.kind()) {
            return new NestedCast(from, to, (source, target) -> of(function, source, target, zone));
        } else if (to.kind() == Kind.VARCHAR) {
            return TextCasts.toText(from, to, function == Function.ASSIGN, zone);
        } else if (from.kind() == Kind.VARCHAR) {
            return TextCasts.fromText(to, zone);
        } else if (from.kind().isNumeric() && to.kind().isNumeric()) {
            return betweenNumbers(call, from, to);
        } else if (from.kind() == Kind.BOOLEAN && to.kind().isInteger()) {
            return new WordKernel(call, WordFunction.IDENTITY);
        } else if (from.kind().isInteger() && to.kind() == Kind.BOOLEAN) {
            return new WordKernel(call, WordFunction.IS_NOT_ZERO);
        } else if (from.kind() == Kind.TIMESTAMP && to.kind() == Kind.DATE) {
            return new WordKernel(call, WordFunction.DAY_OF);
        } else if (to.kind() == Kind.TIME && (from.kind() == Kind.TIMESTAMP || from.kind() == Kind.INTERVAL)) {
            return new WordKernel(call, WordFunction.TIME_OF);
        } else if (to.kind() == Kind.INTERVAL && (from.kind() == Kind.TIME || from.kind() == Kind.INTERVAL)) {
            return IntervalKernels.cut(call, IntervalField.lastOf(to));
        } else if (from.kind() == Kind.TIMESTAMP_TZ || to.kind() == Kind.TIMESTAMP_TZ) {
            return from.kind() == Kind.TIMESTAMP || to.kind() == Kind.TIMESTAMP
                    ? ZoneKernels.cast(to, zone)
                    : throughTimestamp(function, from, to, zone);
        } else if (factor(from, to) != 0) {
            return multiplying(factor(from, to), to, new WordKernel(call, WordFunction.TIMES, factor(from, to), null));
        }
        throw new TufaException(
                SqlState.CANNOT_COERCE, "cannot cast type %s to %s".formatted(from.sqlName(), to.sqlName()));
    }

    private static Kernel throughTimestamp(Function function, Type from, Type to, Zone zone) {
        Kernel first = of(function, from, Type.TIMESTAMP, zone);
        Kernel second = of(function, Type.TIMESTAMP, to, zone);
        Vector[] local = Vector.array(1);
        return (in, count, out) -> {
            first.apply(in, count, local[0]);
            second.apply(local, count, out);
        };
    }

    private static Kernel betweenNumbers(Expr.Call call, Type from, Type to) {
        if (from.kind().isFloating()) {
            if (to.kind() == Kind.DECIMAL) {
                return (in, count, out) -> DecimalCasts.fromFloat(call, in, count, out);
            }
            return new WordKernel(
                    call, to.kind() == Kind.REAL ? WordFunction.DOUBLE_TO_REAL : WordFunction.FLOAT_TO_INTEGER);
        } else if (to.kind().isFloating()) {
            return from.kind() == Kind.DECIMAL
                    ? DecimalCasts.toFloat(from, to)
                    : new WordKernel(call, WordFunction.INTEGER_TO_FLOAT);
        }
        Kernel checked = NumberKernels.decimal(call, WordFunction.RESCALE, (value, unused) -> value);
        return factor(from, to) == 0 ? checked : multiplying(factor(from, to), to, checked);
    }

    /** Returns a kernel that multiplies without checks where the operand's range allows. */
    private static Kernel multiplying(long factor, Type to, Kernel checked) {
        long lowest = Ranges.min(to) / factor;
        long highest = Ranges.max(to) / factor;
        return (in, count, out) -> {
            Vector values = in[0];
            if (values.highs() != null || values.min() < lowest || values.max() > highest) {
                checked.apply(in, count, out);
                return;
            }
            multiply(values.words(), factor, count, out.resetWords(to, count));
            out.setRange(values.min() * factor, values.max() * factor);
            out.addNulls(values);
        };
    }

    private static void multiply(long[] words, long factor, int count, long[] out) {
        for (int i = 0; i < count; i++) {
            out[i] = words[i] * factor;
        }
    }
}

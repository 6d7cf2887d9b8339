package dev.tufa.exec.function;

import dev.tufa.exec.column.Vector;
import dev.tufa.exec.plan.Expr;
import dev.tufa.exec.plan.Function;
import dev.tufa.exec.type.Kind;
import dev.tufa.exec.type.Type;
import dev.tufa.exec.value.Ranges;
import dev.tufa.exec.value.ValueFormatter;
import dev.tufa.exec.value.Zone;

/** The kernels that depend on a time zone, whose name is their last operand. */
final class ZoneKernels {
    private final Expr.Call call;
    private final Type type;
    private final Zone zone = Zone.utc();

    private ZoneKernels(Expr.Call call) {
        this.call = call;
        this.type = call.type();
    }

    static Kernel cast(Expr.Call call) {
        ZoneKernels kernels = new ZoneKernels(call);
        Type from = Kernels.operandType(call, 0);
        Kernel cast = Casts.of(Function.CAST, from, call.type(), kernels.zone);
        if (from.kind().isExactWord() && call.type().kind().isExactWord()) {
            return kernels::convert;
        }
        return (in, count, out) -> {
            kernels.select(in[1], 0);
            cast.apply(new Vector[] {in[0]}, count, out);
        };
    }

    /** Returns the cast between TIMESTAMP and TIMESTAMP WITH TIME ZONE in one zone, for the items of nested values. */
    static Kernel cast(Type to, Zone zone) {
        return (in, count, out) -> {
            out.clear(to);
            for (int row = 0; row < count; row++) {
                if (in[0].isNull(row)) {
                    out.appendNull();
                } else {
                    out.appendWord(convert(in[0].words()[row], to, zone));
                }
            }
        };
    }

    static Kernel add(Expr.Call call) {
        return new ZoneKernels(call)::add;
    }

    /** Every local time has an instant, and every instant a text, in the connection's zone. */
    static boolean castCanRaise(Expr.Call call) {
        Kind from = Kernels.operandType(call, 0).kind();
        boolean ownZone =
                call.operands().get(1) instanceof Expr.Call name && name.function() == Function.LOCAL_TIMESTAMP;
        return !ownZone || !(from == Kind.TIMESTAMP || call.type().kind() == Kind.VARCHAR);
    }

    private void convert(Vector[] in, int count, Vector out) {
        long[] values = in[0].words();
        long[] words = out.resetWords(type, count);
        Kernels.addNulls(in, out);
        for (int row = 0; row < count; row++) {
            words[row] = out.isNull(row) ? 0 : convert(values[row], type, select(in[1], row));
        }
        out.measureRange();
    }

    private static long convert(long word, Type to, Zone zone) {
        if (to.kind() == Kind.TIMESTAMP_TZ) {
            return zone.toInstant(word);
        }
        long local = zone.toLocal(word);
        if (!Ranges.holds(to, local)) {
            throw Ranges.exceeded(ValueFormatter.toText(Type.TIMESTAMP_TZ, 0, word), to);
        }
        return local;
    }

    private void add(Vector[] in, int count, Vector out) {

        long[] words = out.resetWords(type, count);
        Kernels.addNulls(in, out);
        select(in[2], 0);
        int row = 0;
        try {
            for (; row < count; row++) {
                words[row] = out.isNull(row) ? 0 : shift(in[0].words()[row], in[1], row);
            }
        } catch (ArithmeticException e) {
            String start = ValueFormatter.toText(type, in[0], row);
            throw Ranges.exceeded(
                    start + " + " + ValueFormatter.toText(Kernels.operandType(call, 1), in[1], row), type);
        }
        out.measureRange();
    }

    private long shift(long instant, Vector intervals, int row) {
        return Times.checked(
                Times.addInZone(instant, 1, intervals.high(row), intervals.words()[row], zone), type);
    }

    private Zone select(Vector names, int row) {
        zone.select(names.bytes(), names.starts()[row], names.ends()[row]);
        return zone;
    }
}

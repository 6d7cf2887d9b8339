package dev.tufa.exec.library;

import dev.tufa.exec.column.SelectionVector;
import dev.tufa.exec.column.Vector;
import dev.tufa.exec.error.TufaException;
import dev.tufa.exec.function.Casts;
import dev.tufa.exec.function.Kernel;
import dev.tufa.exec.plan.Function;
import dev.tufa.exec.registry.Invocation;
import dev.tufa.exec.type.Type;
import dev.tufa.exec.value.Zone;

/** A cast that gives NULL for a value that it cannot convert. A batch with such a value is converted row by row. */
final class TryCast implements Kernel {
    private final Type type;
    private final Kernel cast;
    private final int[] position = new int[1];
    private final SelectionVector oneRow = SelectionVector.borrow(position, 1);
    private final Vector[] operand = new Vector[1];
    private final Vector scratch = new Vector();
    private final Vector converted = new Vector();

    TryCast(Invocation call) {
        this.type = call.type();
        this.cast = Casts.of(
                Function.CAST,
                call.argumentType(0),
                type,
                new Zone(call.statement().start().getZone()));
    }

    @Override
    public void apply(Vector[] in, int count, Vector out) {
        if (converts(in[0], out)) {
            return;
        }
        out.clear(type);
        for (int i = 0; i < count; i++) {
            position[0] = i;
            if (converts(in[0].read(oneRow, scratch), converted)) {
                out.append(converted);
            } else {
                out.appendNull();
            }
        }
    }

    private boolean converts(Vector values, Vector out) {
        operand[0] = values;
        try {
            cast.apply(operand, values.count(), out);
            return true;
        } catch (TufaException e) {
            rethrowUnlessBadValue(e);
            return false;
        }
    }

    static void rethrowUnlessBadValue(TufaException e) {
        if (!e.state().code().startsWith("22")) {
            throw e;
        }
    }
}

package dev.tufa.jdbc.internal.mapping;

import dev.tufa.exec.column.Vector;
import dev.tufa.exec.error.SqlState;
import dev.tufa.exec.error.TufaException;
import dev.tufa.exec.function.Kernel;
import dev.tufa.exec.registry.Invocation;
import dev.tufa.exec.type.Type;
import dev.tufa.exec.value.Ranges;

/** Runs an application's batch-wise code, and checks what later kernels take on trust about its result. */
public record CheckedKernel(Invocation call, Kernel code) implements Kernel {
    @Override
    public void apply(Vector[] in, int count, Vector out) {
        Type type = call.type();
        out.clear(type);
        code.apply(in, count, out);
        if (out.count() != count
                || out.type().kind() != type.kind()
                || out.type().scale() != type.scale()) {
            throw new TufaException(
                    SqlState.DATATYPE_MISMATCH,
                    "function %s gave %d values of %s for %d rows, and must give one %s for each"
                            .formatted(call.name(), out.count(), out.type().sqlName(), count, type.sqlName()));
        }
        out.setType(type);
        if (type.kind().isExactWord() && out.highs() == null) {
            out.measureRange();
            if (!Ranges.holds(type, out.min()) || !Ranges.holds(type, out.max())) {
                throw Ranges.exceeded("a result of " + call.name(), type);
            }
        }
    }
}

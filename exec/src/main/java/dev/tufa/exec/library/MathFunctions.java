package dev.tufa.exec.library;

import dev.tufa.exec.registry.Declarations;
import dev.tufa.exec.registry.FunctionSet;

import static dev.tufa.exec.type.Type.DOUBLE;

/** Functions of floating-point numbers. */
public final class MathFunctions implements FunctionSet {
    @Override
    public void declare(Declarations functions) {
        functions.named("cbrt").types(DOUBLE, DOUBLE).neverFails().doubles(row -> Math.cbrt(row.real(0)));
    }
}

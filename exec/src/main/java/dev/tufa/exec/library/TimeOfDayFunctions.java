package dev.tufa.exec.library;

import dev.tufa.exec.registry.Declarations;
import dev.tufa.exec.registry.FunctionSet;
import dev.tufa.exec.type.Type;
import dev.tufa.exec.value.Dates;

/** The functions that make TIME and TIMESTAMP WITH TIME ZONE values. */
public final class TimeOfDayFunctions implements FunctionSet {
    @Override
    public void declare(Declarations functions) {
        functions.named("to_timestamp").types(Type.TIMESTAMP_TZ, Type.DOUBLE).words(row -> {
            double seconds = row.real(0);
            if (!Double.isFinite(seconds)) {
                throw row.outOfRange();
            }
            return (long) Math.rint(seconds * Dates.MICROS_PER_SECOND);
        });
        functions
                .named("make_time")
                .types(Type.TIME, Type.INTEGER, Type.INTEGER, Type.DOUBLE)
                .words(row -> {
                    double seconds = row.real(2);
                    boolean valid =
                            row.word(0) >= 0 && row.word(1) >= 0 && row.word(1) < 60 && seconds >= 0 && seconds <= 60;
                    if (!valid) {
                        throw row.outOfRange();
                    }
                    return row.word(0) * Dates.MICROS_PER_HOUR
                            + row.word(1) * Dates.MICROS_PER_MINUTE
                            + (long) Math.rint(seconds * Dates.MICROS_PER_SECOND);
                });
    }
}

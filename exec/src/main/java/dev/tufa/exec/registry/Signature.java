package dev.tufa.exec.registry;

import dev.tufa.exec.plan.Expr;
import dev.tufa.exec.type.Type;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The types to which a call's arguments are converted, and the type of its result. */
public record Signature(List<Type> parameters, Type result) {
    public Signature {
        parameters = List.copyOf(parameters);
    }

    /** Gives the types of a function that takes arguments of more than one type. */
    @FunctionalInterface
    public interface Resolver {
        /**
         * Returns a parameter for each argument, to which the planner casts it, or null if the arguments do not fit.
         * Of an argument, only its type and, if it is a literal, its value mean anything. A bare NULL is VARCHAR.
         */
        @Nullable
        Signature resolve(List<Expr> arguments);
    }
}

package dev.tufa.exec.registry;

import com.google.common.collect.Lists;
import dev.tufa.exec.function.Kernel;
import dev.tufa.exec.plan.Expr;
import dev.tufa.exec.type.Type;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;

/**
 * One form of a scalar function.
 *
 * @param isSafe whether no row can make it fail, given the expressions that are its arguments
 * @param isStrict whether it is NULL wherever an argument is
 */
public record Overload(
        List<String> names,
        Parameters parameters,
        Predicate<List<Expr>> isSafe,
        Stability stability,
        boolean isStrict,
        Function<Invocation, Kernel> kernels) {

    /** For how long the same arguments give the same value. */
    public enum Stability {
        IMMUTABLE,
        /** For one statement. */
        STABLE,
        VOLATILE
    }

    /** What an overload takes and gives. */
    public sealed interface Parameters {
        String description();
    }

    /** Parameters of set types, of which the first {@code required} must be given. */
    public record Fixed(List<Type> types, int required, Type result) implements Parameters {
        @Override
        public String description() {
            return String.join(", ", Lists.transform(types, Type::sqlName));
        }
    }

    /** Parameters whose types follow from the arguments. */
    public record Generic(String description, Signature.Resolver resolver) implements Parameters {}

    public String name() {
        return names.get(0);
    }

    /** Returns the name and types by which a plan refers to this. */
    public String key() {
        return name() + "(" + parameters.description() + ")";
    }
}

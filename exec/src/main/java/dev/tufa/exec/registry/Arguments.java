package dev.tufa.exec.registry;

import com.google.common.collect.Lists;
import dev.tufa.exec.error.TufaException;
import dev.tufa.exec.plan.Expr;
import dev.tufa.exec.type.Type;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Tests of a call's arguments that several declarations share. */
public final class Arguments {
    private Arguments() {}

    /** Returns a resolver that prints at least {@code fewest} arguments of any type as text. */
    public static Signature.Resolver allAsText(int fewest, Type result) {
        return arguments -> arguments.size() < fewest
                ? null
                : new Signature(Collections.nCopies(arguments.size(), Type.VARCHAR), result);
    }

    /** Returns a resolver that takes one or more arguments as they are. */
    public static Signature.Resolver anyTypes(Type result) {
        return arguments -> arguments.isEmpty() ? null : new Signature(Lists.transform(arguments, Expr::type), result);
    }

    /** Whether an argument is a positive literal. */
    public static boolean isPositive(Expr argument) {
        return argument instanceof Expr.Literal literal && literal.value() instanceof Number n && n.longValue() > 0;
    }

    /** Returns the text of a literal argument, {@code ""} if it is left off, and else null. */
    public static @Nullable String literalText(List<Expr> arguments, int index) {
        if (index >= arguments.size()) {
            return "";
        }
        return arguments.get(index) instanceof Expr.Literal literal && literal.value() instanceof String text
                ? text
                : null;
    }

    /** Whether an action, such as compiling a literal pattern, raises no error. */
    public static boolean succeeds(Runnable action) {
        try {
            action.run();
            return true;
        } catch (TufaException _raisedWhenARowGetsThere) {
            return false;
        }
    }
}

package dev.tufa.exec.registry;

import dev.tufa.exec.plan.Expr;
import dev.tufa.exec.type.Type;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One call in a plan, as the maker of its kernel sees it.
 *
 * @param type the result's type
 */
public record Invocation(String name, List<Expr> arguments, Type type, StatementContext statement) {
    /** Returns an argument's type, which is to be trusted over that of its vector. */
    public Type argumentType(int index) {
        return arguments.get(index).type();
    }

    /** Returns an argument's logical value if it is a literal, and else null. */
    public @Nullable Object literal(int index) {
        return arguments.get(index) instanceof Expr.Literal literal ? literal.value() : null;
    }
}

package dev.tufa.exec.library;

import dev.tufa.exec.plan.Expr;
import dev.tufa.exec.registry.Signature;
import dev.tufa.exec.type.Kind;
import dev.tufa.exec.type.Supertypes;
import dev.tufa.exec.type.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Signatures that the functions of arrays, maps and rows share. Each is null where the arguments do not fit. */
final class ItemTypes {
    private ItemTypes() {}

    /** Takes one value of a kind, and then at least {@code required} of some more parameters. */
    static Signature.Resolver one(Kind kind, UnaryOperator<Type> result, int required, Type... more) {
        return arguments -> {
            int extra = arguments.size() - 1;
            Type first = extra < required || extra > more.length ? null : as(kind, arguments.get(0));
            if (first == null) {
                return null;
            }
            List<Type> parameters = new ArrayList<>(List.of(first));
            for (int i = 0; i < extra; i++) {
                if (!converts(arguments.get(i + 1), more[i])) {
                    return null;
                }
                parameters.add(more[i]);
            }
            return new Signature(parameters, result.apply(first));
        };
    }

    /**
     * Takes arrays ({@code A}), elements ({@code E}) and integers ({@code I}) as the pattern spells them. The arrays and
     * elements get one element type, and the result follows from the array of that.
     */
    static Signature.Resolver alike(String pattern, UnaryOperator<Type> result) {
        return arguments -> {
            Type element = arguments.size() == pattern.length() ? commonElement(pattern, arguments) : null;
            if (element == null) {
                return null;
            }
            Type array = Type.list(element);
            List<Type> parameters = pattern.chars()
                    .mapToObj(letter -> letter == 'A' ? array : letter == 'E' ? element : Type.BIGINT)
                    .toList();
            return new Signature(parameters, result.apply(array));
        };
    }

    /** Whether an argument is a string literal or NULL, which takes the type of what it meets. */
    static boolean isUntyped(Expr argument) {
        return argument instanceof Expr.Literal && argument.type().kind() == Kind.VARCHAR;
    }

    private static @Nullable Type commonElement(String pattern, List<Expr> arguments) {
        Type common = Type.VARCHAR;
        for (int i = 0; common != null && i < pattern.length(); i++) {
            Type type = arguments.get(i).type();
            if (pattern.charAt(i) == 'I') {
                common = converts(arguments.get(i), Type.BIGINT) ? common : null;
            } else if (pattern.charAt(i) == 'E') {
                common = Supertypes.ofItems(common, type);
            } else {
                Type array = as(Kind.LIST, arguments.get(i));
                common = array == null ? null : Supertypes.ofItems(common, array.element());
            }
        }
        return common;
    }

    private static @Nullable Type as(Kind kind, Expr argument) {
        if (kind == Kind.LIST && isUntyped(argument)) {
            return Type.list(Type.VARCHAR);
        }
        return argument.type().kind() == kind ? argument.type() : null;
    }

    private static boolean converts(Expr argument, Type parameter) {
        Kind kind = argument.type().kind();
        return isUntyped(argument)
                || kind == parameter.kind()
                || (kind.isInteger() && parameter.kind().isInteger());
    }
}

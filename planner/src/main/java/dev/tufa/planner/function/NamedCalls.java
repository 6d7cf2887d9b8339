package dev.tufa.planner.function;

import dev.tufa.exec.plan.Expr;
import dev.tufa.exec.registry.Overload;
import dev.tufa.exec.registry.Registry;
import dev.tufa.exec.registry.Signature;
import dev.tufa.exec.type.Kind;
import dev.tufa.exec.type.Type;
import dev.tufa.planner.type.Coercion;
import dev.tufa.planner.type.Types;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/** Chooses among the registry's overloads of a name, and calls the one that fits best. */
final class NamedCalls {
    static final int NO_FIT = 1_000_000;

    /** An overload with a fixed signature that needs only widening is preferred to a generic one. */
    private static final int GENERIC = 50;

    private static final int NARROWING = 5;

    private NamedCalls() {}

    static boolean exists(String name) {
        return !Registry.named(name).isEmpty();
    }

    static boolean isVolatile(String name) {
        return Registry.named(name).stream().anyMatch(overload -> overload.stability() == Overload.Stability.VOLATILE);
    }

    /** Returns the call, computed now if it is constant, or null if no overload takes these operands. */
    static @Nullable RexNode call(String name, List<RexNode> operands) {
        Overload best = null;
        Signature chosen = null;
        int lowest = NO_FIT;
        for (Overload overload : Registry.named(name)) {
            Signature signature = signature(overload, operands);
            if (signature != null) {
                int cost = overload.parameters() instanceof Overload.Fixed
                        ? cost(operands, signature.parameters())
                        : GENERIC;
                if (cost < lowest) {
                    best = overload;
                    chosen = signature;
                    lowest = cost;
                }
            }
        }
        if (best == null || chosen == null) {
            return null;
        }
        List<RexNode> exact = uncut(operands, chosen);
        Signature wider = exact.equals(operands) ? null : signature(best, exact);
        return wider == null ? call(best, chosen, operands) : call(best, wider, exact);
    }

    /** Reads the strings that stand for decimals or intervals whole, as the other operands' type might cut them. */
    private static List<RexNode> uncut(List<RexNode> operands, Signature signature) {
        List<RexNode> exact = new ArrayList<>(operands);
        for (int i = 0; i < exact.size(); i++) {
            Type wanted = signature.parameters().get(i);
            if (Casts.isUntyped(exact.get(i)) && (wanted.contains(Kind.DECIMAL) || wanted.contains(Kind.INTERVAL))) {
                exact.set(i, Casts.like(exact.get(i), wanted));
            }
        }
        return exact;
    }

    private static RexNode call(Overload overload, Signature signature, List<RexNode> operands) {
        List<RexNode> converted = new ArrayList<>(List.of(Literals.of(overload.key(), Type.VARCHAR)));
        for (int i = 0; i < operands.size(); i++) {
            converted.add(Casts.to(operands.get(i), signature.parameters().get(i)));
        }
        RexCall call = Kernels.named(overload.stability(), signature.result(), converted);
        return overload.stability() == Overload.Stability.IMMUTABLE ? Kernels.fold(call) : call;
    }

    private static @Nullable Signature signature(Overload overload, List<RexNode> operands) {
        if (overload.parameters() instanceof Overload.Generic generic) {
            return generic.resolver()
                    .resolve(operands.stream().map(NamedCalls::outline).toList());
        }
        Overload.Fixed fixed = (Overload.Fixed) overload.parameters();
        int count = operands.size();
        return count < fixed.required() || count > fixed.types().size()
                ? null
                : new Signature(fixed.types().subList(0, count), fixed.result());
    }

    /** Returns an expression with the operand's type and, if it is a literal, its value. */
    private static Expr outline(RexNode operand) {
        Type type = Casts.typeOf(operand);
        if (Types.isNull(operand.getType())) {
            return new Expr.Literal(null, type);
        }
        return operand instanceof RexLiteral literal
                ? new Expr.Literal(Literals.value(literal), type)
                : new Expr.ColumnRef(0, type);
    }

    static int cost(List<RexNode> operands, List<Type> parameters) {
        int cost = 0;
        for (int i = 0; i < operands.size(); i++) {
            cost += cost(operands.get(i), parameters.get(i).kind());
        }
        return cost;
    }

    private static int cost(RexNode operand, Kind wanted) {
        Type given = Casts.typeOf(operand);
        if (Types.isNull(operand.getType()) || given.kind() == wanted) {
            return 0;
        } else if (Casts.isUntyped(operand)) {
            return 1;
        } else if (!Coercion.isImplicit(given.kind(), wanted)) {
            return NO_FIT;
        } else if (given.kind().isInteger() && wanted.isInteger()) {
            return Coercion.wholeDigits(given) < Coercion.wholeDigits(Type.of(wanted)) ? 1 : NARROWING;
        }
        return given.kind() == Kind.TIMESTAMP_TZ ? NARROWING : 2;
    }
}

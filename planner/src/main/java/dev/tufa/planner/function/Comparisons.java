package dev.tufa.planner.function;

import dev.tufa.exec.plan.Function;
import dev.tufa.exec.type.Kind;
import dev.tufa.exec.type.Type;
import dev.tufa.planner.type.Coercion;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.rex.RexDynamicParam;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/** Comparisons, BETWEEN and IN lists. */
final class Comparisons {
    private Comparisons() {}

    /** Converts values so that the first can be compared with the others, or returns null if it cannot. */
    static @Nullable List<RexNode> align(List<RexNode> operands) {
        return align(operands, true);
    }

    private static @Nullable List<RexNode> align(List<RexNode> operands, boolean mayClamp) {
        List<RexNode> values = new ArrayList<>(Casts.resolve(operands));
        RexNode anchor = values.stream()
                .filter(value -> !(value instanceof RexLiteral))
                .findFirst()
                .orElse(values.get(0));
        values.replaceAll(value -> narrowed(value, Casts.typeOf(anchor)));
        Type common = Arithmetic.operandType(values);
        if (common == null) {
            return null;
        }
        boolean clamp = mayClamp && common.kind() == Kind.DECIMAL && onlyOneIsTooWide(values, common);
        values.replaceAll(
                value -> clamp && isTooWide(value, common) ? clamped(value, common) : Casts.alike(value, common));
        return values;
    }

    /** Whether one value may not fit the common type, while all others stay short of that type's extremes. */
    private static boolean onlyOneIsTooWide(List<RexNode> values, Type common) {
        return values.stream()
                        .filter(value -> Coercion.wholeDigits(Casts.typeOf(value)) >= Coercion.wholeDigits(common))
                        .count()
                == 1;
    }

    private static boolean isTooWide(RexNode value, Type common) {
        return Coercion.wholeDigits(Casts.typeOf(value)) > Coercion.wholeDigits(common);
    }

    /** Converts to a decimal type, with the type's extremes in place of the values that do not fit. */
    private static RexNode clamped(RexNode value, Type type) {
        BigDecimal bound = BigDecimal.TEN.pow(Coercion.wholeDigits(type));
        BigDecimal extreme = bound.subtract(BigDecimal.ONE.movePointLeft(type.scale()));
        Type boundType =
                Coercion.decimal(Type.MAX_PRECISION, Casts.typeOf(value).scale());
        RexNode decimal = Casts.alike(value, boundType);
        return Kernels.call(
                Function.CASE,
                type,
                Kernels.call(Function.GREATER_OR_EQUAL, Type.BOOLEAN, decimal, Literals.of(bound, boundType)),
                Literals.of(extreme, type),
                Kernels.call(Function.LESS_OR_EQUAL, Type.BOOLEAN, decimal, Literals.of(bound.negate(), boundType)),
                Literals.of(extreme.negate(), type),
                Casts.to(value, type));
    }

    static @Nullable RexNode compare(Function function, List<RexNode> operands) {
        List<RexNode> aligned = align(operands);
        return aligned == null ? null : Kernels.call(function, Type.BOOLEAN, aligned);
    }

    static @Nullable RexNode between(List<RexNode> operands) {
        RexNode low = compare(Function.GREATER_OR_EQUAL, List.of(operands.get(0), operands.get(1)));
        RexNode high = compare(Function.LESS_OR_EQUAL, List.of(operands.get(0), operands.get(2)));
        return low == null || high == null ? null : Logic.connect(Function.AND, List.of(low, high));
    }

    /** Looks constants up in a set, and compares the other items one by one. */
    static @Nullable RexNode in(List<RexNode> operands) {
        List<RexNode> aligned = align(operands);
        if (aligned == null) {
            return null;
        }
        RexNode value = aligned.get(0);
        List<RexNode> lookup = new ArrayList<>(List.of(value));
        List<RexNode> tests = new ArrayList<>();
        for (RexNode item : aligned.subList(1, aligned.size())) {
            if (item instanceof RexLiteral || item instanceof RexDynamicParam) {
                lookup.add(item);
            } else {
                tests.add(Kernels.call(Function.EQUAL, Type.BOOLEAN, value, item));
            }
        }
        if (lookup.size() > 1) {
            tests.add(0, Kernels.call(lookup.size() == 2 ? Function.EQUAL : Function.IN, Type.BOOLEAN, lookup));
        }
        return Logic.connect(Function.OR, tests);
    }

    static @Nullable RexNode nullIf(List<RexNode> operands) {
        List<RexNode> aligned = operands.size() == 2 ? align(operands, false) : null;
        return aligned == null ? null : Kernels.call(Function.NULLIF, Casts.typeOf(aligned.get(0)), aligned);
    }

    /**
     * Gives a literal the type of the column that it is compared with, if that loses nothing. The column then needs no
     * cast, so the comparison can skip segments and run on the stored form.
     */
    private static RexNode narrowed(RexNode value, Type column) {
        Type type = Casts.typeOf(value);
        boolean related = (Coercion.isExact(type.kind()) && Coercion.isExact(column.kind()))
                || (type.kind() == Kind.TIMESTAMP && column.kind() == Kind.DATE);
        if (!(value instanceof RexLiteral) || !related || Coercion.alike(type, column)) {
            return value;
        }
        RexNode narrow = Casts.to(value, column);
        return Casts.to(narrow, type).equals(value) ? narrow : value;
    }
}

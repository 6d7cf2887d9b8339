package dev.tufa.planner.function;

import static java.util.Objects.requireNonNull;

import dev.tufa.exec.pipeline.Checkpoint;
import dev.tufa.exec.plan.Function;
import dev.tufa.exec.type.Kind;
import dev.tufa.exec.type.Type;
import dev.tufa.planner.logical.Nodes;
import dev.tufa.planner.type.Coercion;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.calcite.rex.RexDynamicParam;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/** Comparisons, BETWEEN and IN lists. */
final class Comparisons {
    private Comparisons() {}

    /** Converts values so that the first can be compared with the others, or returns null if it cannot. Decimals after
     * the first must have one scale, if they may overflow their common type.
     */
    static @Nullable List<RexNode> align(List<RexNode> operands) {
        List<RexNode> values = prepared(operands);
        Type common = Arithmetic.operandType(values);
        if (common == null) {
            return null;
        }
        boolean saturate = overflows(values, common);
        for (int i = 0; i < values.size(); i++) {
            RexNode value = values.get(i);
            values.set(
                    i,
                    saturate && reachesExtreme(value, common)
                            ? Kernels.call(Function.SATURATE, common, value)
                            : Casts.alike(value, common));
        }
        return values;
    }

    private static List<RexNode> prepared(List<RexNode> operands) {
        Checkpoint.check();
        List<RexNode> typed = Casts.resolve(operands);
        List<RexNode> values = new ArrayList<>(typed.size());
        for (int i = 0; i < typed.size(); i++) {
            values.add(LongNumbers.forComparison(typed, i));
        }
        Type column = Casts.typeOf(anchor(values));
        for (int i = 0; i < values.size(); i++) {
            values.set(i, narrowed(values.get(i), column));
        }
        return values;
    }

    private static RexNode anchor(List<RexNode> values) {
        for (RexNode value : values) {
            if (!(value instanceof RexLiteral)) {
                return value;
            }
        }
        return values.get(0);
    }

    /** Whether the values need more than 38 digits together, so that some may not fit their common type. */
    private static boolean overflows(List<RexNode> values, @Nullable Type common) {
        return common != null
                && common.kind() == Kind.DECIMAL
                && Nodes.any(values, value -> Coercion.wholeDigits(Casts.typeOf(value)) > Coercion.wholeDigits(common));
    }

    private static boolean reachesExtreme(RexNode value, Type common) {
        return Coercion.wholeDigits(Casts.typeOf(value)) >= Coercion.wholeDigits(common);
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
        List<RexNode> values = prepared(operands);
        if (values.size() > 2 && Type.REAL.equals(Casts.common(values))) {
            // As in PostgreSQL, a list of constants meets a REAL as REALs, where a single one meets it as DOUBLE.
            values.replaceAll(value -> value instanceof RexLiteral ? Casts.to(value, Type.REAL) : value);
        }
        if (!overflows(values, Arithmetic.operandType(values))) {
            return inAligned(values);
        }
        Map<Integer, List<RexNode>> byScale = new LinkedHashMap<>();
        for (RexNode item : values.subList(1, values.size())) {
            byScale.computeIfAbsent(Casts.typeOf(item).scale(), scale -> new ArrayList<>(values.subList(0, 1)))
                    .add(item);
        }
        return Logic.connect(
                Function.OR,
                byScale.values().stream()
                        .map(group -> requireNonNull(inAligned(group)))
                        .toList());
    }

    private static @Nullable RexNode inAligned(List<RexNode> operands) {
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
        List<RexNode> values = operands.size() == 2 ? prepared(operands) : null;
        if (values == null) {
            return null;
        } else if (overflows(values, Arithmetic.operandType(values))) {
            Type type = Casts.typeOf(values.get(0));
            RexNode equal = requireNonNull(compare(Function.EQUAL, values));
            return Kernels.call(Function.CASE, type, equal, Literals.of(null, type), values.get(0));
        }
        List<RexNode> aligned = align(values);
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
        return Literals.fitsExactly(value, column) || Casts.to(narrow, type).equals(value) ? narrow : value;
    }
}

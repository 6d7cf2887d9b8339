package dev.tufa.planner.function;

import static java.util.Objects.requireNonNull;

import dev.tufa.exec.error.TufaException;
import dev.tufa.exec.plan.Function;
import dev.tufa.exec.registry.Overload;
import dev.tufa.exec.registry.Registry;
import dev.tufa.exec.type.Field;
import dev.tufa.exec.type.Kind;
import dev.tufa.exec.type.Type;
import dev.tufa.planner.type.Coercion;
import dev.tufa.planner.type.DeclaredType;
import dev.tufa.planner.type.Types;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexDynamicParam;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlOperator;
import org.jspecify.annotations.Nullable;

/** The operators of arrays, maps and rows. Their kernels are in the registry. */
public final class Composites {
    public static final SqlOperator ARRAY = new ScalarOperator("ARRAY", Composites::array);

    /** Two operands for each entry of a map: its key and its value. */
    public static final SqlOperator MAP = new ScalarOperator("MAP", Composites::map);

    /** A row, map or array, and then a field's name, a key or an index. */
    /** The select list expands it; anywhere else it is an error. */
    public static final SqlOperator ALL_FIELDS = new ScalarOperator(".*", operands -> {
        throw TufaException.unsupported("(row).* outside the select list");
    });

    public static final SqlOperator SUBSCRIPT =
            new ScalarOperator("operator []", operands -> NamedCalls.call("operator []", operands));

    public static final SqlOperator SLICE =
            new ScalarOperator("operator [:]", operands -> NamedCalls.call("operator [:]", operands));

    private Composites() {}

    /** Returns the operator that makes a row with these names for its fields. */
    public static SqlOperator struct(List<String> names) {
        return new ScalarOperator("ROW " + names, operands -> {
            List<Field> fields = new ArrayList<>();
            operands.forEach(operand -> fields.add(new Field(names.get(fields.size()), Casts.typeOf(operand))));
            List<RexNode> arguments = new ArrayList<>(
                    List.of(Literals.of(Registry.named("row").get(0).key(), Type.VARCHAR)));
            operands.forEach(operand -> arguments.add(Casts.to(operand, Casts.typeOf(operand))));
            return Kernels.fold(Kernels.named(
                    Overload.Stability.IMMUTABLE, DeclaredType.struct(fields).type(), arguments));
        });
    }

    /** Returns the operator of {@code value comparison ANY (array)}. */
    public static SqlOperator any(SqlKind comparison) {
        String name = comparison.sql + " any";
        return new ScalarOperator("operator " + comparison.sql + " ANY", given -> {
            List<RexNode> operands = withParametersTyped(given.get(0), given.get(1));
            RexNode call =
                    NamedCalls.call(name, List.of(comparable(operands.get(0), operands.get(1)), operands.get(1)));
            return comparison == SqlKind.EQUALS && call instanceof RexCall search ? asLookup(search) : call;
        });
    }

    /** A parameter that is bound to text takes its type from the other side. The overload does so only for literals. */
    private static List<RexNode> withParametersTyped(RexNode value, RexNode array) {
        if (isBoundText(array)) {
            return List.of(
                    value, Casts.like(array, Type.list(Casts.typeOf(value).withNullable(true))));
        } else if (isBoundText(value) && Casts.typeOf(array).kind() == Kind.LIST) {
            return List.of(
                    Casts.like(value, Coercion.unbounded(Casts.typeOf(array).element())), array);
        }
        return List.of(value, array);
    }

    private static boolean isBoundText(RexNode operand) {
        return operand instanceof RexDynamicParam && Casts.isUntyped(operand) && !Types.isNull(operand.getType());
    }

    /** As in any comparison, a REAL and an exact number meet as DOUBLE, where in an array they would be REAL. */
    private static RexNode comparable(RexNode value, RexNode array) {
        Type list = Casts.typeOf(array);
        Kind own = Casts.typeOf(value).kind();
        Kind element = list.kind() == Kind.LIST ? list.element().kind() : own;
        boolean mixed = own == Kind.REAL ? Coercion.isExact(element) : element == Kind.REAL && Coercion.isExact(own);
        return mixed ? Casts.to(value, Type.DOUBLE) : value;
    }

    /** A search of a constant array is an IN list, which has faster kernels and can skip segments. */
    private static RexNode asLookup(RexCall search) {
        RexNode value = search.operands.get(1);
        if (search.operands.get(2) instanceof RexLiteral array
                && Literals.value(array) instanceof List<?> elements
                && !elements.isEmpty()) {
            List<@Nullable RexNode> items = new ArrayList<>(List.of(value));
            elements.forEach(element -> items.add(Literals.tryOf(element, Casts.typeOf(value))));
            if (!items.contains(null)) {
                return Kernels.call(
                        Function.IN,
                        Type.BOOLEAN,
                        items.stream().map(Objects::requireNonNull).toList());
            }
        }
        return search;
    }

    static RexNode row(List<RexNode> operands) {
        return requireNonNull(NamedCalls.call("row", operands));
    }

    /** The {@code ||} operator, where at least one operand is an array. */
    static @Nullable RexNode concatenate(RexNode left, RexNode right) {
        int difference = depth(left, right) - depth(right, left);
        String name = difference == 0 ? "array_cat" : difference > 0 ? "array_append" : "array_prepend";
        return NamedCalls.call(name, List.of(left, right));
    }

    /** As in PostgreSQL, a row IS NULL if all its fields are, and IS NOT NULL if none is. */
    static RexNode testFields(Function test, RexNode row) {
        List<RexNode> tests = new ArrayList<>();
        for (Field field : Casts.typeOf(row).children()) {
            RexNode value = NamedCalls.call("operator []", List.of(row, Literals.of(field.name(), Type.VARCHAR)));
            tests.add(Kernels.call(test, Type.BOOLEAN, requireNonNull(value)));
        }
        return Logic.connect(Function.AND, tests);
    }

    private static RexNode array(List<RexNode> operands) {
        return requireNonNull(NamedCalls.call("list_value", operands.isEmpty() ? operands : Logic.unify(operands)));
    }

    private static @Nullable RexNode map(List<RexNode> operands) {
        List<RexNode> keys = new ArrayList<>();
        List<RexNode> values = new ArrayList<>();
        for (int i = 0; i < operands.size(); i++) {
            (i % 2 == 0 ? keys : values).add(operands.get(i));
        }
        return NamedCalls.call("map", List.of(array(keys), array(values)));
    }

    /** Returns how many dimensions an operand has. NULL, and a string in braces, have as many as the other. */
    private static int depth(RexNode operand, RexNode other) {
        boolean isArrayText = operand instanceof RexLiteral literal
                && Casts.isUntyped(operand)
                && !(Literals.value(literal) instanceof String text
                        && !text.strip().startsWith("{"));
        int depth = 0;
        for (Type type = Casts.typeOf(isArrayText ? other : operand); type.kind() == Kind.LIST; type = type.element()) {
            depth++;
        }
        return depth;
    }
}

package dev.tufa.planner.function;

import static dev.tufa.exec.type.Type.VARCHAR;
import static java.util.Objects.requireNonNull;

import com.google.common.collect.Sets;
import dev.tufa.exec.plan.Function;
import dev.tufa.exec.type.Kind;
import dev.tufa.exec.type.Type;
import dev.tufa.planner.type.DeclaredType;
import dev.tufa.planner.type.Types;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/** Functions that are written in terms of others, and so need no code of their own at execution. */
final class Shorthands {
    private static final Map<String, String> SYNONYMS = Map.of(
            "len", "length",
            "instr", "strpos",
            "prefix", "starts_with",
            "datepart", "date_part",
            "datetrunc", "date_trunc",
            "today", "current_date",
            "transaction_timestamp", "now");

    /** Functions that extract a field of a time. */
    private static final Map<String, String> FIELDS = Map.ofEntries(
            Map.entry("millennium", "millennium"),
            Map.entry("century", "century"),
            Map.entry("decade", "decade"),
            Map.entry("isoyear", "isoyear"),
            Map.entry("weekofyear", "week"),
            Map.entry("dayofyear", "doy"),
            Map.entry("dayofmonth", "day"),
            Map.entry("dayofweek", "dow"),
            Map.entry("weekday", "dow"),
            Map.entry("isodow", "isodow"),
            Map.entry("microsecond", "microseconds"));

    private static final Set<String> OTHERS =
            Set.of("second", "millisecond", "epoch", "date_add", "if", "typeof", "version");

    private Shorthands() {}

    static Set<String> names() {
        return Sets.union(Sets.union(SYNONYMS.keySet(), FIELDS.keySet()), OTHERS);
    }

    static @Nullable Rule named(String name) {
        return names().contains(name) ? operands -> expand(name, operands) : null;
    }

    private static @Nullable RexNode expand(String name, List<RexNode> operands) {
        int count = operands.size();
        if (SYNONYMS.containsKey(name)) {
            return call(SYNONYMS.get(name), operands);
        } else if (FIELDS.containsKey(name)) {
            return extract(FIELDS.get(name), operands);
        }
        return switch (name) {
            case "second" -> whole(extract("microseconds", operands), 1_000_000);
            case "millisecond" -> whole(extract("microseconds", operands), 1000);
            case "epoch" -> count == 1 ? call("date_part", List.of(text("epoch"), operands.get(0))) : null;
            case "date_add" -> count == 2 ? Arithmetic.binary(Function.ADD, operands) : null;
            case "if" -> count == 3 ? Logic.choose(operands) : null;
            case "typeof" -> count == 1 ? text(typeName(operands.get(0))) : null;
            case "version" -> count == 0 ? text("Tufa " + Version.TEXT) : null;
            default -> throw new AssertionError(name);
        };
    }

    /** Converts as CAST does, but gives NULL for a value that does not convert. */
    static RexNode tryCast(RexNode operand, DeclaredType declared) {
        if (declared.type().isRounded()) {
            return Casts.rounded(
                    tryCast(operand, DeclaredType.of(declared.type().unrounded())), declared.type());
        }
        RexNode model = new RexInputRef(0, operand.getType());
        RexNode cast = Casts.explicit(model, declared);
        Type type = Casts.typeOf(cast);
        if (Types.isNull(operand.getType()) || type.kind() == Kind.VARCHAR || cast.equals(model)) {
            return Casts.explicit(operand, declared);
        }
        return requireNonNull(NamedCalls.call("try_cast", List.of(operand, Literals.of(null, type))));
    }

    private static @Nullable RexNode call(String name, List<RexNode> operands) {
        RexNode call = requireNonNull(Functions.named(name)).apply(operands);
        return call != null ? call : NamedCalls.call(name, operands);
    }

    private static @Nullable RexNode extract(String field, List<RexNode> operands) {
        return operands.size() == 1 ? Functions.extract(List.of(text(field), operands.get(0))) : null;
    }

    private static @Nullable RexNode whole(@Nullable RexNode micros, long unit) {
        return micros == null
                ? null
                : Kernels.call(Function.DIVIDE, Type.BIGINT, micros, Literals.of(unit, Type.BIGINT));
    }

    private static String typeName(RexNode operand) {
        return Types.isNull(operand.getType())
                ? "\"NULL\""
                : Casts.typeOf(operand).sqlName();
    }

    private static RexNode text(String value) {
        return Literals.of(value, VARCHAR);
    }
}

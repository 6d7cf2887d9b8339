package dev.tufa.planner.function;

import dev.tufa.exec.plan.Function;
import dev.tufa.exec.type.Interval;
import dev.tufa.exec.type.Kind;
import dev.tufa.exec.type.Type;
import dev.tufa.planner.type.Types;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexDynamicParam;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/** What depends on a time zone. The connection's zone is read at execution, so a plan serves every zone. */
final class Zones {
    private static final Pattern WITHIN_DAY = Pattern.compile("hour|minute|(milli|micro)?seconds?");

    private Zones() {}

    /** Converts to or from a type that holds a TIMESTAMP WITH TIME ZONE. */
    static RexNode cast(RexNode operand, Type type) {
        Kind from = Casts.typeOf(operand).kind();
        if (operand instanceof RexLiteral && from == Kind.VARCHAR) {
            return ofText(operand, type);
        } else if (from == Kind.DATE || type.kind() == Kind.DATE || type.kind() == Kind.TIME) {
            return Casts.to(Casts.to(operand, Type.TIMESTAMP), type);
        } else if (operand instanceof RexDynamicParam parameter && from == Kind.TIMESTAMP) {
            // A bound timestamp may know its own instant.
            return ExpressionFactory.INSTANCE.makeDynamicParam(Types.toCalcite(type), parameter.getIndex());
        }
        return Kernels.call(Function.CAST_IN_ZONE, type, operand, ownZone());
    }

    /** Text that means the same in two zones names its own, and so is a constant. */
    private static RexNode ofText(RexNode text, Type type) {
        RexNode inUtc = Kernels.evaluate(in(text, type, name("UTC")));
        if (inUtc.equals(Kernels.evaluate(in(text, type, name("UTC+1"))))) {
            return inUtc;
        }
        return in(type.kind().isNested() ? text : Casts.to(text, Type.TIMESTAMP), type, ownZone());
    }

    /** The {@code timezone(zone, value)} function, which is also {@code value AT TIME ZONE zone}. */
    static @Nullable RexNode atZone(List<RexNode> operands) {
        if (operands.size() != 2) {
            return null;
        }
        RexNode zone = operands.get(0);
        boolean isLocal = Casts.typeOf(operands.get(1)).kind() == Kind.TIMESTAMP;
        RexNode value = isLocal ? operands.get(1) : Casts.implicit(operands.get(1), Type.TIMESTAMP_TZ);
        Type result = isLocal ? Type.TIMESTAMP_TZ : Type.TIMESTAMP;
        Kind kind = Casts.typeOf(zone).kind();
        if (value == null || (kind != Kind.VARCHAR && kind != Kind.INTERVAL)) {
            return null;
        } else if (kind == Kind.VARCHAR) {
            return Kernels.call(Function.CAST_IN_ZONE, result, value, Casts.to(zone, Type.VARCHAR));
        }
        RexNode offset = Kernels.call(Function.ZONE_OFFSET, Type.INTERVAL, zone);
        return Kernels.call(isLocal ? Function.SUBTRACT : Function.ADD, result, inUtc(value, result), offset);
    }

    /** Adds an interval to an instant, or subtracts it. */
    static RexNode shift(Function function, RexNode instant, RexNode interval) {
        if (interval instanceof RexLiteral literal
                && Literals.value(literal) instanceof Interval span
                && span.period().isZero()) {
            return Kernels.call(function, Type.TIMESTAMP_TZ, instant, interval);
        }
        RexNode added = function == Function.ADD ? interval : Kernels.call(Function.NEGATE, Type.INTERVAL, interval);
        return Kernels.call(Function.ADD_IN_ZONE, Type.TIMESTAMP_TZ, instant, added, ownZone());
    }

    /** Returns the TIMESTAMP from which a field of an instant is read. */
    static RexNode forField(String field, RexNode instant) {
        return field.equals("epoch") ? inUtc(instant, Type.TIMESTAMP) : Casts.to(instant, Type.TIMESTAMP);
    }

    /** Returns a field of the offset from UTC at an instant, or null for any other field. */
    static @Nullable RexNode offsetField(String field, RexNode instant) {
        if (!Set.of("timezone", "timezone_hour", "timezone_minute").contains(field)) {
            return null;
        }
        RexNode offset = between(Casts.to(instant, Type.TIMESTAMP), inUtc(instant, Type.TIMESTAMP));
        return field.equals("timezone")
                ? Casts.to(Kernels.call(Function.EXTRACT, Type.decimal(24, 6), name("epoch"), offset), Type.BIGINT)
                : Kernels.call(Function.EXTRACT, Type.BIGINT, name(field.substring("timezone_".length())), offset);
    }

    /** Truncates an instant by the calendar of a zone, or of the connection's if that is null. */
    static RexNode truncate(String unit, RexNode instant, @Nullable RexNode given) {
        RexNode zone = given == null ? ownZone() : given;
        RexNode local = Kernels.call(Function.CAST_IN_ZONE, Type.TIMESTAMP, instant, zone);
        RexNode start = Kernels.call(Function.DATE_TRUNC, Type.TIMESTAMP, name(unit), local);
        // Keeping the offset tells apart the two hours that the clocks repeat.
        return WITHIN_DAY.matcher(unit).matches()
                ? Kernels.call(Function.SUBTRACT, Type.TIMESTAMP_TZ, instant, between(local, start))
                : Kernels.call(Function.CAST_IN_ZONE, Type.TIMESTAMP_TZ, start, zone);
    }

    private static RexNode between(RexNode later, RexNode earlier) {
        return Kernels.call(Function.SUBTRACT, Type.INTERVAL, later, earlier);
    }

    private static RexNode inUtc(RexNode value, Type type) {
        return Kernels.call(Function.CAST_IN_ZONE, type, value, name("UTC"));
    }

    private static RexCall in(RexNode value, Type type, RexNode zone) {
        return Kernels.unfolded(Function.CAST_IN_ZONE, Types.toCalcite(type), List.of(value, zone));
    }

    private static RexNode ownZone() {
        return Kernels.call(Function.LOCAL_TIMESTAMP, Type.VARCHAR);
    }

    private static RexNode name(String text) {
        return Literals.of(text, Type.VARCHAR);
    }
}

package dev.tufa.planner.function;

import static java.util.Objects.requireNonNullElse;

import com.google.common.collect.ImmutableList;
import dev.tufa.exec.error.SqlState;
import dev.tufa.exec.error.TufaException;
import dev.tufa.exec.plan.WindowCall.Exclusion;
import dev.tufa.exec.plan.WindowCall.Unit;
import dev.tufa.exec.type.Kind;
import dev.tufa.exec.type.Type;
import dev.tufa.planner.error.Errors;
import dev.tufa.planner.function.AggregateOperator.Signature;
import dev.tufa.planner.type.DeclaredType;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import org.apache.calcite.rex.RexFieldCollation;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexWindowBound;
import org.apache.calcite.rex.RexWindowBounds;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlWindow;
import org.apache.calcite.sql.parser.SqlParserPos;

/** Converts a call with OVER. The result spells out its frame and null order, and has every cast that it needs. */
public final class Windows {
    private final SqlWindow window;
    private final Function<SqlNode, RexNode> converter;
    private final List<RexFieldCollation> order = new ArrayList<>();

    private Windows(SqlWindow window, Function<SqlNode, RexNode> converter) {
        this.window = window;
        this.converter = node -> ScalarOperator.operand(node, converter);
    }

    /** Converts a call of an {@link AggregateOperator} over a window whose references to others are resolved. */
    public static RexNode convert(SqlCall call, SqlWindow window, Function<SqlNode, RexNode> converter) {
        return new Windows(window, converter).convert(call);
    }

    private RexNode convert(SqlCall call) {
        AggregateOperator function = (AggregateOperator) call.getOperator();
        List<RexNode> operands = convertAll(call.getOperandList());
        Signature signature = function.resolve(operands);
        window.getOrderList().forEach(key -> order.add(orderKey(key)));
        SqlNode start =
                requireNonNullElse(window.getLowerBound(), SqlWindow.createUnboundedPreceding(SqlParserPos.ZERO));
        SqlNode end = requireNonNullElse(window.getUpperBound(), SqlWindow.createCurrentRow(SqlParserPos.ZERO));
        List<RexNode> offsets = new ArrayList<>();
        for (SqlNode bound : List.of(start, end)) {
            if (bound instanceof SqlCall relative) {
                offsets.add(converter.apply(relative.operand(0)));
            }
        }
        if (!offsets.isEmpty()) {
            try {
                alignOffsets(offsets);
            } catch (TufaException e) {
                throw Errors.at(window.getParserPosition(), e);
            }
        }
        return ExpressionFactory.INSTANCE.makeOver(
                signature.result(),
                function.withFrame(unit(), exclusion()),
                // An aggregate's conversions are already in the syntax tree.
                function.aggregate() == null ? signature.arguments() : operands,
                convertAll(window.getPartitionList()),
                ImmutableList.copyOf(order),
                bound(start, offsets, 0),
                bound(end, offsets, offsets.size() - 1),
                window.isRows(),
                /* allowPartial= */ true,
                /* nullWhenCountZero= */ false,
                /* distinct= */ false,
                /* ignoreNulls= */ false);
    }

    /** Calcite has no GROUPS, so the grammar writes it as ROWS with DISALLOW PARTIAL, which our SQL lacks. */
    private Unit unit() {
        if (window.isAllowPartial()) {
            return window.isRows() ? Unit.ROWS : Unit.RANGE;
        } else if (order.isEmpty()) {
            throw Errors.at(window.getParserPosition(), SqlState.WINDOWING_ERROR, "GROUPS needs an ORDER BY");
        }
        return Unit.GROUPS;
    }

    private Exclusion exclusion() {
        SqlLiteral written = window.getExclude();
        if (SqlWindow.isExcludeNoOthers(written)) {
            return Exclusion.NO_OTHERS;
        } else if (SqlWindow.isExcludeCurrentRow(written)) {
            return Exclusion.CURRENT_ROW;
        }
        return SqlWindow.isExcludeGroup(written) ? Exclusion.GROUP : Exclusion.TIES;
    }

    private List<RexNode> convertAll(List<SqlNode> nodes) {
        return nodes.stream().map(converter).toList();
    }

    private RexFieldCollation orderKey(SqlNode item) {
        OrderItem key = OrderItem.of(item);
        Set<SqlKind> flags = EnumSet.of(key.nullsFirst() ? SqlKind.NULLS_FIRST : SqlKind.NULLS_LAST);
        if (key.descending()) {
            flags.add(SqlKind.DESCENDING);
        }
        return new RexFieldCollation(converter.apply(key.value()), flags);
    }

    private void alignOffsets(List<RexNode> offsets) {
        offsets.forEach(RexTranslator::translateConstant);
        if (window.isRows()) {
            offsets.replaceAll(offset -> Casts.explicit(offset, DeclaredType.of(Type.BIGINT)));
            return;
        }
        if (order.size() != 1) {
            throw new TufaException(SqlState.WINDOWING_ERROR, "a RANGE with an offset needs exactly one ORDER BY key");
        }
        RexFieldCollation key = order.get(0);
        List<RexNode> values = new ArrayList<>(List.of(key.left));
        Kind kind = Casts.typeOf(key.left).kind();
        boolean temporal = kind.isDatetime() || kind == Kind.TIME || kind == Kind.INTERVAL;
        for (RexNode offset : offsets) {
            Kind given = Casts.typeOf(offset).kind();
            boolean suits = Casts.isUntyped(offset) || (temporal ? given == Kind.INTERVAL : given.isNumeric());
            if (!suits || !(temporal || kind.isNumeric())) {
                throw TufaException.unsupported("a RANGE over %s with an offset of type %s"
                        .formatted(
                                Casts.typeOf(key.left).sqlName(),
                                Casts.typeOf(offset).sqlName()));
            }
        }
        if (temporal) {
            offsets.replaceAll(offset -> Casts.to(offset, Type.INTERVAL));
            values.set(0, kind == Kind.DATE ? Casts.to(key.left, Type.TIMESTAMP) : key.left);
        } else {
            values.addAll(offsets);
            values = Logic.unify(values);
            offsets.clear();
            offsets.addAll(values.subList(1, values.size()));
        }
        order.set(0, new RexFieldCollation(values.get(0), key.right));
    }

    private static RexWindowBound bound(SqlNode bound, List<RexNode> offsets, int index) {
        if (bound instanceof SqlCall) {
            return bound.getKind() == SqlKind.PRECEDING
                    ? RexWindowBounds.preceding(offsets.get(index))
                    : RexWindowBounds.following(offsets.get(index));
        } else if (SqlWindow.isCurrentRow(bound)) {
            return RexWindowBounds.CURRENT_ROW;
        }
        return SqlWindow.isUnboundedPreceding(bound)
                ? RexWindowBounds.UNBOUNDED_PRECEDING
                : RexWindowBounds.UNBOUNDED_FOLLOWING;
    }
}

package dev.tufa.planner.function;

import static java.util.Objects.requireNonNull;

import dev.tufa.exec.error.TufaException;
import dev.tufa.exec.plan.AggregateCall;
import dev.tufa.exec.plan.AggregateFunction;
import dev.tufa.exec.plan.Expr;
import dev.tufa.exec.plan.SortKey;
import dev.tufa.exec.plan.WindowCall;
import dev.tufa.exec.plan.WindowCall.Bound;
import dev.tufa.exec.plan.WindowCall.Exclusion;
import dev.tufa.exec.plan.WindowCall.Operation;
import dev.tufa.exec.plan.WindowCall.Unit;
import dev.tufa.exec.type.Kind;
import dev.tufa.exec.type.Type;
import dev.tufa.planner.error.Errors;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlAggFunction;
import org.apache.calcite.sql.SqlBasicCall;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlCallBinding;
import org.apache.calcite.sql.SqlFunctionCategory;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlOperatorBinding;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.apache.calcite.sql.validate.SqlValidator;
import org.apache.calcite.sql.validate.SqlValidatorScope;
import org.apache.calcite.util.Optionality;
import org.jspecify.annotations.Nullable;

/**
 * An aggregate or window function, with the clauses of one call. Calcite knows only some of them, so it is told of
 * none: the expressions in them are further operands, and the rest is part of the operator's name.
 */
public final class AggregateOperator extends SqlAggFunction {
    /** The arguments of a call, converted as the function needs them, and the type of its result. */
    record Signature(List<RexNode> arguments, RelDataType result) {}

    @FunctionalInterface
    interface Resolver {
        /** Returns null if the number or types of the arguments do not fit. */
        @Nullable
        Signature resolve(List<RexNode> arguments);
    }

    /** Where a function's order comes from, other than an ORDER BY among its arguments. */
    enum Ordering {
        NONE,
        /** The first argument, ascending. */
        BY_VALUE,
        /** The same, but that argument may instead be given, with a direction, by WITHIN GROUP. */
        BY_VALUE_OR_WITHIN_GROUP,
        WITHIN_GROUP,
        LEAST_SECOND,
        GREATEST_SECOND
    }

    /** What a name stands for. The aggregate is null for a function that works only over a window. */
    record Definition(
            String name,
            Operation operation,
            @Nullable AggregateFunction aggregate,
            Ordering ordering,
            Resolver resolver) {}

    /**
     * What a call says besides its operands, which are its arguments, then its order keys, then its filter.
     *
     * @param order each key's column is the place of an operand
     */
    record Form(int arguments, boolean distinct, List<SortKey> order, boolean filtered, boolean ignoreNulls) {
        static final Form BARE = new Form(0, false, List.of(), false, false);
    }

    private final Definition definition;
    private final Form form;
    private final Unit unit;
    private final Exclusion exclusion;

    AggregateOperator(Definition definition, Form form) {
        this(definition, form, Unit.RANGE, Exclusion.NO_OTHERS);
    }

    private AggregateOperator(Definition definition, Form form, Unit unit, Exclusion exclusion) {
        super(
                fullName(definition, form, unit, exclusion),
                null,
                SqlKind.OTHER_FUNCTION,
                null,
                null,
                null,
                SqlFunctionCategory.SYSTEM,
                false,
                definition.aggregate() == null,
                Optionality.FORBIDDEN);
        this.definition = definition;
        this.form = form;
        this.unit = unit;
        this.exclusion = exclusion;
    }

    /** Calcite takes two calls to be the same if their operators have the same name. */
    private static String fullName(Definition definition, Form form, Unit unit, Exclusion exclusion) {
        StringBuilder name = new StringBuilder(definition.name());
        name.append(form.distinct() ? " DISTINCT" : "")
                .append(form.filtered() ? " FILTER" : "")
                .append(form.ignoreNulls() ? " IGNORE NULLS" : "");
        form.order().forEach(key -> name.append(' ').append(key));
        return name.append(unit == Unit.RANGE ? "" : " " + unit)
                .append(exclusion == Exclusion.NO_OTHERS ? "" : " EXCLUDE " + exclusion)
                .toString();
    }

    Form form() {
        return form;
    }

    Definition definition() {
        return definition;
    }

    /** Returns null for a function that works only over a window. */
    public @Nullable AggregateFunction aggregate() {
        return definition.aggregate();
    }

    AggregateOperator withFrame(Unit newUnit, Exclusion newExclusion) {
        return new AggregateOperator(definition, form, newUnit, newExclusion);
    }

    /**
     * Returns the call of an aggregate.
     *
     * @param columns the column that holds each operand
     * @param operands gives the expression of the operand at a place
     */
    public AggregateCall toAggregateCall(List<Integer> columns, IntFunction<RexNode> operands, Type type) {
        AggregateFunction function = requireNonNull(aggregate());
        int end = columns.size() - (form.filtered() ? 1 : 0);
        Expr fraction = null;
        if (function.takesFraction()) {
            fraction = RexTranslator.translateConstant(operands.apply(1));
            end = 1;
            Kind kind = (type.kind() == Kind.LIST && fraction.type().kind() == Kind.LIST ? type.child(0) : type).kind();
            function = Aggregates.interpolates(kind) ? function : AggregateFunction.PERCENTILE_DISC;
        }
        return new AggregateCall(
                function,
                columns.subList(0, function.heedsOrder() ? end : form.arguments()),
                form.distinct(),
                form.filtered() ? columns.get(columns.size() - 1) : AggregateCall.NO_FILTER,
                type,
                function.heedsOrder() ? form.order() : List.of(),
                fraction,
                function == AggregateFunction.USER ? definition.name() : null);
    }

    /** As {@link #toAggregateCall}, over a window. */
    public WindowCall toWindowCall(List<Integer> columns, List<RexNode> operands, Bound start, Bound end, Type type) {
        WindowCall.Frame frame = new WindowCall.Frame(unit, start, end, exclusion);
        return aggregate() == null
                ? new WindowCall(definition.operation(), columns, null, frame, type, form.ignoreNulls())
                : new WindowCall(
                        Operation.AGGREGATE, List.of(), toAggregateCall(columns, operands::get, type), frame, type);
    }

    /** Returns the operands, with the arguments among them converted, and the result's type. */
    Signature resolve(List<RexNode> operands) {
        List<RexNode> arguments = operands.subList(0, form.arguments());
        Signature signature = definition.resolver().resolve(arguments);
        if (signature == null) {
            throw ScalarOperator.undefined("function " + definition.name(), arguments);
        }
        List<RexNode> converted = new ArrayList<>(signature.arguments());
        converted.addAll(operands.subList(form.arguments(), operands.size()));
        return new Signature(converted, signature.result());
    }

    @Override
    public RelDataType deriveType(SqlValidator validator, SqlValidatorScope scope, SqlCall call) {
        return inferReturnType(new SqlCallBinding(validator, scope.getOperandScope(call), call));
    }

    @Override
    public RelDataType inferReturnType(SqlOperatorBinding binding) {
        SqlCall call = binding instanceof SqlCallBinding written ? written.getCall() : null;
        List<RexNode> arguments = new ArrayList<>();
        for (int i = 0; i < binding.getOperandCount(); i++) {
            RelDataType type = binding.getOperandType(i);
            arguments.add(
                    binding instanceof SqlCallBinding written
                            ? ScalarOperator.standIn(written.getCall().operand(i), type, written.getValidator())
                            : new RexInputRef(i, type));
        }
        try {
            return resolve(arguments).result();
        } catch (TufaException e) {
            throw call == null ? e : Errors.at(call.getParserPosition(), e);
        }
    }

    @Override
    public SqlCall createCall(@Nullable SqlLiteral quantifier, SqlParserPos place, @Nullable SqlNode... operands) {
        return new SqlBasicCall(this, List.of(operands), place, quantifier) {
            /** The converter prints every aggregate call, and Calcite's pretty printer is slow. */
            @Override
            public String toString() {
                return getName() + getOperandList();
            }
        };
    }
}

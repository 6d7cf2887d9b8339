package dev.tufa.planner.function;

import dev.tufa.exec.error.SqlState;
import dev.tufa.exec.error.TufaException;
import dev.tufa.exec.plan.AggregateFunction;
import dev.tufa.exec.plan.WindowCall.Operation;
import dev.tufa.planner.error.Errors;
import java.util.ArrayList;
import java.util.List;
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
import org.apache.calcite.sql.SqlSelectKeyword;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.apache.calcite.sql.validate.SqlValidator;
import org.apache.calcite.sql.validate.SqlValidatorScope;
import org.apache.calcite.util.Optionality;
import org.jspecify.annotations.Nullable;

/** An aggregate or window function. */
public final class AggregateOperator extends SqlAggFunction {
    /** The arguments of a call, converted as the function needs them, and the type of its result. */
    record Signature(List<RexNode> arguments, RelDataType result) {}

    @FunctionalInterface
    interface Resolver {
        /** Returns null if the number or types of the arguments do not fit. */
        @Nullable
        Signature resolve(List<RexNode> arguments);
    }

    private final Operation operation;
    private final @Nullable AggregateFunction aggregate;
    private final Resolver resolver;

    AggregateOperator(String name, Operation operation, @Nullable AggregateFunction aggregate, Resolver resolver) {
        super(
                name,
                null,
                SqlKind.OTHER_FUNCTION,
                null,
                null,
                null,
                SqlFunctionCategory.SYSTEM,
                false,
                aggregate == null,
                Optionality.FORBIDDEN);
        this.operation = operation;
        this.aggregate = aggregate;
        this.resolver = resolver;
    }

    /** Returns what the function does over a window. */
    public Operation operation() {
        return operation;
    }

    /** Returns null for a function that works only over a window. */
    public @Nullable AggregateFunction aggregate() {
        return aggregate;
    }

    /**
     * Makes a call as the user wrote it. Calcite gives an aggregate's argument no conversion, so that goes into the
     * syntax tree.
     */
    public SqlCall call(boolean distinct, List<SqlNode> arguments, SqlParserPos place) {
        if (aggregate == null) {
            return createCall(place, arguments);
        } else if (arguments.size() > 1 || (arguments.isEmpty() && aggregate != AggregateFunction.COUNT)) {
            throw Errors.at(place, SqlState.UNDEFINED_FUNCTION, "function " + getName() + " takes one argument");
        }
        ScalarOperator conversion = new ScalarOperator(
                "argument of " + getName(),
                values -> resolve(values).arguments().get(0));
        return createCall(
                distinct ? SqlSelectKeyword.DISTINCT.symbol(place) : null,
                place,
                arguments.isEmpty() ? arguments : List.of(conversion.createCall(place, arguments)));
    }

    Signature resolve(List<RexNode> arguments) {
        Signature signature = resolver.resolve(arguments);
        if (signature == null) {
            throw ScalarOperator.undefined("function " + getName(), arguments);
        }
        return signature;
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
            arguments.add(call == null ? new RexInputRef(i, type) : ScalarOperator.standIn(call.operand(i), type));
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

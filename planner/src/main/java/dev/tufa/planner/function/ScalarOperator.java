package dev.tufa.planner.function;

import dev.tufa.exec.error.SqlState;
import dev.tufa.exec.error.TufaException;
import dev.tufa.exec.pipeline.Checkpoint;
import dev.tufa.exec.type.Kind;
import dev.tufa.exec.type.Type;
import dev.tufa.planner.error.Errors;
import dev.tufa.planner.logical.Nodes;
import dev.tufa.planner.type.Types;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlBasicCall;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlDynamicParam;
import org.apache.calcite.sql.SqlFunction;
import org.apache.calcite.sql.SqlFunctionCategory;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.apache.calcite.sql.validate.SqlValidator;
import org.apache.calcite.sql.validate.SqlValidatorScope;
import org.jspecify.annotations.Nullable;

/**
 * A {@link Rule} as an operator of the syntax tree. Calcite takes two calls to be the same if their operators have the
 * same name, so the name must say all that the rule depends on.
 *
 * <p>Operands that the rule does not take are offered to the registry's overloads of the name's last word.
 */
public final class ScalarOperator extends SqlFunction {
    private static final int MAX_TYPES_SHOWN = 6;

    private final Rule rule;
    private final boolean isVolatile;

    ScalarOperator(String name, Rule rule) {
        this(name, rule, false);
    }

    ScalarOperator(String name, Rule rule, boolean isVolatile) {
        super(name, SqlKind.OTHER_FUNCTION, null, null, null, SqlFunctionCategory.SYSTEM);
        this.rule = rule;
        this.isVolatile = isVolatile;
    }

    boolean isVolatile() {
        return isVolatile;
    }

    /** Returns the value of a tree of literals and scalar operators, or null if the node is anything else. */
    public static @Nullable RexNode constant(SqlNode node) {
        if (node instanceof SqlLiteral literal) {
            Checkpoint.check();
            return Literals.convert(literal);
        }
        return node instanceof Call call && call.constant ? call.value() : null;
    }

    private static boolean isConstant(SqlNode node) {
        return node instanceof SqlLiteral || (node instanceof Call call && call.constant);
    }

    /** Converts an operand. A constant stays one, where the converter would take it for an equal group key. */
    static RexNode operand(SqlNode node, Function<SqlNode, RexNode> converter) {
        RexNode constant = constant(node);
        return constant != null ? constant : converter.apply(node);
    }

    /** Returns an expression that stands for a node while only its type is known. */
    static RexNode standIn(SqlNode node, RelDataType type, SqlValidator validator) {
        RexNode constant = constant(node);
        if (constant != null) {
            return constant;
        }
        return node instanceof SqlDynamicParam parameter
                ? ((BoundText.Parameters) validator).convert(parameter)
                : new RexInputRef(0, type);
    }

    /** Returns the error for operands that no form of an operator or function takes. */
    static TufaException undefined(String name, List<RexNode> operands) {
        String types = operands.stream()
                .map(operand -> Types.isNull(operand.getType())
                        ? "NULL"
                        : Casts.typeOf(operand).sqlName())
                .limit(MAX_TYPES_SHOWN)
                .collect(Collectors.joining(", ", "(", operands.size() > MAX_TYPES_SHOWN ? ", ...)" : ")"));
        return new TufaException(
                SqlState.UNDEFINED_FUNCTION,
                name + " does not exist for " + types + "; check the arguments, or add a cast");
    }

    /** Converts a call of this operator. */
    public RexNode convert(SqlCall call, Function<SqlNode, RexNode> converter) {
        List<RexNode> operands = new ArrayList<>(call.operandCount());
        for (SqlNode operand : call.getOperandList()) {
            operands.add(operand(operand, converter));
        }
        try {
            RexNode result = resolve(operands);
            if (call instanceof Call ours && ours.varies) {
                result = resolve(Subjects.whereRepeated(operands, result));
            }
            return Places.mark(result, call.getParserPosition());
        } catch (TufaException e) {
            throw Errors.at(call.getParserPosition(), e);
        }
    }

    private RexNode resolve(List<RexNode> operands) {
        RexNode result = apply(operands);
        if (result == null) {
            result = apply(operands.stream().map(ScalarOperator::asInteger).toList());
        }
        if (result == null) {
            throw undefined(getName(), operands);
        }
        return result;
    }

    private @Nullable RexNode apply(List<RexNode> operands) {
        RexNode result = rule.apply(operands);
        return result != null
                ? result
                : NamedCalls.call(getName().substring(getName().lastIndexOf(' ') + 1), operands);
    }

    /** A decimal without places, such as a sum or an extracted field, serves where only an integer would. */
    private static RexNode asInteger(RexNode operand) {
        Type type = Casts.typeOf(operand);
        return type.kind() == Kind.DECIMAL && type.scale() == 0 ? Casts.to(operand, Type.BIGINT) : operand;
    }

    /** Constants are checked as they are converted, which {@link #deriveType} does next. */
    @Override
    public void validateCall(
            SqlCall call, SqlValidator validator, SqlValidatorScope scope, SqlValidatorScope operandScope) {
        for (SqlNode operand : call.getOperandList()) {
            if (!isConstant(operand)) {
                operand.validateExpr(validator, operandScope);
            }
        }
    }

    @Override
    public RelDataType deriveType(SqlValidator validator, SqlValidatorScope scope, SqlCall call) {
        RexNode constant = constant(call);
        if (constant != null) {
            return constant.getType();
        }
        return convert(call, operand -> standIn(operand, validator.deriveType(scope, operand), validator))
                .getType();
    }

    @Override
    public SqlCall createCall(@Nullable SqlLiteral quantifier, SqlParserPos place, @Nullable SqlNode... operands) {
        return new Call(this, List.of(operands), place);
    }

    /** A call that remembers its value if it has a constant one. */
    private static final class Call extends SqlBasicCall {
        private final boolean constant;
        private final boolean varies;
        private @Nullable RexNode value;

        Call(ScalarOperator operator, List<SqlNode> operands, SqlParserPos place) {
            super(operator, operands, place);
            varies = operator.isVolatile || Nodes.any(operands, node -> node instanceof Call call && call.varies);
            constant = !operands.isEmpty() && !operator.isVolatile && !Nodes.any(operands, node -> !isConstant(node));
        }

        RexNode value() {
            if (value == null) {
                value = ((ScalarOperator) getOperator()).convert(this, operand -> {
                    throw new AssertionError(operand);
                });
            }
            return value;
        }

        /** The converter prints every item of an aggregate query, and Calcite's pretty printer is slow. */
        @Override
        public String toString() {
            return getOperator().getName() + getOperandList();
        }
    }
}

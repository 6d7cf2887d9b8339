package dev.tufa.planner.bind;

import static java.util.Objects.requireNonNull;

import dev.tufa.exec.pipeline.Checkpoint;
import dev.tufa.planner.function.BoundText;
import dev.tufa.planner.function.Places;
import dev.tufa.planner.function.ScalarOperator;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlDynamicParam;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlNode;
import org.jspecify.annotations.Nullable;

/** Converts the parts of an expression that need no scope: literals, parameters and scalar operators. */
final class Scalars {
    private final List<RelDataType> parameters;
    private final ParameterUses uses;
    private boolean inView;

    Scalars(List<RelDataType> parameters) {
        this.parameters = parameters;
        this.uses = new ParameterUses(parameters);
    }

    ParameterUses uses() {
        return uses;
    }

    /** Whether an expression reads no column and holds no subquery. */
    static boolean isStandalone(SqlNode node) {
        if (node instanceof SqlCall call) {
            return call.getOperator() instanceof ScalarOperator
                    && call.getOperandList().stream().allMatch(Scalars::isStandalone);
        }
        return node instanceof SqlLiteral || node instanceof SqlDynamicParam;
    }

    /** Binds the text of a view, whose lines and columns would mean nothing to the reader of a run-time error. */
    <T> T withoutPlaces(Supplier<T> binding) {
        boolean before = inView;
        inView = true;
        try {
            return binding.get();
        } finally {
            inView = before;
        }
    }

    RexNode parameter(SqlDynamicParam parameter) {
        return BoundText.parameter(parameter.getIndex(), parameters.get(parameter.getIndex()));
    }

    RexNode convertStandalone(SqlNode node) {
        return requireNonNull(convert(node, this::convertStandalone));
    }

    /** Converts the top of an expression, or returns null if that needs a scope. */
    @Nullable
    RexNode convert(SqlNode node, Function<SqlNode, RexNode> operands) {
        Checkpoint.check();
        RexNode converted = convertInPlace(node, operands);
        if (converted != null) {
            uses.note(converted);
        }
        return inView && converted != null ? Places.erase(converted) : converted;
    }

    private @Nullable RexNode convertInPlace(SqlNode node, Function<SqlNode, RexNode> operands) {
        RexNode constant = ScalarOperator.constant(node);
        if (constant != null) {
            return constant;
        } else if (node instanceof SqlDynamicParam parameter) {
            return parameter(parameter);
        }
        return node instanceof SqlCall call && call.getOperator() instanceof ScalarOperator operator
                ? operator.convert(call, operands)
                : null;
    }
}

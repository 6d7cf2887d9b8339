package dev.tufa.planner.bind;

import static java.util.Objects.requireNonNull;

import dev.tufa.exec.error.SqlState;
import dev.tufa.planner.error.Errors;
import dev.tufa.planner.type.Types;
import java.util.List;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeFactory;
import org.apache.calcite.rel.type.RelDataTypeField;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.apache.calcite.sql.validate.SetopNamespace;
import org.apache.calcite.sql.validate.SqlValidator;

/** The columns of a set operation. Unlike in Calcite it may have any number of operands, so a long chain is flat. */
final class SetOperands extends SetopNamespace {
    private final SqlValidator names;
    private final SqlCall operation;

    SetOperands(Validator validator, SqlCall operation, SqlNode enclosing) {
        super(validator, operation, enclosing);
        this.names = validator;
        this.operation = operation;
    }

    @Override
    public RelDataType validateImpl(RelDataType target) {
        RelDataType common = null;
        for (SqlNode operand : operation.getOperandList()) {
            names.validateQuery(operand, names.getOverScope(operation), target);
            RelDataType row = requireNonNull(names.getNamespace(operand)).getRowType();
            common = common == null ? row : merge(common, row, operand.getParserPosition());
        }
        return requireNonNull(common);
    }

    private RelDataType merge(RelDataType before, RelDataType next, SqlParserPos place) {
        if (before.getFieldCount() != next.getFieldCount()) {
            throw Errors.at(
                    place,
                    SqlState.SYNTAX_ERROR,
                    "each part of %s must have the same number of columns; this has %d and the first %d"
                            .formatted(
                                    operation.getOperator().getName(), next.getFieldCount(), before.getFieldCount()));
        }
        RelDataTypeFactory.Builder row = Types.FACTORY.builder();
        for (RelDataTypeField field : before.getFieldList()) {
            RelDataType other = next.getFieldList().get(field.getIndex()).getType();
            RelDataType common = Types.FACTORY.leastRestrictive(List.of(field.getType(), other));
            if (common == null) {
                throw Errors.at(
                        place,
                        SqlState.DATATYPE_MISMATCH,
                        "column %d of %s is %s here but %s before; cast them to one type"
                                .formatted(
                                        field.getIndex() + 1,
                                        operation.getOperator().getName(),
                                        Types.toTufa(other).sqlName(),
                                        Types.toTufa(field.getType()).sqlName()));
            }
            row.add(field.getName(), common);
        }
        return row.build();
    }
}

package dev.tufa.planner.bind;

import static java.util.Objects.requireNonNull;

import dev.tufa.exec.error.SqlState;
import dev.tufa.planner.error.Errors;
import dev.tufa.planner.function.ExpressionFactory;
import dev.tufa.planner.parse.Names;
import dev.tufa.planner.parse.SetChains;
import dev.tufa.planner.type.Types;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeFactory;
import org.apache.calcite.rel.type.RelDataTypeField;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.apache.calcite.sql.validate.SetopNamespace;
import org.apache.calcite.sql.validate.SqlMonotonicity;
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
            SqlParserPos place = operand.getParserPosition();
            if (common != null && SetChains.isByName(operation)) {
                List<String> all = new ArrayList<>(common.getFieldNames());
                for (String name : row.getFieldNames()) {
                    if (common.getField(name, false, false) == null) {
                        all.add(name);
                    }
                }
                common = merge(pick(common, all, place), pick(row, all, place), place);
            } else {
                common = common == null ? row : merge(common, row, place);
            }
        }
        return requireNonNull(common);
    }

    /** Calcite would look for the column at the same place in every operand. */
    @Override
    public SqlMonotonicity getMonotonicity(String column) {
        return SqlMonotonicity.NOT_MONOTONIC;
    }

    /** Returns the columns of these names, with NULL for those that the row lacks. */
    private static RelDataType pick(RelDataType row, List<String> names, SqlParserPos place) {
        if (row.getFieldNames().stream().anyMatch(name -> !Names.label(name).equals(name))) {
            throw Errors.at(place, SqlState.DUPLICATE_COLUMN, "UNION BY NAME needs a different name for each column");
        }
        RelDataTypeFactory.Builder picked = Types.FACTORY.builder();
        for (String name : names) {
            RelDataTypeField field = row.getField(name, false, false);
            picked.add(name, field == null ? Types.NULL : field.getType());
        }
        return picked.build();
    }

    /** Returns the values that one operand of a union by name gives to the columns of the result. */
    static List<RexNode> byName(List<RexNode> values, RelDataType operand, RelDataType result) {
        List<RexNode> picked = new ArrayList<>();
        for (String name : result.getFieldNames()) {
            RelDataTypeField field = operand.getField(name, false, false);
            picked.add(
                    field == null
                            ? ExpressionFactory.INSTANCE.makeNullLiteral(Types.NULL)
                            : values.get(field.getIndex()));
        }
        return picked;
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

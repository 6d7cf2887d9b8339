package dev.tufa.planner.bind;

import com.google.common.collect.ImmutableList;
import dev.tufa.planner.logical.Nodes;
import dev.tufa.planner.parse.SetChains;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.apache.calcite.plan.RelOptCluster;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.logical.LogicalIntersect;
import org.apache.calcite.rel.logical.LogicalMinus;
import org.apache.calcite.rel.logical.LogicalUnion;
import org.apache.calcite.rel.logical.LogicalValues;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlSetOperator;

/** Converts VALUES and set operations, whose rows or inputs all take the types that the validator found for them. */
final class RowSets {
    private final Validator validator;
    private final RelOptCluster cluster;

    RowSets(Validator validator, RelOptCluster cluster) {
        this.validator = validator;
        this.cluster = cluster;
    }

    RelNode values(SqlCall values, Function<SqlNode, RexNode> converter) {
        RelDataType rowType = validator.getValidatedNodeType(values);
        List<List<RexNode>> rows = new ArrayList<>();
        for (SqlNode row : values.getOperandList()) {
            rows.add(Projections.toColumns(Nodes.map(((SqlCall) row).getOperandList(), converter), rowType, row));
        }
        if (rows.stream().flatMap(List::stream).allMatch(RexLiteral.class::isInstance)) {
            return LogicalValues.create(cluster, rowType, ImmutableList.copyOf(Nodes.map(rows, RowSets::tuple)));
        }
        List<RelNode> inputs = Nodes.map(rows, row -> Projections.project(LogicalValues.createOneRow(cluster), row));
        return inputs.size() == 1 ? inputs.get(0) : LogicalUnion.create(inputs, true);
    }

    private static ImmutableList<RexLiteral> tuple(List<RexNode> literals) {
        return ImmutableList.copyOf(Nodes.map(literals, RexLiteral.class::cast));
    }

    RelNode setOperation(SqlCall call, Function<SqlNode, RelNode> converter) {
        RelDataType rowType = validator.getValidatedNodeType(call);
        List<RelNode> inputs = new ArrayList<>();
        for (SqlNode operand : call.getOperandList()) {
            RelNode input = converter.apply(operand);
            List<RexNode> columns = Projections.columns(input);
            List<RexNode> values = SetChains.isByName(call)
                    ? SetOperands.byName(columns, validator.getValidatedNodeType(operand), rowType)
                    : columns;
            inputs.add(Projections.project(input, Projections.toColumns(values, rowType, call)));
        }
        boolean all = ((SqlSetOperator) call.getOperator()).isAll();
        return switch (call.getKind()) {
            case UNION -> LogicalUnion.create(inputs, all);
            case INTERSECT -> LogicalIntersect.create(inputs, all);
            default -> LogicalMinus.create(inputs, all);
        };
    }
}

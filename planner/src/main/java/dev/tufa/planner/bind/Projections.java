package dev.tufa.planner.bind;

import dev.tufa.exec.error.TufaException;
import dev.tufa.planner.error.Errors;
import dev.tufa.planner.function.Casts;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.logical.LogicalProject;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexDynamicParam;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.sql.SqlNode;

/** Reads, converts and projects the columns of a converted relation. */
final class Projections {
    private Projections() {}

    /** Returns the columns of a relation, with each untyped literal in place so that it can still take any type. */
    static List<RexNode> columns(RelNode rel) {
        List<RexNode> columns = new ArrayList<>();
        for (int i = 0; i < rel.getRowType().getFieldCount(); i++) {
            RexNode column = RexInputRef.of(i, rel.getRowType());
            RexNode value =
                    rel instanceof Project project ? project.getProjects().get(i) : column;
            boolean constant = value instanceof RexLiteral || value instanceof RexDynamicParam;
            columns.add(constant && Casts.isUntyped(value) ? value : column);
        }
        return columns;
    }

    static RelNode project(RelNode input, List<RexNode> columns) {
        return RexUtil.isIdentity(columns, input.getRowType())
                ? input
                : LogicalProject.create(input, List.of(), columns, (List<String>) null, Set.of());
    }

    static List<RexNode> toColumns(List<RexNode> values, RelDataType rowType, SqlNode source) {
        try {
            List<RexNode> columns = new ArrayList<>();
            for (int i = 0; i < values.size(); i++) {
                columns.add(Casts.toColumn(
                        values.get(i), rowType.getFieldList().get(i).getType()));
            }
            return columns;
        } catch (TufaException e) {
            throw Errors.at(source.getParserPosition(), e);
        }
    }
}

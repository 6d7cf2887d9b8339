package dev.tufa.planner.bind;

import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import org.apache.calcite.plan.RelOptTable;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.logical.LogicalProject;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeFactory;
import org.apache.calcite.schema.TranslatableTable;
import org.apache.calcite.schema.impl.AbstractTable;
import org.jspecify.annotations.Nullable;

/** A view. It asks for its query once for each use. */
final class ViewTable extends AbstractTable implements TranslatableTable {
    private final List<String> columns;
    private final Supplier<RelNode> query;
    private final RelDataType rowType;
    private @Nullable RelNode unused;

    ViewTable(List<String> columns, Supplier<RelNode> query) {
        this.columns = columns;
        this.query = query;
        RelNode first = expand();
        this.unused = first;
        this.rowType = first.getRowType();
    }

    @Override
    public RelDataType getRowType(RelDataTypeFactory factory) {
        return rowType;
    }

    @Override
    public RelNode toRel(RelOptTable.ToRelContext context, RelOptTable table) {
        RelNode rel = unused != null ? unused : expand();
        unused = null;
        return rel;
    }

    /** A view below this one may have gained columns since, which {@code *} must not pick up. */
    private RelNode expand() {
        RelNode rel = query.get();
        return LogicalProject.create(
                rel,
                List.of(),
                rel.getCluster()
                        .getRexBuilder()
                        .identityProjects(rel.getRowType())
                        .subList(0, columns.size()),
                columns,
                Set.of());
    }
}

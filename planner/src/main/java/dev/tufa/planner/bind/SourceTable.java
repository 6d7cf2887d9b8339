package dev.tufa.planner.bind;

import dev.tufa.planner.logical.Source;
import dev.tufa.planner.type.Types;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeFactory;
import org.apache.calcite.schema.impl.AbstractTable;
import org.jspecify.annotations.Nullable;

/** A stored table or a file. Calcite learns only its columns; the optimizer unwraps it for the rest. */
final class SourceTable extends AbstractTable {
    private final Source source;
    private final RelDataType rowType;

    SourceTable(Source source) {
        this.source = source;
        this.rowType = Types.rowType(source.ref().schema());
    }

    @Override
    public RelDataType getRowType(RelDataTypeFactory factory) {
        return rowType;
    }

    @Override
    public <C> @Nullable C unwrap(Class<C> type) {
        return type == Source.class ? type.cast(source) : super.unwrap(type);
    }
}

package dev.tufa.adapter.catalog;

import dev.tufa.exec.error.SqlState;
import dev.tufa.exec.error.TufaException;
import dev.tufa.exec.table.Statistics;
import dev.tufa.exec.type.Schema;
import java.util.List;

/**
 * A read-only table whose rows an application supplies. It does not refer to them, since cached plans keep definitions
 * long after they are dropped.
 */
public record RegisteredDefinition(QualifiedName name, Schema schema, Statistics statistics) implements Definition {
    /** Below this many rows, any plan is as good as another. */
    private static final long FEW_ROWS = 16;

    public RegisteredDefinition {
        if (schema.size() == 0 || schema.names().contains("")) {
            throw new TufaException(
                    SqlState.INVALID_TABLE_DEFINITION,
                    "table \"%s\" needs at least one column, and a name for each".formatted(name));
        }
        ColumnNames.checkDistinct(schema.names(), "table \"" + name + "\"");
    }

    @Override
    public Definition.Kind kind() {
        return Definition.Kind.TABLE;
    }

    @Override
    public List<QualifiedName> dependencies() {
        return List.of();
    }

    /** Whether the plans made for this table suit another as well. */
    boolean canStandFor(RegisteredDefinition other) {
        long fewer = Math.min(statistics.rows(), other.statistics.rows());
        long more = Math.max(statistics.rows(), other.statistics.rows());
        return schema.equals(other.schema)
                && name.name().equals(other.name.name())
                && more / 2 <= Math.max(FEW_ROWS, fewer);
    }
}

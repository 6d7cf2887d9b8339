package dev.tufa.adapter.catalog;

import java.util.List;

/**
 * An index, which goes with its table and shares its schema. It is only a name: scans skip segments by their min and max
 * instead. The table of a unique index has a key of the same name.
 */
public record IndexDefinition(QualifiedName name, QualifiedName table, List<Integer> columns, boolean unique)
        implements Definition {
    public IndexDefinition {
        columns = List.copyOf(columns);
    }

    @Override
    public Definition.Kind kind() {
        return Definition.Kind.INDEX;
    }

    @Override
    public List<QualifiedName> dependencies() {
        return List.of(table);
    }
}

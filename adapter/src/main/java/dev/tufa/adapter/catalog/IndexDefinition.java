package dev.tufa.adapter.catalog;

import java.util.List;

/** An index, which is only a name: scans skip segments by their min and max instead. It goes with its table. */
public record IndexDefinition(String name, String table) implements Definition {
    @Override
    public Definition.Kind kind() {
        return Definition.Kind.INDEX;
    }

    @Override
    public List<String> dependencies() {
        return List.of(table);
    }
}

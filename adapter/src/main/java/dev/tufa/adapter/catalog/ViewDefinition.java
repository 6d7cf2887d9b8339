package dev.tufa.adapter.catalog;

import java.util.List;

/**
 * A view.
 *
 * @param sql the text of its query
 * @param dependencies the tables and views that the query names
 */
public record ViewDefinition(String name, String sql, List<String> columnNames, List<String> dependencies)
        implements Definition {
    public ViewDefinition {
        columnNames = List.copyOf(columnNames);
        dependencies = List.copyOf(dependencies);
        ColumnNames.checkDistinct(columnNames, "view \"" + name + "\"");
    }

    @Override
    public Definition.Kind kind() {
        return Definition.Kind.VIEW;
    }
}

package dev.tufa.planner.bind;

import dev.tufa.exec.error.SqlState;
import dev.tufa.exec.error.TufaException;
import dev.tufa.planner.logical.Nodes;
import dev.tufa.planner.parse.Names;
import dev.tufa.planner.type.RowType;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeField;
import org.apache.calcite.sql.validate.SqlNameMatcher;
import org.apache.calcite.sql.validate.SqlNameMatchers;
import org.jspecify.annotations.Nullable;

/** Matches names in any case. A plain name also matches the columns numbered after it. */
enum NameMatcher implements SqlNameMatcher {
    INSTANCE;

    private static final SqlNameMatcher ANY_CASE = SqlNameMatchers.withCaseSensitive(false);

    @Override
    public boolean isCaseSensitive() {
        return false;
    }

    @Override
    public boolean matches(String column, String name) {
        return column.length() > name.length()
                ? Names.label(column).equalsIgnoreCase(name)
                : column.equalsIgnoreCase(name);
    }

    @Override
    public @Nullable RelDataTypeField field(RelDataType rowType, String name) {
        // For each name, Calcite asks each table once for every table, so a miss must be cheap.
        boolean plain = rowType instanceof RowType row && row.hasPlainNames();
        List<RelDataTypeField> fields = rowType.getFieldList();
        for (int i = 0; i < fields.size(); i++) {
            String column = fields.get(i).getName();
            if (plain ? column.length() == name.length() && column.equalsIgnoreCase(name) : matches(column, name)) {
                return fields.get(i);
            }
        }
        return plain ? null : implicitField(rowType, name);
    }

    private static @Nullable RelDataTypeField implicitField(RelDataType rowType, String name) {
        List<RelDataTypeField> implicit = Nodes.filter(
                rowType.getFieldList(),
                field -> ImplicitNames.of(Names.label(field.getName())).equalsIgnoreCase(name));
        if (implicit.size() > 1) {
            throw new TufaException(
                    SqlState.AMBIGUOUS_COLUMN,
                    "column \"" + name + "\" is ambiguous; give the one that is meant an alias");
        }
        return implicit.isEmpty() ? null : implicit.get(0);
    }

    @Override
    public int frequency(Iterable<String> names, String name) {
        int count = 0;
        for (String candidate : names) {
            count += matches(candidate, name) ? 1 : 0;
        }
        return count;
    }

    @Override
    public <K extends List<String>, V> @Nullable V get(Map<K, V> map, List<String> prefix, List<String> names) {
        return ANY_CASE.get(map, prefix, names);
    }

    @Override
    public String bestString() {
        return ANY_CASE.bestString();
    }

    @Override
    public Set<String> createSet() {
        return ANY_CASE.createSet();
    }
}

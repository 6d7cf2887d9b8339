package dev.tufa.adapter.catalog;

import java.util.Map;

/**
 * A CHECK constraint.
 *
 * @param sql the text of its condition
 * @param columns the place of the column that each name in the text stands for, whatever that is called by now
 */
public record Check(String name, String sql, Map<String, Integer> columns) {
    public Check {
        columns = Map.copyOf(columns);
    }
}

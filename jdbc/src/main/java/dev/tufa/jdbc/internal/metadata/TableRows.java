package dev.tufa.jdbc.internal.metadata;

import dev.tufa.adapter.catalog.IndexDefinition;
import dev.tufa.adapter.stored.Key;
import dev.tufa.exec.type.Schema;
import dev.tufa.planner.session.Inventory.Relation;
import java.sql.DatabaseMetaData;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The rows that describe a table or view, in the order that JDBC gives each listing. */
final class TableRows {
    private TableRows() {}

    static Map<String, Object> table(Relation table) {
        return rowOf(table, Map.of("TABLE_TYPE", table.kind().label()));
    }

    static Stream<Map<String, Object>> columns(Relation table, Predicate<String> wanted) {
        Schema columns = table.columns().get();
        return IntStream.range(0, columns.size())
                .filter(column -> wanted.test(columns.name(column)))
                .mapToObj(column -> {
                    Map<String, Object> row =
                            rowOf(table, TypeRows.ofColumn(columns.name(column), columns.type(column)));
                    row.putAll(Map.of(
                            "ORDINAL_POSITION", column + 1, "IS_AUTOINCREMENT", "NO", "IS_GENERATEDCOLUMN", "NO"));
                    row.compute(
                            "COLUMN_DEF", (label, absent) -> table.defaults().get(column));
                    return row;
                });
    }

    static Stream<Map<String, Object>> primaryKey(Relation table) {
        return primaryKeyOf(table)
                .flatMap(key -> numbered(table, key.columns(), "KEY_SEQ", Map.of("PK_NAME", key.name())))
                .sorted(Comparator.comparing(
                        row -> String.valueOf(row.get("COLUMN_NAME")), String.CASE_INSENSITIVE_ORDER));
    }

    /** Lists the primary key's columns, which identify a row for as long as it exists. */
    static Stream<Map<String, Object>> rowIdentifier(Relation table) {
        Schema columns = table.columns().get();
        return primaryKeyOf(table).flatMap(key -> key.columns().stream()).map(column -> {
            Map<String, Object> row = TypeRows.ofColumn(columns.name(column), columns.type(column));
            row.put("SCOPE", DatabaseMetaData.bestRowSession);
            row.put("PSEUDO_COLUMN", DatabaseMetaData.bestRowNotPseudo);
            return row;
        });
    }

    /** Lists the keys, and then some indexes that are only names. */
    static Stream<Map<String, Object>> indexes(Relation table, List<IndexDefinition> plain) {
        return Stream.concat(
                table.keys().get().stream()
                        .sorted(Comparator.comparing(Key::name, String.CASE_INSENSITIVE_ORDER))
                        .flatMap(key -> index(table, key.name(), key.columns(), true)),
                plain.stream().flatMap(index -> index(table, index.name().name(), index.columns(), false)));
    }

    private static Stream<Map<String, Object>> index(
            Relation table, String name, List<Integer> columns, boolean unique) {
        Map<String, Object> cells =
                Map.of("INDEX_NAME", name, "NON_UNIQUE", !unique, "TYPE", DatabaseMetaData.tableIndexOther);
        return numbered(table, columns, "ORDINAL_POSITION", cells);
    }

    private static Stream<Key> primaryKeyOf(Relation table) {
        return table.keys().get().stream().filter(Key::isPrimary);
    }

    /** Returns a row for each of some columns, with its number among them under a label. */
    private static Stream<Map<String, Object>> numbered(
            Relation table, List<Integer> columns, String label, Map<String, Object> cells) {
        Schema all = table.columns().get();
        return IntStream.range(0, columns.size()).mapToObj(i -> {
            Map<String, Object> row = rowOf(table, cells);
            row.putAll(Map.of("COLUMN_NAME", all.name(columns.get(i)), label, i + 1));
            return row;
        });
    }

    private static Map<String, Object> rowOf(Relation table, Map<String, Object> cells) {
        Map<String, Object> row = new HashMap<>(cells);
        row.put("TABLE_CAT", table.catalog());
        row.put("TABLE_SCHEM", table.name().schemaLabel());
        row.put("TABLE_NAME", table.name().name());
        return row;
    }
}

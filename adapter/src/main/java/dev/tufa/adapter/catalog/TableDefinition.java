package dev.tufa.adapter.catalog;

import com.google.common.collect.Lists;
import com.google.common.collect.Maps;
import dev.tufa.adapter.stored.Key;
import dev.tufa.exec.error.SqlState;
import dev.tufa.exec.error.TufaException;
import dev.tufa.exec.type.Field;
import dev.tufa.exec.type.Schema;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A stored table.
 *
 * @param schema the columns, of which those in the primary key are made NOT NULL
 * @param defaults the text of the DEFAULT expression of each column that has one
 */
public record TableDefinition(
        QualifiedName name, Schema schema, List<Key> keys, Map<Integer, String> defaults, List<Check> checks)
        implements Definition {
    public TableDefinition {
        keys = List.copyOf(keys);
        defaults = Map.copyOf(defaults);
        checks = List.copyOf(checks);
        if (schema.size() == 0) {
            throw new TufaException(
                    SqlState.INVALID_TABLE_DEFINITION, "table \"%s\" needs at least one column".formatted(name));
        } else if (keys.stream().filter(Key::isPrimary).count() > 1) {
            throw new TufaException(
                    SqlState.INVALID_TABLE_DEFINITION,
                    "a table has at most one primary key; list all of its columns in one PRIMARY KEY (...)");
        }
        ColumnNames.checkDistinct(schema.names(), "table \"" + name + "\"");
        List<Field> fields = new ArrayList<>(schema.fields());
        for (Key key : keys) {
            for (int column : key.columns()) {
                if (key.isPrimary()) {
                    fields.set(
                            column,
                            new Field(schema.name(column), schema.type(column).notNull()));
                }
            }
        }
        schema = new Schema(fields);
    }

    /** Makes a table without keys, defaults or checks. */
    public TableDefinition(QualifiedName name, Schema schema) {
        this(name, schema, List.of(), Map.of(), List.of());
    }

    @Override
    public Definition.Kind kind() {
        return Definition.Kind.TABLE;
    }

    @Override
    public List<QualifiedName> dependencies() {
        return List.of();
    }

    /** Returns the primary key's columns, or none. */
    public List<Integer> primaryKey() {
        for (Key key : keys) {
            if (key.isPrimary()) {
                return key.columns();
            }
        }
        return List.of();
    }

    /** Whether a key or a check has this name, in any case. */
    public boolean hasConstraint(String constraint) {
        return Stream.concat(keys.stream().map(Key::name), checks.stream().map(Check::name))
                .anyMatch(constraint::equalsIgnoreCase);
    }

    /** Replaces a column's name or nullability, or adds a column if {@code column} is the next place. */
    public TableDefinition withColumn(int column, Field field) {
        List<Field> fields = new ArrayList<>(schema.fields());
        fields.subList(column, Math.min(column + 1, fields.size())).clear();
        fields.add(column, field);
        return new TableDefinition(name, new Schema(fields), keys, defaults, checks);
    }

    /** Sets a column's default, or with null removes it. */
    public TableDefinition withDefault(int column, @Nullable String sql) {
        Map<Integer, String> changed = new HashMap<>(defaults);
        changed.compute(column, (place, old) -> sql);
        return new TableDefinition(name, schema, keys, changed, checks);
    }

    public TableDefinition with(Key key) {
        checkFree(key.name());
        return new TableDefinition(name, schema, plus(keys, key), defaults, checks);
    }

    public TableDefinition with(Check check) {
        checkFree(check.name());
        return new TableDefinition(name, schema, keys, defaults, plus(checks, check));
    }

    public TableDefinition withoutConstraint(String constraint) {
        return new TableDefinition(
                name,
                schema,
                keys.stream()
                        .filter(key -> !key.name().equalsIgnoreCase(constraint))
                        .toList(),
                defaults,
                checks.stream()
                        .filter(check -> !check.name().equalsIgnoreCase(constraint))
                        .toList());
    }

    TableDefinition withName(QualifiedName newName) {
        return new TableDefinition(newName, schema, keys, defaults, checks);
    }

    /** Removes a column, together with the keys and checks that mention it. */
    public TableDefinition withoutColumn(int dropped) {
        List<Field> fields = new ArrayList<>(schema.fields());
        fields.remove(dropped);
        List<Key> keptKeys = keys.stream()
                .filter(key -> !key.columns().contains(dropped))
                .map(key -> new Key(key.name(), key.origin(), shift(key.columns(), dropped)))
                .toList();
        Map<Integer, String> keptDefaults = defaults.entrySet().stream()
                .filter(entry -> entry.getKey() != dropped)
                .collect(Collectors.toMap(entry -> shift(entry.getKey(), dropped), Map.Entry::getValue));
        List<Check> keptChecks = checks.stream()
                .filter(check -> !check.columns().containsValue(dropped))
                .map(check -> new Check(
                        check.name(), check.sql(), Maps.transformValues(check.columns(), at -> shift(at, dropped))))
                .toList();
        return new TableDefinition(name, new Schema(fields), keptKeys, keptDefaults, keptChecks);
    }

    /** Returns where columns are once another has been dropped. */
    static List<Integer> shift(List<Integer> columns, int dropped) {
        return Lists.transform(columns, column -> shift(column, dropped));
    }

    private static int shift(int column, int dropped) {
        return column > dropped ? column - 1 : column;
    }

    private void checkFree(String constraint) {
        if (hasConstraint(constraint)) {
            throw new TufaException(
                    SqlState.DUPLICATE_OBJECT,
                    "table \"%s\" already has a constraint \"%s\"; choose another name".formatted(name, constraint));
        }
    }

    private static <T> List<T> plus(List<T> list, T last) {
        return Stream.concat(list.stream(), Stream.of(last)).toList();
    }
}

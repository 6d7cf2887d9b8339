package dev.tufa.adapter.catalog;

import dev.tufa.adapter.stored.Reshaping;
import dev.tufa.adapter.stored.StoredTable;
import dev.tufa.exec.column.Column;
import dev.tufa.exec.pipeline.Cancellation;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** The changes of a draft that keep a table's rows, and carry its indexes and views along. */
public final class TableEdits {
    private final Draft draft;

    TableEdits(Draft draft) {
        this.draft = draft;
    }

    /** Changes anything but the name and the number and types of the columns. Only new keys are checked. */
    public void redefine(TableDefinition before, TableDefinition after) {
        reshape(before, after, places(after), TableEdits::noValues);
    }

    /** Adds the last column of {@code after}, with as many values as {@code values} is asked for. */
    public void addColumn(TableDefinition before, TableDefinition after, IntFunction<Column> values) {
        List<Integer> origins = places(before);
        origins.add(-1);
        reshape(before, after, origins, values);
    }

    /**
     * Drops a column, with the keys, checks and indexes that mention it.
     *
     * @param after the definition {@linkplain TableDefinition#withoutColumn without the column}
     * @param reads whether a view of the table reads the column
     * @param cascade whether to drop such views, which are otherwise an error
     */
    public void dropColumn(
            TableDefinition table,
            TableDefinition after,
            int column,
            Predicate<ViewDefinition> reads,
            boolean cascade) {
        draft.checkCurrent(table);
        List<QualifiedName> readers = new ArrayList<>();
        for (Definition user : draft.usersOf(table.name())) {
            if (user instanceof ViewDefinition view && reads.test(view)) {
                readers.add(view.name());
            } else if (user instanceof ViewDefinition view) {
                draft.put(view.withReferencesTo(table.name(), reference -> reference.withoutColumn(column)));
            } else if (user instanceof IndexDefinition index && index.columns().contains(column)) {
                draft.remove(index.name());
            } else if (user instanceof IndexDefinition index) {
                List<Integer> columns = TableDefinition.shift(index.columns(), column);
                draft.put(new IndexDefinition(index.name(), index.table(), columns, index.unique()));
            }
        }
        if (!cascade && !readers.isEmpty()) {
            throw Draft.inUse("column \"" + table.schema().name(column) + "\"", "view \"" + readers.get(0) + "\"");
        }
        draft.drop(Definition.Kind.VIEW, readers, false, true);
        List<Integer> origins = places(table);
        origins.remove(column);
        reshape(table, after, origins, TableEdits::noValues);
    }

    /** Gives a table or view another name in its schema. */
    public void rename(Definition definition, String newName) {
        QualifiedName from = definition.name();
        QualifiedName to = from.sibling(newName);
        draft.checkCurrent(definition);
        if (!to.equals(from)) {
            draft.checkFree(to);
        }
        if (definition instanceof TableDefinition table) {
            StoredTable rows = draft.rows(table);
            draft.remove(from);
            draft.setRows(table.withName(to), rows.pin());
        } else {
            draft.remove(from);
            draft.put(((ViewDefinition) definition).withName(to));
        }
        for (Definition user : draft.usersOf(from)) {
            if (user instanceof ViewDefinition view) {
                draft.put(view.withReferencesTo(from, reference -> reference.withTarget(to)));
            } else if (user instanceof IndexDefinition index) {
                draft.put(new IndexDefinition(index.name(), to, index.columns(), index.unique()));
            }
        }
    }

    /** Deletes every row. */
    public void truncate(TableDefinition table) {
        draft.truncate(table);
    }

    /** Compacts all but the temporary tables, and returns how many of them that has changed. */
    @SuppressWarnings("ReferenceEquality")
    int compactAll(Cancellation cancellation) {
        int changed = 0;
        for (QualifiedName name : List.copyOf(draft.names())) {
            if (!name.isTemporary() && draft.find(name) instanceof TableDefinition table) {
                cancellation.check();
                StoredTable before = draft.rows(table);
                StoredTable after = before.compacted(name.toString(), draft.storageFor(name));
                draft.setRows(table, after);
                changed += after == before ? 0 : 1;
            }
        }
        return changed;
    }

    private void reshape(
            TableDefinition before, TableDefinition after, List<Integer> origins, IntFunction<Column> newValues) {
        Reshaping shape = new Reshaping(after.schema(), after.keys(), origins, newValues);
        draft.setRows(
                after, shape.applyTo(draft.rows(before), after.name().toString(), draft.storageFor(after.name())));
    }

    private static List<Integer> places(TableDefinition table) {
        return IntStream.range(0, table.schema().size()).boxed().collect(Collectors.toCollection(ArrayList::new));
    }

    private static Column noValues(int count) {
        throw new IllegalStateException("no column is new, yet " + count + " values are asked for");
    }
}

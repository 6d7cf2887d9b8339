package dev.tufa.planner.session;

import com.google.common.collect.Iterables;
import dev.tufa.adapter.catalog.Check;
import dev.tufa.adapter.catalog.Draft;
import dev.tufa.adapter.catalog.QualifiedName;
import dev.tufa.adapter.catalog.TableDefinition;
import dev.tufa.adapter.catalog.ViewDefinition;
import dev.tufa.adapter.stored.Key;
import dev.tufa.exec.column.Backend;
import dev.tufa.exec.column.Column;
import dev.tufa.exec.column.MaterializedBatch;
import dev.tufa.exec.column.Vector;
import dev.tufa.exec.error.SqlState;
import dev.tufa.exec.expression.Projection;
import dev.tufa.exec.plan.Expr;
import dev.tufa.exec.plan.Plan;
import dev.tufa.exec.plan.PlanNode;
import dev.tufa.exec.plan.TableRef;
import dev.tufa.exec.type.Field;
import dev.tufa.exec.type.Schema;
import dev.tufa.exec.type.Type;
import dev.tufa.planner.bind.Binder;
import dev.tufa.planner.bind.BoundQuery;
import dev.tufa.planner.bind.Namespace;
import dev.tufa.planner.bind.StoredExpressions;
import dev.tufa.planner.error.Errors;
import dev.tufa.planner.parse.TableChange;
import dev.tufa.planner.write.RowChecks;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.apache.calcite.sql.SqlIdentifier;
import org.jspecify.annotations.Nullable;

/** Works out a table's definition from the elements of CREATE TABLE, or the steps of ALTER TABLE from its actions. */
final class TablePlan {
    private final Binder binder;
    private final Function<BoundQuery, Plan> optimizer;
    private final TableDefinition original;
    private final List<BiConsumer<Draft, Execution>> steps = new ArrayList<>();
    private TableDefinition table;
    /** Whether the rows must be tested against new checks or NOT NULL. */
    private boolean tightened;

    TablePlan(Binder binder, Function<BoundQuery, Plan> optimizer, TableDefinition table) {
        this.binder = binder;
        this.optimizer = optimizer;
        this.original = table;
        this.table = table;
    }

    /** Returns a table with only the columns of these elements, since a constraint may precede its columns. */
    static TableDefinition columnsOnly(QualifiedName name, List<TableChange> elements) {
        List<Field> fields = new ArrayList<>();
        for (TableChange.AddColumn column : Iterables.filter(elements, TableChange.AddColumn.class)) {
            fields.add(fieldOf(column));
        }
        return new TableDefinition(name, new Schema(fields));
    }

    /** Returns the definition with the defaults and constraints of these elements. */
    TableDefinition complete(List<TableChange> elements) {
        for (TableChange element : elements) {
            if (element instanceof TableChange.AddColumn column) {
                apply(new TableChange.SetDefault(column.name(), column.defaultSql()));
                column.constraints().forEach(this::apply);
            } else {
                apply(element);
            }
        }
        return table;
    }

    Command alter(List<TableChange> actions) {
        actions.forEach(this::apply);
        RowChecks checks = tightened ? Writes.checksOf(table, binder) : null;
        return Definitions.change((draft, execution) -> {
            steps.forEach(step -> step.accept(draft, execution));
            if (checks != null) {
                Backend backend = execution.environment().backend();
                checks.verify(draft.rows(table), backend, execution.bindings(), execution.cancellation());
            }
        });
    }

    private void apply(TableChange change) {
        if (change instanceof TableChange.AddColumn add) {
            addColumn(add);
        } else if (change instanceof TableChange.DropColumn drop) {
            dropColumn(drop);
        } else {
            TableDefinition before = table;
            TableDefinition after = redefined(change);
            table = after;
            steps.add((draft, execution) -> draft.tables().redefine(before, after));
        }
    }

    private TableDefinition redefined(TableChange change) {
        Schema schema = table.schema();
        if (change instanceof TableChange.AddKey key) {
            tightened |= key.primary();
            List<Integer> columns = Namespace.columns(key.columns(), schema);
            String name = key.primary() ? nameFor(key.name(), List.of(), "pkey") : nameFor(key.name(), columns, "key");
            return table.with(
                    new Key(name, key.primary() ? Key.Origin.PRIMARY_KEY : Key.Origin.UNIQUE_CONSTRAINT, columns));
        } else if (change instanceof TableChange.AddCheck check) {
            tightened = true;
            WarmUp.loadCalcite();
            Map<String, Integer> columns = new StoredExpressions(binder, table).columnsOfCheck(check.sql());
            Set<Integer> places = Set.copyOf(columns.values());
            String name = nameFor(check.name(), places.size() == 1 ? List.copyOf(places) : List.of(), "check");
            return table.with(new Check(name, check.sql(), columns));
        } else if (change instanceof TableChange.SetNullable set) {
            return withNullable(set);
        } else if (change instanceof TableChange.SetDefault set) {
            int column = Namespace.column(set.column(), schema);
            TableDefinition after = table.withDefault(column, set.sql());
            defaultOf(after, column);
            return after;
        } else if (change instanceof TableChange.RenameColumn rename) {
            int column = Namespace.column(rename.column(), schema);
            return table.withColumn(column, new Field(rename.newName().getSimple(), schema.type(column)));
        }
        return withoutConstraint((TableChange.DropConstraint) change);
    }

    private TableDefinition withNullable(TableChange.SetNullable set) {
        int column = Namespace.column(set.column(), table.schema());
        if (set.nullable() && table.primaryKey().contains(column)) {
            throw Errors.at(
                    set.column().getParserPosition(),
                    SqlState.INVALID_TABLE_DEFINITION,
                    "column \"" + set.column() + "\" is in the primary key, so it must stay NOT NULL");
        }
        tightened |= !set.nullable();
        Type type = table.schema().type(column).withNullable(set.nullable());
        return table.withColumn(column, new Field(table.schema().name(column), type));
    }

    private TableDefinition withoutConstraint(TableChange.DropConstraint drop) {
        String name = drop.name().getSimple();
        boolean index = table.keys().stream()
                .anyMatch(key ->
                        key.origin() == Key.Origin.UNIQUE_INDEX && key.name().equalsIgnoreCase(name));
        if (table.hasConstraint(name) && !index) {
            return table.withoutConstraint(name);
        } else if (drop.ifExists()) {
            return table;
        }
        throw Errors.at(
                drop.name().getParserPosition(),
                SqlState.UNDEFINED_OBJECT,
                "table \"" + table.name() + "\" has no constraint \"" + name
                        + "\"; see information_schema.table_constraints");
    }

    /** Returns the given name, or else the one that PostgreSQL would choose. */
    private String nameFor(@Nullable SqlIdentifier given, List<Integer> columns, String suffix) {
        if (given != null) {
            return given.getSimple();
        }
        String stem = table.name().name()
                + table.schema().select(columns).names().stream()
                        .map(name -> "_" + name)
                        .collect(Collectors.joining())
                + "_" + suffix;
        String name = stem;
        for (int number = 1; table.hasConstraint(name); number++) {
            name = stem + number;
        }
        return name;
    }

    private Expr defaultOf(TableDefinition definition, int column) {
        if (definition.defaults().containsKey(column)) {
            WarmUp.loadCalcite();
        }
        return new StoredExpressions(binder, definition).defaultOf(column);
    }

    private static Field fieldOf(TableChange.AddColumn column) {
        return new Field(column.name().getSimple(), column.type().withNullable(true));
    }

    private void addColumn(TableChange.AddColumn add) {
        if (add.ifNotExists() && Namespace.findColumn(add.name(), table.schema()) >= 0) {
            return;
        }
        TableDefinition before = table;
        int column = before.schema().size();
        TableDefinition after = before.withColumn(column, fieldOf(add)).withDefault(column, add.defaultSql());
        Expr value = defaultOf(after, column);
        table = after;
        steps.add((draft, execution) ->
                draft.tables().addColumn(before, after, count -> repeat(value, count, execution)));
        add.constraints().forEach(this::apply);
    }

    /** Computes an expression that reads no column for each of some rows, since it may be volatile. */
    private static Column repeat(Expr value, int count, Execution execution) {
        execution.cancellation().check();
        MaterializedBatch rows = MaterializedBatch.borrowing(Schema.of(), new Column[0], count);
        return new Projection(List.of(value), execution.bindings()).apply(rows).read(0, new Vector());
    }

    private void dropColumn(TableChange.DropColumn drop) {
        if (drop.ifExists() && Namespace.findColumn(drop.column(), table.schema()) < 0) {
            return;
        }
        TableDefinition before = table;
        int column = Namespace.column(drop.column(), before.schema());
        TableDefinition after = before.withoutColumn(column);
        int originalColumn = Namespace.findColumn(drop.column(), original.schema());
        Set<QualifiedName> spared = new HashSet<>();
        for (ViewDefinition view :
                Iterables.filter(binder.namespace().snapshot().definitions(), ViewDefinition.class)) {
            if (view.dependencies().contains(table.name()) && !reads(view, originalColumn)) {
                spared.add(view.name());
                steps.add(0, (draft, execution) -> draft.checkCurrent(view));
            }
        }
        table = after;
        steps.add((draft, execution) -> draft.tables()
                .dropColumn(before, after, column, view -> !spared.contains(view.name()), drop.cascade()));
    }

    private boolean reads(ViewDefinition view, int column) {
        WarmUp.loadCalcite();
        return reads(optimizer.apply(binder.bind(view)).root(), column);
    }

    private boolean reads(PlanNode node, int column) {
        if (node instanceof PlanNode.Scan scan && scan.table() instanceof TableRef.Stored stored) {
            return table.name().equals(new QualifiedName(stored.schemaName(), stored.name()))
                    && scan.columns().contains(column);
        }
        return node.inputs().stream().anyMatch(input -> reads(input, column));
    }
}

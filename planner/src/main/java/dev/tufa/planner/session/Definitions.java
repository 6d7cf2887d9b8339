package dev.tufa.planner.session;

import static java.util.Objects.requireNonNull;

import dev.tufa.adapter.catalog.Definition;
import dev.tufa.adapter.catalog.Draft;
import dev.tufa.adapter.catalog.IfExists;
import dev.tufa.adapter.catalog.IndexDefinition;
import dev.tufa.adapter.catalog.Insertion;
import dev.tufa.adapter.catalog.QualifiedName;
import dev.tufa.adapter.catalog.TableDefinition;
import dev.tufa.adapter.catalog.ViewDefinition;
import dev.tufa.exec.error.SqlState;
import dev.tufa.exec.plan.Plan;
import dev.tufa.planner.bind.Binder;
import dev.tufa.planner.bind.BoundQuery;
import dev.tufa.planner.bind.Namespace;
import dev.tufa.planner.error.Errors;
import dev.tufa.planner.parse.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Function;
import org.apache.calcite.sql.SqlIdentifier;

/** Plans the statements that change the catalog. */
final class Definitions {
    /** It was decided by what the catalog shows, so it gives a transaction its snapshot as any other statement does. */
    private static final Command SKIPPED = execution -> new Result.Count(0);

    private final Binder binder;
    private final Namespace names;
    private final Function<BoundQuery, Plan> optimizer;

    Definitions(Binder binder, Function<BoundQuery, Plan> optimizer) {
        this.binder = binder;
        this.names = binder.namespace();
        this.optimizer = optimizer;
    }

    static Command action(Consumer<Execution> action) {
        return new Command.Action(action);
    }

    static Command change(BiConsumer<Draft, Execution> change) {
        return execution -> execution.change(draft -> change.accept(draft, execution));
    }

    Command plan(Statement statement) {
        if (statement instanceof Statement.CreateTable create) {
            TableDefinition columns = TablePlan.columnsOnly(newName(create.how()), create.elements());
            return create(new TablePlan(binder, optimizer, columns).complete(create.elements()), create.how());
        } else if (statement instanceof Statement.CreateTableAs create) {
            return createTableAs(create);
        } else if (statement instanceof Statement.CreateView create) {
            return createView(create);
        } else if (statement instanceof Statement.CreateIndex create) {
            return createIndex(create);
        } else if (statement instanceof Statement.CreateSchema create) {
            return change((draft, execution) -> {
                Attaching.checkNotAttached(create.name(), execution);
                draft.createSchema(create.name(), create.ifNotExists());
            });
        } else if (statement instanceof Statement.Alter alter) {
            return alter.ifExists() && names.find(alter.table()) == null
                    ? SKIPPED
                    : new TablePlan(binder, optimizer, names.table(alter.table())).alter(alter.actions());
        } else if (statement instanceof Statement.Rename rename) {
            return rename(rename);
        } else if (statement instanceof Statement.Truncate truncate) {
            List<TableDefinition> tables =
                    truncate.tables().stream().map(names::table).toList();
            return change((draft, execution) -> tables.forEach(draft.tables()::truncate));
        }
        return drop((Statement.Drop) statement);
    }

    private QualifiedName newName(Statement.Creation how) {
        return names.newName(how.name(), how.temporary());
    }

    private static Command create(Definition definition, Statement.Creation how) {
        return change((draft, execution) -> draft.create(definition, how.ifExists()));
    }

    private Command createTableAs(Statement.CreateTableAs create) {
        QualifiedName name = newName(create.how());
        IfExists ifExists = create.how().ifExists();
        if (ifExists == IfExists.SKIP && names.snapshot().find(name) != null) {
            return SKIPPED;
        }
        BoundQuery query = renamed(binder.bind(create.query()), create.columns());
        TableDefinition table = new TableDefinition(name, query.schema());
        Plan plan = optimizer.apply(query);
        return execution -> {
            try (Insertion insertion = execution.catalog().createTableAs(table, ifExists)) {
                execution.drain(plan, insertion::newSink);
                return new Result.Count(execution.commit(insertion));
            }
        };
    }

    private Command createView(Statement.CreateView create) {
        BoundQuery query = renamed(binder.bind(create.query()), create.columns());
        List<ViewDefinition.Reference> references = binder.namedRelations();
        // A view of a temporary table cannot outlast it, nor show it to other connections.
        boolean temporary = create.how().temporary()
                || references.stream().anyMatch(reference -> reference.target().isTemporary());
        QualifiedName name = names.newName(create.how().name(), temporary);
        ViewDefinition view = new ViewDefinition(
                name,
                create.sql(),
                query.labels(),
                names.searchPath(),
                references,
                names.attached().named(),
                binder.namedFiles());
        List<Definition> read = view.dependencies().stream()
                .map(target -> requireNonNull(names.snapshot().find(target)))
                .toList();
        return change((draft, execution) -> {
            read.forEach(draft::checkCurrent);
            draft.create(view, create.how().ifExists());
        });
    }

    private static BoundQuery renamed(BoundQuery query, List<SqlIdentifier> names) {
        List<String> labels = new ArrayList<>(query.labels());
        for (int i = 0; i < names.size(); i++) {
            if (i >= labels.size()) {
                throw Errors.at(
                        names.get(i).getParserPosition(),
                        SqlState.SYNTAX_ERROR,
                        names.size() + " column names are given, but the query has " + labels.size() + " columns");
            }
            labels.set(i, names.get(i).getSimple());
        }
        return new BoundQuery(query.rel(), labels);
    }

    private Command createIndex(Statement.CreateIndex create) {
        TableDefinition table = names.table(create.table());
        List<Integer> columns = create.columns().stream()
                .map(column -> Namespace.column(column, table.schema()))
                .distinct()
                .toList();
        SqlIdentifier given = create.name();
        QualifiedName name = given != null ? table.name().sibling(given.getSimple()) : indexName(table, columns);
        IndexDefinition index = new IndexDefinition(name, table.name(), columns, create.unique());
        return change((draft, execution) -> {
            draft.checkCurrent(table);
            draft.create(index, create.ifNotExists() ? IfExists.SKIP : IfExists.FAIL);
        });
    }

    private QualifiedName indexName(TableDefinition table, List<Integer> columns) {
        String stem = table.name().name() + "_"
                + String.join("_", table.schema().select(columns).names()) + "_idx";
        QualifiedName name = table.name().sibling(stem);
        for (int number = 1; names.snapshot().find(name) != null; number++) {
            name = name.sibling(stem + number);
        }
        return name;
    }

    private Command rename(Statement.Rename rename) {
        if (rename.ifExists() && names.find(rename.name()) == null) {
            return SKIPPED;
        }
        Definition definition =
                names.get(rename.name()) instanceof ViewDefinition view ? view : names.table(rename.name());
        return change((draft, execution) -> draft.tables().rename(definition, rename.newName()));
    }

    private Command drop(Statement.Drop drop) {
        if (drop.target() == Statement.Target.SCHEMA) {
            return change((draft, execution) -> drop.names().forEach(name -> {
                Attaching.checkNotAttached(name.names.get(0), execution);
                draft.dropSchema(name.toString(), drop.ifExists(), drop.cascade());
            }));
        }
        List<QualifiedName> dropped = new ArrayList<>();
        for (SqlIdentifier name : drop.names()) {
            Definition found = names.find(name);
            if (found != null) {
                dropped.add(found.name());
            } else if (!drop.ifExists()) {
                dropped.add(names.newName(name, false)); // The draft says what is missing.
            }
        }
        Definition.Kind kind = Definition.Kind.valueOf(drop.target().name());
        return change((draft, execution) -> draft.drop(kind, dropped, drop.ifExists(), drop.cascade()));
    }
}

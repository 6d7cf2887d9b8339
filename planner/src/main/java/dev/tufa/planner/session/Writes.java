package dev.tufa.planner.session;

import com.google.common.collect.Lists;
import dev.tufa.adapter.catalog.Insertion;
import dev.tufa.adapter.catalog.TableDefinition;
import dev.tufa.adapter.fileset.FileSet;
import dev.tufa.adapter.stored.Key;
import dev.tufa.exec.error.SqlState;
import dev.tufa.exec.error.TufaException;
import dev.tufa.exec.plan.Expr;
import dev.tufa.exec.plan.Plan;
import dev.tufa.exec.plan.PlanNode;
import dev.tufa.exec.plan.TableRef;
import dev.tufa.exec.table.Sink;
import dev.tufa.exec.table.Statistics;
import dev.tufa.exec.type.Field;
import dev.tufa.exec.type.Schema;
import dev.tufa.planner.bind.Binder;
import dev.tufa.planner.bind.BoundQuery;
import dev.tufa.planner.bind.InsertedRows;
import dev.tufa.planner.bind.Namespace;
import dev.tufa.planner.bind.RowChanges;
import dev.tufa.planner.bind.StoredExpressions;
import dev.tufa.planner.error.Errors;
import dev.tufa.planner.logical.Source;
import dev.tufa.planner.parse.RowAction;
import dev.tufa.planner.parse.Statement;
import dev.tufa.planner.write.ChangeSink;
import dev.tufa.planner.write.RowChecks;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlDynamicParam;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.SqlSelect;
import org.jspecify.annotations.Nullable;

/** Plans the statements that change a table's rows. */
final class Writes {
    private final Binder binder;
    private final Function<BoundQuery, Plan> optimizer;
    private final TableDefinition table;

    /** The plan of RETURNING, if there is one. */
    private @Nullable Plan returning;

    Writes(Binder binder, Function<BoundQuery, Plan> optimizer, SqlIdentifier table) {
        this.binder = binder;
        this.optimizer = optimizer;
        this.table = binder.namespace().table(table);
    }

    static RowChecks checksOf(TableDefinition table, Binder binder) {
        if (!table.checks().isEmpty() || !table.defaults().isEmpty()) {
            WarmUp.loadCalcite();
        }
        return new RowChecks(table, Lists.transform(table.checks(), new StoredExpressions(binder, table)::conditionOf));
    }

    Command insert(Statement.Insert insert) {
        InsertedRows rows = new InsertedRows(binder, table, Namespace.columns(insert.columns(), table.schema()));
        Statement.OnConflict conflict = insert.onConflict();
        List<Key> arbiters = conflict == null ? List.of() : arbiters(conflict);
        if (conflict != null && conflict.action().stores()) {
            return upsert(insert, rows, conflict.action(), arbiters);
        }
        PlanNode values = rows.planValues(insert.query());
        return append(
                values != null ? new Plan(values, table.schema().names()) : optimizer.apply(rows.bind(insert.query())),
                key -> arbiters.contains(key) ? Key.Rule.SKIP_REPEATS : Key.Rule.ENFORCE);
    }

    private Command upsert(Statement.Insert insert, InsertedRows rows, RowAction update, List<Key> arbiters) {
        RowChanges changes = new RowChanges(binder, table, insert.target());
        List<Integer> updated = Lists.transform(update.columns(), name -> Namespace.column(name, table.schema()));
        Predicate<Key> kept = key -> Collections.disjoint(key.columns(), updated);
        Function<BoundQuery, Command> merge = proposed -> modify(
                changes.bind(proposed, arbiters.get(0), update),
                changes,
                key -> arbiters.contains(key) && kept.test(key) ? Key.Rule.UPSERT : Key.Rule.ENFORCE,
                true);
        // Only then does a row's fate depend on no other row of a batch, but for one with the same key.
        boolean independent = returning == null
                && update.condition() == null
                && table.keys().stream().allMatch(kept)
                && update.expressions().allMatch(Writes::readsOnlyItsRow);
        boolean oneRow = insert.query() instanceof SqlCall call && call.operandCount() == 1;
        if (independent && oneRow && rows.planValues(insert.query()) instanceof PlanNode.Values values) {
            Source supplied = new Source(SuppliedRows.reference(table.schema()), Statistics.of(1));
            return new RowInsert(
                    table,
                    values.rows().get(0),
                    merge.apply(binder.bind(supplied, first(table.schema().size()))));
        }
        return merge.apply(rows.bind(insert.query()));
    }

    private static boolean readsOnlyItsRow(@Nullable SqlNode node) {
        if (node instanceof SqlCall call) {
            return !call.isA(SqlKind.QUERY) && call.getOperandList().stream().allMatch(Writes::readsOnlyItsRow);
        }
        return node instanceof SqlNodeList list
                ? list.stream().allMatch(Writes::readsOnlyItsRow)
                : !(node instanceof SqlDynamicParam);
    }

    /** Returns the keys that ON CONFLICT is about. */
    private List<Key> arbiters(Statement.OnConflict conflict) {
        SqlIdentifier constraint = conflict.constraint();
        if (constraint == null && conflict.columns().isEmpty()) {
            return table.keys();
        }
        Set<Integer> columns =
                Set.copyOf(Lists.transform(conflict.columns(), name -> Namespace.column(name, table.schema())));
        List<Key> keys = table.keys().stream()
                .filter(key -> constraint != null
                        ? key.name().equalsIgnoreCase(constraint.getSimple())
                        : Set.copyOf(key.columns()).equals(columns))
                .toList();
        if (keys.isEmpty()) {
            throw Errors.at(
                    (constraint != null ? constraint : conflict.columns().get(0)).getParserPosition(),
                    constraint != null ? SqlState.UNDEFINED_OBJECT : SqlState.INVALID_COLUMN_REFERENCE,
                    "table \"" + table.name() + "\" has no primary key or unique constraint that ON CONFLICT names");
        }
        return keys;
    }

    Command copy(Statement.Copy copy, FileNames names) {
        Schema schema = table.schema();
        List<Integer> targets =
                copy.columns().isEmpty() ? first(schema.size()) : Namespace.columns(copy.columns(), schema);
        // Readers keep all the places of a time, and leave rounding to the assignment below.
        Schema read = new Schema(Lists.transform(
                schema.select(targets).fields(),
                field -> new Field(field.name(), field.type().unrounded())));
        FileSet files = names.find(copy.files(), read);
        List<Integer> sources = files.columnsFor(read);
        if (!Lists.transform(sources, column -> files.schema().type(column).withNullable(true))
                .equals(Lists.transform(targets, column -> schema.type(column).withNullable(true)))) {
            WarmUp.loadCalcite();
            BoundQuery rows = binder.bind(new Source(files, Statistics.UNKNOWN), sources);
            InsertedRows shaped = new InsertedRows(binder, table, targets);
            return append(
                    optimizer.apply(shaped.shape(rows, copy.table().getParserPosition())), key -> Key.Rule.ENFORCE);
        }
        RowChecks checks = checksOf(table, binder);
        List<Expr> columns = new ArrayList<>();
        for (int column = 0; column < schema.size(); column++) {
            int field = targets.indexOf(column);
            columns.add(
                    field < 0
                            ? new StoredExpressions(binder, table).defaultOf(column)
                            : new Expr.ColumnRef(field, schema.type(column).withNullable(true)));
        }
        PlanNode scan = new PlanNode.Scan(files, sources);
        Plan plan = new Plan(new PlanNode.Project(scan, columns), schema.names());
        return new Append(checks, plan, rules(key -> Key.Rule.ENFORCE), returning);
    }

    /** Appends the rows that the execution is supplied with; see {@link Extensions#append}. */
    static Command append(Binder binder, SqlIdentifier name, Schema rows, Function<Schema, List<Integer>> targets) {
        TableDefinition table = binder.namespace().table(name);
        PlanNode scan = new PlanNode.Scan(new TableRef.Supplied("rows to append", rows), first(rows.size()));
        List<Expr> columns = new InsertedRows(binder, table, targets.apply(table.schema())).over(rows.types());
        Plan plan = new Plan(new PlanNode.Project(scan, columns), table.schema().names());
        return new Append(
                checksOf(table, binder), plan, Collections.nCopies(table.keys().size(), Key.Rule.ENFORCE), null);
    }

    Command change(Statement.Change change) {
        RowChanges changes = new RowChanges(binder, table, change.target());
        return modify(changes.bind(change), changes, key -> ruleFor(key, changes), false);
    }

    Command returning(Statement.Returning statement) {
        returning = optimizer.apply(bindReturned(statement));
        if (statement.write() instanceof Statement.Insert insert) {
            return insert(insert);
        }
        Statement.Change change = (Statement.Change) statement.write();
        if (change.action().stores()) {
            return change(change);
        }
        // A deleted row is read as by an update of no column, and then not stored.
        RowAction same = new RowAction(RowAction.Match.MATCHED, null, RowAction.Verb.UPDATE, List.of(), List.of());
        BoundQuery rows = new RowChanges(binder, table, change.target())
                .bind(new Statement.Change(change.with(), change.target(), change.source(), change.where(), same));
        RowChecks none = new RowChecks(table, List.of());
        return new Modify(none, optimizer.apply(rows), rules(key -> Key.Rule.UNCHANGED), false, null, returning);
    }

    private BoundQuery bindReturned(Statement.Returning statement) {
        ((SqlSelect) statement.query()).getSelectList().forEach(item -> RowChanges.refuseAggregates(item, "RETURNING"));
        String name = Statement.Returning.ROWS;
        Source rows =
                new Source(new TableRef.Stored("", name, ChangedRows.columnsOf(table.schema())), Statistics.UNKNOWN);
        try {
            return binder.bind(
                    statement.query(),
                    name,
                    binder.bind(rows, first(table.schema().size())));
        } catch (TufaException e) {
            boolean unknown = e.state() == SqlState.UNDEFINED_TABLE || e.state() == SqlState.UNDEFINED_COLUMN;
            if (unknown && statement.write() instanceof Statement.Change change && change.source() != null) {
                throw new TufaException(
                        SqlState.FEATURE_NOT_SUPPORTED,
                        e.getMessage() + "; RETURNING sees only the table that is changed");
            }
            throw e;
        }
    }

    Command merge(Statement.Merge merge) {
        RowChanges changes = new RowChanges(binder, table, merge.target());
        return modify(changes.bind(merge), changes, key -> ruleFor(key, changes), true);
    }

    private static Key.Rule ruleFor(Key key, RowChanges changes) {
        return changes.keeps(key.columns()) ? Key.Rule.UNCHANGED : Key.Rule.ENFORCE;
    }

    private Command append(Plan plan, Function<Key, Key.Rule> rule) {
        return new Append(checksOf(table, binder), plan, rules(rule), returning);
    }

    private Command modify(BoundQuery rows, RowChanges changes, Function<Key, Key.Rule> rule, boolean repeatsFail) {
        BitSet kept = new BitSet();
        first(table.schema().size()).forEach(column -> kept.set(column, changes.keeps(List.of(column))));
        return new Modify(checksOf(table, binder), optimizer.apply(rows), rules(rule), repeatsFail, kept, returning);
    }

    private List<Key.Rule> rules(Function<Key, Key.Rule> rule) {
        return table.keys().stream().map(rule).toList();
    }

    private static List<Integer> first(int count) {
        return IntStream.range(0, count).boxed().toList();
    }

    /** A command that gives rows if it has RETURNING. */
    private interface Write extends Command {
        @Nullable
        Plan returning();

        @Override
        default @Nullable Schema schema() {
            Plan returning = returning();
            return returning == null ? null : returning.schema();
        }
    }

    /** Appends a query's rows to a table. */
    record Append(
            RowChecks checks,
            Plan plan,
            List<Key.Rule> rules,
            @Nullable Plan returning) implements Write {
        @Override
        public Result run(Execution execution) {
            execution.checkWritable();
            try (Insertion write = execution.catalog().insertInto(checks.table(), execution.snapshot(), rules);
                    ChangedRows changed =
                            new ChangedRows(execution, checks.table().schema(), returning)) {
                execution.drain(plan, () -> checks.before(changed.before(write.newSink()), execution.bindings()));
                return changed.commit(() -> execution.commit(write));
            }
        }
    }

    /**
     * Makes the changes that a query of {@link RowChanges} lists.
     *
     * @param keptColumns those that no update assigns, or null if no row is stored
     */
    private record Modify(
            RowChecks checks,
            Plan plan,
            List<Key.Rule> rules,
            boolean repeatsFail,
            @Nullable BitSet keptColumns,
            @Nullable Plan returning)
            implements Write {
        @Override
        public Result run(Execution execution) {
            execution.checkWritable();
            try (Insertion write = execution.catalog().modify(checks.table(), execution.snapshot(), rules);
                    ChangedRows changed =
                            new ChangedRows(execution, checks.table().schema(), returning)) {
                Supplier<Sink> newRows =
                        () -> changed.before(keptColumns != null ? write.newUpdateSink(keptColumns) : batch -> {});
                List<ChangeSink> sinks = execution.drain(
                        plan,
                        () -> new ChangeSink(write, checks.before(newRows.get(), execution.bindings()), repeatsFail));
                return changed.commit(() -> {
                    execution.commit(write);
                    return sinks.stream().mapToLong(ChangeSink::changed).sum();
                });
            }
        }
    }
}

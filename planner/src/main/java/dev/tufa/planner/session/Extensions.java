package dev.tufa.planner.session;

import dev.tufa.adapter.catalog.Definition;
import dev.tufa.adapter.catalog.QualifiedName;
import dev.tufa.adapter.catalog.RegisteredDefinition;
import dev.tufa.exec.error.SqlState;
import dev.tufa.exec.error.TufaException;
import dev.tufa.exec.memory.Owner;
import dev.tufa.exec.memory.Reservation;
import dev.tufa.exec.pipeline.Cancellation;
import dev.tufa.exec.registry.UserFunction;
import dev.tufa.exec.registry.UserFunctions;
import dev.tufa.exec.table.Table;
import dev.tufa.exec.type.Schema;
import dev.tufa.planner.parse.ParsedStatement;
import java.util.List;
import java.util.function.Function;

/** What an application gives one connection from Java: tables, functions and rows. Thread-safe. */
public final class Extensions {
    private static final int NAME_DEPTH = 100;

    private final Session session;
    private volatile UserFunctions functions = UserFunctions.NONE;

    Extensions(Session session) {
        this.session = session;
    }

    /**
     * Gives a table a temporary name, in place of any that was registered under it.
     *
     * @param owner held until the name is dropped and the last query that could see it has ended
     */
    public void register(String name, Table table, Owner owner) {
        if (name.isEmpty() || name.indexOf('\0') >= 0) {
            throw new TufaException(
                    SqlState.INVALID_PARAMETER_VALUE, "a table's name must not be empty or hold U+0000");
        }
        RegisteredDefinition definition =
                new RegisteredDefinition(session.temporary(name), table.schema(), table.statistics());
        session.runAside(execution -> execution.change(draft -> draft.register(definition, table, owner)));
    }

    /** Drops a registered table and the views that read it, and returns whether there was one. */
    public boolean unregister(String name) {
        QualifiedName full = session.temporary(name);
        return session.runAside(execution -> {
            boolean found = execution.snapshot().find(full) instanceof RegisteredDefinition;
            if (found) {
                execution.change(draft -> draft.drop(Definition.Kind.TABLE, List.of(full), true, true));
            }
            return found;
        });
    }

    public UserFunctions functions() {
        return functions;
    }

    /** Adds a function, whose name must be a plain word that means nothing else in a call. */
    public synchronized void define(UserFunction function) {
        String name = function.name();
        if (!name.matches("[\\p{L}_][\\p{L}\\p{N}_]*")) {
            throw new TufaException(
                    SqlState.INVALID_PARAMETER_VALUE,
                    "\"%s\" cannot name a function; use letters, digits and underscores".formatted(name));
        }
        WarmUp.loadCalcite();
        if (ParsedStatement.isBuiltInCall(name)) {
            throw new TufaException(
                    SqlState.DUPLICATE_FUNCTION, name + " is a built-in function or a keyword; choose another name");
        }
        functions = functions.with(function);
    }

    /** Removes all functions of a name, and returns whether there were any. */
    public synchronized boolean undefine(String name) {
        boolean found = !functions.named(name).isEmpty();
        functions = found ? functions.without(name) : functions;
        return found;
    }

    /** Opens an account with the memory budget, for rows that wait to be appended. */
    public Reservation reserve(String consumer) {
        return session.database().reserve(consumer);
    }

    /** Returns the columns of a table that may be appended to. Its name is written as in SQL. */
    public Schema columnsOf(String table) {
        return session.runAside(execution -> {
            execution.checkWritable();
            return Planner.plainBinder(execution, NAME_DEPTH)
                    .namespace()
                    .table(ParsedStatement.parseName(table))
                    .schema();
        });
    }

    /**
     * Appends rows as one INSERT does, and returns how many.
     *
     * @param targets given the table's columns, returns the one that each column of the rows fills
     */
    public long append(String table, Table rows, Function<Schema, List<Integer>> targets, Cancellation cancellation) {
        return session.run(session.transactions(), cancellation, execution -> {
            execution.checkWritable();
            WarmUp.loadCalcite();
            execution.supply(rows);
            Command insert = Stacks.plan(depth -> Writes.append(
                    Planner.plainBinder(execution, depth), ParsedStatement.parseName(table), rows.schema(), targets));
            return ((Result.Count) insert.run(execution)).rows();
        });
    }
}

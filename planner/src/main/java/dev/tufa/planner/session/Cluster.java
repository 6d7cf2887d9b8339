package dev.tufa.planner.session;

import dev.tufa.adapter.export.Export;
import dev.tufa.adapter.file.FileContext;
import dev.tufa.adapter.file.FileDescription;
import dev.tufa.adapter.file.Guesses;
import dev.tufa.exec.expression.Bindings;
import dev.tufa.exec.plan.Plan;
import dev.tufa.exec.query.Query;
import dev.tufa.exec.table.TableResolver;
import java.util.List;

/** Runs plans on the machines that the setting {@code cluster} names. The {@code spark} module is this service. */
public interface Cluster {
    /**
     * The statement that asks. The types of its text files are final before any plan runs.
     *
     * @param master the value of the setting
     * @param files also has the statement's environment and cancellation
     * @param tables binds tables for the parts of a plan that run in this process
     */
    record Caller(String master, Bindings bindings, FileContext files, TableResolver tables, Sizes sizes) {}

    /**
     * How work is divided. Tests vary this, to reach every code path with little data.
     *
     * @param smallBytes up to this size, a join's right side is broadcast and a sort runs in this process
     * @param taskBytes how much of the files one task reads
     * @param dealsTables whether the database's own tables are divided among tasks, as files are
     */
    record Sizes(long smallBytes, long taskBytes, boolean dealsTables) {}

    /** Runs all stages that must precede the first row, and returns the query that reads the rest. */
    Query start(Plan plan, Caller caller);

    /** Returns a plan's stages as text, with {@code analyze} after running them. */
    String explain(Plan plan, boolean analyze, Caller caller);

    /** Writes a plan's rows, which are in the order that the export needs, and returns how many. */
    long export(Plan plan, Export export, Caller caller);

    /** Returns the final description of each file. */
    List<FileDescription> describe(List<Guesses.Unsettled> files, Caller caller);
}

package dev.tufa.planner.session;

import dev.tufa.adapter.catalog.IfExists;
import dev.tufa.adapter.catalog.Insertion;
import dev.tufa.adapter.catalog.QualifiedName;
import dev.tufa.adapter.catalog.TableDefinition;
import dev.tufa.adapter.file.Guesses;
import dev.tufa.adapter.file.Rejects;
import dev.tufa.exec.column.MaterializedBatch;
import dev.tufa.exec.error.SqlState;
import dev.tufa.exec.error.TufaException;
import dev.tufa.exec.table.Sink;

/**
 * What one statement learns of the text files that it reads. It runs on the types of a sample, since its own scan
 * usually proves them. They are made final before any row, commit or error reaches the caller, and if that changes
 * them, the statement starts again; see {@link Attempts}.
 */
record TextFiles(Guesses guesses, Rejects rejects) {
    /** Any error could be due to a wrong type. */
    boolean areRefuted(Execution execution) {
        if (guesses.arePending()) {
            execution.settleTypes();
        }
        return guesses.wereRefuted();
    }

    /** Makes the types final, and throws if the statement ran on others. */
    void confirmTypes(Execution execution) {
        if (guesses.arePending() && areRefuted(execution)) {
            throw new TufaException(
                    SqlState.SERIALIZATION_FAILURE,
                    "a file's types are not those of its first rows; run the statement again");
        }
    }

    /** Whether a plan that was made from these files can serve another statement. */
    boolean allowKeeping() {
        return !guesses.arePending() && !rejects.areCollected();
    }

    /** Runs a command, whose result then has final types. */
    Result run(Command command, Execution execution) {
        if (rejects.areCollected()) {
            storeRejects(execution);
        }
        Result result = command.run(execution);
        if (!guesses.arePending() || !(result instanceof Result.Rows rows)) {
            return result;
        }
        // A sort or a grouping reads the whole file for its first batch, which leaves nothing to check.
        Result.Rows begun = rows.begun();
        try {
            confirmTypes(execution);
            return begun;
        } catch (RuntimeException | Error e) {
            begun.close();
            throw e;
        }
    }

    private void storeRejects(Execution execution) {
        QualifiedName name = new QualifiedName(execution.session().temporarySchema(), Rejects.TABLE);
        TableDefinition table = new TableDefinition(name, Rejects.COLUMNS);
        try (Insertion write = execution.catalog().createTableAs(table, IfExists.REPLACE);
                MaterializedBatch rows = MaterializedBatch.fromRows(
                        Rejects.COLUMNS,
                        rejects.toRows(),
                        execution.environment().backend())) {
            Sink sink = write.newSink();
            if (!rows.isEmpty()) {
                sink.accept(rows);
            }
            sink.finish();
            execution.catalog().exclusively(execution.cancellation(), write::commit);
        }
    }
}

package dev.tufa.adapter.catalog;

import dev.tufa.exec.pipeline.Cancellation;
import java.util.function.Consumer;

/**
 * Changes that no one else sees until they are committed. They go to a catalog of the transaction's own, which starts
 * from a snapshot of the database and has no journal, so an open transaction holds up nobody. Closing it rolls back.
 */
public final class Transaction implements AutoCloseable {
    private final Catalog database;
    private final Snapshot start;
    private final Catalog own;

    /** Starts from a snapshot of the database, which the caller may close. */
    public Transaction(Catalog database, Snapshot start) {
        this(database, start, start);
    }

    private Transaction(Catalog database, Snapshot start, Snapshot state) {
        this.database = database;
        this.start = start.retain();
        this.own = database.fork(this.start, state);
    }

    /** Returns the catalog that the transaction's statements read and write. A snapshot of it is a savepoint. */
    public Catalog catalog() {
        return own;
    }

    /**
     * Returns the transaction as it was at a savepoint. The caller closes this one before it goes on, which stops any
     * statement that is still running from using row ids that will be given out again.
     */
    public Transaction at(Snapshot savepoint) {
        return new Transaction(database, start, savepoint);
    }

    /**
     * Makes all the changes to the database's latest version, or fails with none made. Either ends the transaction.
     *
     * @param newSchema may refuse the name of a schema that the transaction has made
     */
    public void commit(Cancellation cancellation, Consumer<String> newSchema) {
        boolean changes;
        try (Snapshot end = own.finish(start.temporarySchema())) {
            Merge merge = new Merge(start.root(), end.root(), start.temporarySchema());
            changes = !merge.isEmpty();
            if (changes) {
                database.exclusively(cancellation, () -> {
                    merge.newSchemas().forEach(newSchema);
                    database.change(merge::applyTo);
                    return true;
                });
            }
        } finally {
            close();
        }
        if (changes) {
            database.tidy();
        }
    }

    @Override
    public void close() {
        own.close();
        start.close();
    }
}

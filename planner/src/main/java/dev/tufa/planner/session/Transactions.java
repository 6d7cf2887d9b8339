package dev.tufa.planner.session;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Lists;
import dev.tufa.adapter.catalog.Catalog;
import dev.tufa.adapter.catalog.Snapshot;
import dev.tufa.adapter.catalog.Transaction;
import dev.tufa.adapter.remote.Attachments;
import dev.tufa.exec.error.SqlState;
import dev.tufa.exec.error.TufaException;
import dev.tufa.exec.pipeline.Cancellation;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One connection's transaction, if it has one, and its savepoints. Thread-safe.
 *
 * <p>As in PostgreSQL, a transaction takes its snapshot only when a statement first needs the data. Nothing here waits
 * for a writer while it holds the monitor, so that any thread can always look the transaction up.
 */
public final class Transactions implements AutoCloseable {
    private final Database database;
    private final String temporarySchema;
    private boolean autoCommit = true;
    private boolean readOnlyByDefault;
    private boolean closed;
    private @Nullable Block open;

    /** A place in a transaction that it can go back to. */
    public static final class Savepoint {
        private final @Nullable String name;
        private final Snapshot state;

        private Savepoint(@Nullable String name, Snapshot state) {
            this.name = name;
            this.state = state;
        }
    }

    /**
     * Where a statement that starts now reads and writes.
     *
     * @param began when the transaction did
     * @param provisional whether the snapshot is the database's, and a transaction has yet to {@link #start} from it
     */
    record View(Catalog catalog, Snapshot snapshot, Instant began, boolean provisional) {}

    /** A transaction from its BEGIN on. */
    private static final class Block {
        final Instant began;
        final List<Savepoint> savepoints = new ArrayList<>();
        boolean readOnly;

        @Nullable
        Transaction changes;

        Block(Instant began, boolean readOnly) {
            this.began = began;
            this.readOnly = readOnly;
        }

        void releaseFrom(int first) {
            List<Savepoint> released = savepoints.subList(first, savepoints.size());
            released.forEach(savepoint -> savepoint.state.close());
            released.clear();
        }
    }

    Transactions(Database database, String temporarySchema) {
        this.database = database;
        this.temporarySchema = temporarySchema;
    }

    /** Returns a transaction that the connection's other statements have no part in. */
    synchronized Transactions beginApart() {
        Transactions apart = new Transactions(database, temporarySchema);
        apart.begin(readOnlyByDefault);
        return apart;
    }

    public synchronized boolean autoCommit() {
        return autoCommit;
    }

    /** Says whether a statement outside a transaction commits by itself, or begins one. A change of mode commits. */
    public void setAutoCommit(boolean on, Cancellation cancellation) {
        if (on != autoCommit()) {
            commit(cancellation);
            synchronized (this) {
                autoCommit = on;
            }
        }
    }

    public synchronized boolean isOpen() {
        return open != null;
    }

    /** Whether the next statement will be part of a transaction, whether or not that has begun. */
    public synchronized boolean isDue() {
        return open != null || !autoCommit;
    }

    synchronized boolean isReadOnly() {
        return open == null ? readOnlyByDefault : open.readOnly;
    }

    View view() {
        synchronized (this) {
            if (open != null && open.changes != null) {
                Catalog own = open.changes.catalog();
                return new View(own, own.snapshot(temporarySchema), open.began, false);
            }
        }
        Catalog shared = database.catalog();
        Snapshot latest = shared.snapshot(temporarySchema);
        synchronized (this) {
            return new View(shared, latest, open == null ? Instant.now() : open.began, isDue());
        }
    }

    /** Starts the transaction from a provisional view, and returns its catalog, or null if another statement has. */
    synchronized @Nullable Catalog start(View view) {
        Block block = due(view.began(), "the statement");
        if (block.changes != null) {
            return null;
        }
        block.changes = new Transaction(view.catalog(), view.snapshot());
        return block.changes.catalog();
    }

    /** Has a transaction that is due take its snapshot now. */
    void start() {
        View view = view();
        try {
            if (view.provisional()) {
                start(view);
            }
        } finally {
            view.snapshot().close();
        }
    }

    private Block due(Instant began, String what) {
        if (closed) {
            throw new TufaException(SqlState.CONNECTION_CLOSED, "the connection is closed");
        } else if (!isDue()) {
            throw new TufaException(
                    SqlState.NO_ACTIVE_TRANSACTION, what + " needs a transaction; run BEGIN, or turn auto-commit off");
        } else if (open == null) {
            open = new Block(began, readOnlyByDefault);
        }
        return open;
    }

    /** Runs BEGIN, which within a transaction only sets its mode. */
    synchronized void begin(@Nullable Boolean readOnly) {
        if (open == null) {
            open = new Block(Instant.now(), readOnlyByDefault);
        }
        setReadOnly(readOnly);
    }

    /** Runs SET TRANSACTION, which outside a transaction does nothing. */
    synchronized void setReadOnly(@Nullable Boolean readOnly) {
        if (readOnly != null && isDue()) {
            Block block = due(Instant.now(), "SET TRANSACTION");
            if (block.readOnly && !readOnly && block.changes != null) {
                throw new TufaException(
                        SqlState.ACTIVE_TRANSACTION, "READ WRITE must be set before the transaction's first query");
            }
            block.readOnly = readOnly;
        }
    }

    synchronized void setReadOnlyByDefault(@Nullable Boolean readOnly) {
        readOnlyByDefault = readOnly == null ? readOnlyByDefault : readOnly;
    }

    /** Commits the transaction, if there is one. If that fails, it is rolled back. */
    public void commit(Cancellation cancellation) {
        Transaction changes = end();
        try {
            if (changes != null) {
                changes.commit(cancellation, this::checkNotAttached);
            }
        } catch (TufaException e) {
            if (e.state() != SqlState.SERIALIZATION_FAILURE) {
                throw e;
            }
            throw new TufaException(e.state(), "this transaction was rolled back; run it again: " + e.getMessage(), e);
        }
    }

    private void checkNotAttached(String schema) {
        if (Attachments.find(database.attachments().list(), schema) != null) {
            throw new TufaException(
                    SqlState.SERIALIZATION_FAILURE, "a database was attached as \"%s\" meanwhile".formatted(schema));
        }
    }

    /** Undoes the transaction, if there is one. */
    public void rollback() {
        Transaction changes = end();
        if (changes != null) {
            changes.close();
        }
    }

    /** Ends the transaction in the given way, and begins another in the same mode. */
    void chain(Runnable ending) {
        boolean readOnly;
        synchronized (this) {
            readOnly = due(Instant.now(), "AND CHAIN").readOnly;
        }
        ending.run();
        begin(readOnly);
    }

    private synchronized @Nullable Transaction end() {
        Block ended = open;
        open = null;
        if (ended == null) {
            return null;
        }
        ended.releaseFrom(0);
        return ended.changes;
    }

    /** Makes a savepoint, which hides any earlier one of the same name. */
    public Savepoint savepoint(@Nullable String name) {
        start();
        synchronized (this) {
            Block block = due(Instant.now(), "a savepoint");
            if (block.changes == null) {
                throw new TufaException(SqlState.NO_ACTIVE_TRANSACTION, "another thread has ended the transaction");
            }
            Savepoint savepoint = new Savepoint(name, block.changes.catalog().snapshot(temporarySchema));
            block.savepoints.add(savepoint);
            return savepoint;
        }
    }

    synchronized Savepoint find(String name) {
        return Lists.reverse(due(Instant.now(), "a savepoint").savepoints).stream()
                .filter(savepoint -> name.equalsIgnoreCase(savepoint.name))
                .findFirst()
                .orElseThrow(() -> new TufaException(
                        SqlState.INVALID_SAVEPOINT,
                        "savepoint \"%s\" does not exist; make it with SAVEPOINT".formatted(name)));
    }

    /** Forgets a savepoint and all later ones, and keeps the changes since. */
    public synchronized void release(Savepoint savepoint) {
        int place = placeOf(savepoint);
        requireNonNull(open).releaseFrom(place);
    }

    /** Undoes the changes since a savepoint, which stays, and forgets all later ones. */
    public void rollbackTo(Savepoint savepoint) {
        Transaction undone;
        synchronized (this) {
            int place = placeOf(savepoint);
            Block block = requireNonNull(open);
            undone = requireNonNull(block.changes);
            block.changes = undone.at(savepoint.state);
            block.releaseFrom(place + 1);
        }
        undone.close();
    }

    private int placeOf(Savepoint savepoint) {
        int place = open == null ? -1 : open.savepoints.lastIndexOf(savepoint);
        if (place < 0) {
            throw new TufaException(
                    SqlState.INVALID_SAVEPOINT,
                    "the savepoint was released or rolled back, or belongs to another transaction");
        }
        return place;
    }

    /** Rolls back, and lets no later statement begin a transaction. */
    @Override
    public void close() {
        synchronized (this) {
            closed = true;
        }
        rollback();
    }
}

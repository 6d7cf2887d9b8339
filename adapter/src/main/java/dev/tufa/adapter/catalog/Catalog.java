package dev.tufa.adapter.catalog;

import com.google.common.util.concurrent.Uninterruptibles;
import dev.tufa.adapter.stored.Key;
import dev.tufa.adapter.stored.Storage;
import dev.tufa.adapter.stored.StoredTable;
import dev.tufa.adapter.stored.Write;
import dev.tufa.exec.column.Backend;
import dev.tufa.exec.error.SqlState;
import dev.tufa.exec.error.TufaException;
import dev.tufa.exec.memory.MemoryPool;
import dev.tufa.exec.pipeline.Cancellation;
import dev.tufa.exec.pipeline.Tuning;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/**
 * A database: its latest root, and the statements that replace it. Thread-safe.
 *
 * <p>Writers take turns only to derive and publish a root, always from the latest one, so appends never conflict.
 * Readers do not wait for them. A {@link Transaction} has a catalog of its own.
 */
public final class Catalog implements AutoCloseable {
    private static final Duration CANCELLATION_POLL = Duration.ofMillis(20);

    private final Storage storage;
    private final Journal journal;
    /** In a transaction's catalog, the version of the database that it started from. */
    private final @Nullable Snapshot start;

    private final AtomicInteger forks = new AtomicInteger();
    private final Lock writeTurn = new ReentrantLock();
    /** Changed under both {@code writeTurn} and this object's monitor. Null once the catalog is closed. */
    private @Nullable Root latest;

    /** Makes an empty database, whose tables are built by {@code backend} and count in {@code memory}. */
    public Catalog(Backend backend, MemoryPool memory, Tuning tuning) {
        this(new Storage(backend, memory, tuning.segmentRows()), Journal.NONE);
    }

    /** Makes an empty database that hands each commit to a journal, and closes that with itself. */
    public Catalog(Storage storage, Journal journal) {
        this(storage, journal, null, new Root());
    }

    private Catalog(Storage storage, Journal journal, @Nullable Snapshot start, Root first) {
        this.storage = storage;
        this.journal = journal;
        this.start = start;
        this.latest = first;
    }

    /** Returns a catalog for a transaction, which keeps {@code from} open for as long as the catalog is. */
    Catalog fork(Snapshot from, Snapshot state) {
        state.root().owner().pin();
        forks.incrementAndGet();
        Journal counted = new Journal() {
            @Override
            public void close() {
                forks.decrementAndGet();
            }
        };
        return new Catalog(storage, counted, from, state.root());
    }

    public boolean hasOpenTransactions() {
        return forks.get() > 0;
    }

    /** Closes the catalog, and returns its last version. */
    Snapshot finish(String temporarySchema) {
        writeTurn.lock();
        try {
            Snapshot last = pinLatest(temporarySchema);
            close();
            return last;
        } finally {
            writeTurn.unlock();
        }
    }

    private Storage storageFor(QualifiedName table) {
        return table.isTemporary() ? storage.temporary() : storage;
    }

    private Draft edit() {
        return latest().edit(this::storageFor, start == null ? null : start.root());
    }

    /** Returns the latest version without any temporary objects. The caller must close it. */
    public Snapshot snapshot() {
        return snapshot(QualifiedName.TEMPORARY);
    }

    /** Returns the latest version as the connection with this temporary schema sees it. The caller must close it. */
    public Snapshot snapshot(String temporarySchema) {
        return journal.read(() -> pinLatest(temporarySchema));
    }

    private synchronized Snapshot pinLatest(String temporarySchema) {
        Root root = latest();
        root.owner().pin();
        Snapshot snapshot = new Snapshot(root, temporarySchema);
        if (start != null) {
            snapshot.onClose(start.retain()::close);
        }
        return snapshot;
    }

    /** Makes some changes to the latest version, and publishes all of them or, if it throws, none. */
    public void change(Consumer<Draft> changes) {
        publishing(draft -> {
            changes.accept(draft);
            return 0;
        });
    }

    private long publishing(ToLongFunction<Draft> changes) {
        writeTurn.lock();
        try {
            long result;
            try (Draft draft = edit()) {
                result = changes.applyAsLong(draft);
                commit(draft.finish());
            }
            tidy();
            return result;
        } finally {
            writeTurn.unlock();
        }
    }

    /**
     * Does the upkeep that is due, unless another writer has the turn and so will. Every commit does this, but a writer
     * calls it again once it has closed its snapshot, which until then keeps alive all that it has dropped or replaced.
     */
    public void tidy() {
        if (writeTurn.tryLock()) {
            try {
                if (latest != null) {
                    try (Snapshot published = pinLatest(QualifiedName.TEMPORARY)) {
                        journal.published(published);
                    }
                }
            } finally {
                writeTurn.unlock();
            }
        }
    }

    /** Has the journal record a root, and then publishes it. Takes over the caller's hold of the root. */
    private void commit(Root root) {
        try (Snapshot next = new Snapshot(root, QualifiedName.TEMPORARY);
                Snapshot previous = pinLatest(QualifiedName.TEMPORARY)) {
            journal.record(previous, next);
            root.owner().pin();
            publish(root);
        }
    }

    /** Publishes changes that the journal holds already: all of them or, if it throws, none. */
    public void restore(Consumer<Restoration> changes) {
        writeTurn.lock();
        try (Draft draft = edit()) {
            changes.accept(new Restoration(draft));
            publish(draft.finish());
        } finally {
            writeTurn.unlock();
        }
    }

    /** Runs CHECKPOINT, which also copies the live rows out of segments that have many deleted ones. */
    public void checkpoint(Cancellation cancellation) {
        exclusively(cancellation, () -> {
            // The first gives back the space that needs no copying, which a nearly full disk may depend on.
            checkpointLatest();
            if (publishing(draft -> draft.tables().compactAll(cancellation)) > 0) {
                checkpointLatest();
            }
            return true;
        });
    }

    private void checkpointLatest() {
        try (Snapshot published = pinLatest(QualifiedName.TEMPORARY)) {
            journal.checkpoint(published);
        }
    }

    /**
     * Runs a step while no other writer can commit. A whole statement that runs so meets no conflict. The wait for
     * the turn can be cancelled, which that of a bare commit cannot.
     */
    public <T> T exclusively(Cancellation cancellation, Supplier<T> step) {
        while (!Uninterruptibles.tryLockUninterruptibly(writeTurn, CANCELLATION_POLL)) {
            cancellation.check();
        }
        try {
            return step.get();
        } finally {
            writeTurn.unlock();
        }
    }

    /** Runs a step while no other writer can commit, however long it has to wait for that. */
    public void exclusively(Runnable step) {
        writeTurn.lock();
        try {
            step.run();
        } finally {
            writeTurn.unlock();
        }
    }

    /** Drops a connection's temporary objects, unless the database has gone already. */
    public void dropTemporary(String temporarySchema) {
        // Most connections have none, and need not wait for a writer.
        if (hasObjectsIn(temporarySchema)) {
            writeTurn.lock();
            try {
                if (latest != null) {
                    change(draft -> draft.dropContents(temporarySchema, true));
                }
            } finally {
                writeTurn.unlock();
            }
        }
    }

    private synchronized boolean hasObjectsIn(String schema) {
        return latest != null
                && latest.definitions().stream()
                        .anyMatch(found -> found.name().schema().equals(schema));
    }

    /**
     * Starts to append to a table of a snapshot, which the new rows do not otherwise depend on.
     *
     * @param rules one for each of the table's keys
     */
    public Insertion insertInto(TableDefinition table, Snapshot snapshot, List<Key.Rule> rules) {
        return start(table, snapshot, rules, false);
    }

    /** Starts to delete and append rows, on the strength of what a snapshot shows of the table. */
    public Insertion modify(TableDefinition table, Snapshot snapshot, List<Key.Rule> rules) {
        return start(table, snapshot, rules, true);
    }

    private Insertion start(TableDefinition planned, Snapshot snapshot, List<Key.Rule> rules, boolean read) {
        TableDefinition table =
                snapshot.find(planned.name()) instanceof TableDefinition found && Definition.servesFor(found, planned)
                        ? found
                        : planned;
        Write write =
                new Write(table.name().toString(), snapshot.table(table.name()), rules, read, storageFor(table.name()));
        return new Insertion(write, () -> publishing(draft -> apply(write, table, draft)));
    }

    /** Starts a new table, which appears together with its rows on commit. A skipped one commits no rows. */
    public Insertion createTableAs(TableDefinition table, IfExists ifExists) {
        // Trying the name now saves running a query that is bound to fail.
        try (Draft trial = edit()) {
            trial.create(table, ifExists);
        }
        StoredTable empty = StoredTable.empty(table.schema(), List.of(), 0, storageFor(table.name()));
        List<Key.Rule> rules = Collections.nCopies(table.keys().size(), Key.Rule.ENFORCE);
        Write write = new Write(table.name().toString(), empty, rules, false, storageFor(table.name()));
        empty.owner().close();
        return new Insertion(
                write, () -> publishing(draft -> draft.create(table, ifExists) ? apply(write, table, draft) : 0));
    }

    private static long apply(Write write, TableDefinition table, Draft draft) {
        StoredTable before = draft.rows(table);
        StoredTable after = write.applyTo(before);
        draft.setRows(table, after);
        return after.rowCount() - before.rowCount();
    }

    private synchronized Root latest() {
        if (latest == null) {
            throw start == null
                    ? new TufaException(SqlState.CONNECTION_CLOSED, "the database is closed")
                    : new TufaException(
                            SqlState.NO_ACTIVE_TRANSACTION,
                            "another thread ended or rolled back the transaction while the statement ran");
        }
        return latest;
    }

    private void publish(@Nullable Root next) {
        Root previous;
        synchronized (this) {
            previous = latest;
            latest = next;
        }
        if (previous != null) {
            previous.owner().close();
        }
    }

    /** Frees every table, as soon as the last snapshot that shows it is closed. */
    @Override
    public void close() {
        writeTurn.lock();
        try {
            if (latest != null) {
                publish(null);
                journal.close();
            }
        } finally {
            writeTurn.unlock();
        }
    }
}

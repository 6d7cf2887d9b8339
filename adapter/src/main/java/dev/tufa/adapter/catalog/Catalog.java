package dev.tufa.adapter.catalog;

import dev.tufa.adapter.stored.Appender;
import dev.tufa.adapter.stored.Storage;
import dev.tufa.adapter.stored.StoredTable;
import dev.tufa.exec.column.Backend;
import dev.tufa.exec.error.SqlState;
import dev.tufa.exec.error.TufaException;
import dev.tufa.exec.memory.MemoryPool;
import dev.tufa.exec.memory.Owner;
import dev.tufa.exec.pipeline.Tuning;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A database: its latest root, and the statements that replace it. Thread-safe.
 *
 * <p>Writers take turns only to derive and publish a root, always from the latest one, so appends never conflict.
 * Readers do not wait for them.
 */
public final class Catalog implements AutoCloseable {
    private final Storage storage;
    private final Tuning tuning;
    private final Object writeTurn = new Object();
    /** Changed under both {@code writeTurn} and this object's monitor. Null once the catalog is closed. */
    private @Nullable Root latest = new Root();

    /** Makes an empty database, whose tables are built by {@code backend} and count in {@code memory}. */
    public Catalog(Backend backend, MemoryPool memory, Tuning tuning) {
        this.storage = new Storage(backend, memory, tuning.segmentRows());
        this.tuning = tuning;
    }

    /** Returns the latest version, which the caller must close. */
    public synchronized Snapshot snapshot() {
        Root root = latest();
        root.owner().pin();
        return new Snapshot(root, tuning);
    }

    /** Adds an empty table, a view or an index, and returns false if it was skipped. */
    public boolean create(Definition definition, IfExists ifExists) {
        if (!(definition instanceof TableDefinition table)) {
            return create(definition, null, ifExists);
        }
        StoredTable rows = emptyTable(table);
        try {
            return create(table, rows, ifExists);
        } finally {
            rows.owner().close();
        }
    }

    private boolean create(Definition definition, @Nullable StoredTable rows, IfExists ifExists) {
        synchronized (writeTurn) {
            Draft draft = latest().edit();
            boolean created = draft.create(definition, rows, ifExists);
            publish(draft.finish());
            return created;
        }
    }

    /**
     * Drops all of the names or none. A table's indexes go with it.
     *
     * @param cascade whether to drop the views that depend on them, which is otherwise an error
     */
    public void drop(Definition.Kind kind, List<String> names, boolean ifExists, boolean cascade) {
        synchronized (writeTurn) {
            Draft draft = latest().edit();
            draft.drop(kind, names, ifExists, cascade);
            publish(draft.finish());
        }
    }

    /** Starts to append to a table that a snapshot has shown. */
    public Insertion insertInto(TableDefinition table) {
        Appender appender = new Appender(table.name(), latestRows(table), storage);
        return new Insertion(appender, () -> append(table, appender));
    }

    private long append(TableDefinition table, Appender appender) {
        synchronized (writeTurn) {
            StoredTable before = latestRows(table);
            StoredTable after = appender.appendTo(before);
            try {
                Draft draft = latest().edit();
                draft.setRows(table, after);
                publish(draft.finish());
                return after.rowCount() - before.rowCount();
            } finally {
                after.owner().close();
            }
        }
    }

    /** Starts a new table, which appears together with its rows on commit. A skipped one commits no rows. */
    public Insertion createTableAs(TableDefinition table, IfExists ifExists) {
        // Trying the name now saves running a query that is bound to fail.
        latest().edit().create(table, null, ifExists);
        StoredTable empty = emptyTable(table);
        Appender appender = new Appender(table.name(), empty, storage);
        empty.owner().close();
        return new Insertion(appender, () -> createFilled(table, appender, ifExists));
    }

    private long createFilled(TableDefinition table, Appender appender, IfExists ifExists) {
        try (Owner versions = new Owner()) {
            StoredTable empty = emptyTable(table);
            versions.onRelease(empty.owner()::close);
            StoredTable rows = appender.appendTo(empty);
            versions.onRelease(rows.owner()::close);
            return create(table, rows, ifExists) ? rows.rowCount() : 0;
        }
    }

    private StoredTable emptyTable(TableDefinition table) {
        return StoredTable.empty(table.name(), table.schema(), table.primaryKey(), storage);
    }

    private StoredTable latestRows(TableDefinition table) {
        Root root = latest();
        if (!root.holds(table)) {
            throw Snapshot.changed(table.name());
        }
        return root.table(table.name());
    }

    private synchronized Root latest() {
        if (latest == null) {
            throw new TufaException(SqlState.CONNECTION_CLOSED, "the database is closed");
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
        synchronized (writeTurn) {
            publish(null);
        }
    }
}

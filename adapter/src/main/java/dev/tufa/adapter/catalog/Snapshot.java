package dev.tufa.adapter.catalog;

import static com.google.common.base.Preconditions.checkState;

import dev.tufa.adapter.csv.CsvFiles;
import dev.tufa.adapter.stored.StoredTable;
import dev.tufa.exec.error.SqlState;
import dev.tufa.exec.error.TufaException;
import dev.tufa.exec.pipeline.Tuning;
import dev.tufa.exec.plan.TableRef;
import dev.tufa.exec.table.Table;
import dev.tufa.exec.table.TableResolver;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/** A statement's view of the database. Its tables stay as they are, and stay readable, until it is closed. */
public final class Snapshot implements TableResolver, AutoCloseable {
    private final Root root;
    private final Tuning tuning;
    private final AtomicBoolean closed = new AtomicBoolean();

    /** Takes over one hold of the root. */
    Snapshot(Root root, Tuning tuning) {
        this.root = root;
        this.tuning = tuning;
    }

    /** Returns the table, view or index of this name, in any case. */
    public @Nullable Definition find(String name) {
        return root.find(name);
    }

    /** Returns all tables, views and indexes, ordered by name. */
    public List<Definition> definitions() {
        return root.definitions();
    }

    /** Whether the definition's name still stands for that very definition, so that a plan made for it is valid. */
    public boolean holds(Definition definition) {
        return root.holds(definition);
    }

    /** Returns a table's rows and statistics, for use while this snapshot is open. */
    public StoredTable table(String name) {
        checkState(!closed.get(), "the snapshot is closed");
        return root.table(name);
    }

    @Override
    public Table resolve(TableRef reference) {
        if (reference instanceof TableRef.File file) {
            if (!file.format().equals(CsvFiles.FORMAT)) {
                throw TufaException.unsupported("the file format " + file.format());
            }
            return CsvFiles.open(file, tuning);
        }
        StoredTable table = table(reference.name());
        if (!table.schema().types().equals(reference.schema().types())) {
            throw changed(reference.name());
        }
        return table;
    }

    static TufaException changed(String table) {
        return new TufaException(
                SqlState.SERIALIZATION_FAILURE,
                "table \"%s\" was dropped or replaced while the statement ran; run it again".formatted(table));
    }

    @Override
    public void close() {
        if (closed.compareAndSet(false, true)) {
            root.owner().close();
        }
    }
}

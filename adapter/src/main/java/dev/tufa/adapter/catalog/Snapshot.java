package dev.tufa.adapter.catalog;

import static com.google.common.base.Preconditions.checkState;

import dev.tufa.adapter.stored.StoredTable;
import dev.tufa.exec.error.SqlState;
import dev.tufa.exec.error.TufaException;
import dev.tufa.exec.memory.Owner;
import dev.tufa.exec.plan.TableRef;
import dev.tufa.exec.table.Table;
import dev.tufa.exec.table.TableResolver;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/** A statement's view of the database. Its tables stay as they are, and stay readable, until it is closed. */
public final class Snapshot implements TableResolver, AutoCloseable {
    private final Root root;
    private final String temporarySchema;
    private final Owner holds;
    private final AtomicBoolean closed = new AtomicBoolean();

    /** Takes over one hold of the root. */
    Snapshot(Root root, String temporarySchema) {
        this(root, temporarySchema, new Owner());
        holds.onRelease(root.owner()::close);
    }

    private Snapshot(Root root, String temporarySchema, Owner holds) {
        this.root = root;
        this.temporarySchema = temporarySchema;
        this.holds = holds;
    }

    /** Returns the same view once more, for the caller to close. */
    Snapshot retain() {
        return new Snapshot(root, temporarySchema, holds.pin());
    }

    /** Runs an action once this snapshot is closed, and any transaction that started from it has no reader left. */
    public void onClose(Runnable action) {
        holds.onRelease(action);
    }

    Root root() {
        return root;
    }

    String temporarySchema() {
        return temporarySchema;
    }

    /** Returns the table, view or index of this name. Any temporary schema means the connection's own. */
    public @Nullable Definition find(QualifiedName name) {
        return root.find(name.isTemporary() ? new QualifiedName(temporarySchema, name.name()) : name);
    }

    /** Whether the database is as it was made. */
    public boolean isEmpty() {
        return root.definitions().isEmpty() && schemas().equals(List.of(QualifiedName.PUBLIC));
    }

    /** Returns the schemas that hold lasting objects, ordered by name. */
    public List<String> schemas() {
        return root.schemas();
    }

    /** Returns a schema's name as the catalog spells it, or null if there is no such schema. */
    public @Nullable String findSchema(String name) {
        return name.equalsIgnoreCase(QualifiedName.TEMPORARY)
                ? temporarySchema
                : schemas().stream().filter(name::equalsIgnoreCase).findFirst().orElse(null);
    }

    /** Returns all tables, views and indexes but other connections' temporary ones, ordered by schema and name. */
    public List<Definition> definitions() {
        return root.definitions().stream()
                .filter(found ->
                        !found.name().isTemporary() || found.name().schema().equals(temporarySchema))
                .toList();
    }

    /** Returns a stored table's rows and statistics, for use while this snapshot is open. */
    public StoredTable table(QualifiedName name) {
        checkState(!closed.get(), "the snapshot is closed");
        return (StoredTable) root.table(name);
    }

    @Override
    public Table resolve(TableRef reference) {
        checkState(!closed.get(), "the snapshot is closed");
        return root.table(new QualifiedName(((TableRef.Stored) reference).schemaName(), reference.name()));
    }

    static TufaException changed(QualifiedName name) {
        return new TufaException(
                SqlState.SERIALIZATION_FAILURE,
                "\"%s\" was dropped, replaced or altered while the statement ran; run it again".formatted(name));
    }

    public static TufaException noSchema(String name) {
        return new TufaException(
                SqlState.UNDEFINED_SCHEMA, "schema \"%s\" does not exist; make it with CREATE SCHEMA".formatted(name));
    }

    @Override
    public void close() {
        if (closed.compareAndSet(false, true)) {
            holds.close();
        }
    }
}

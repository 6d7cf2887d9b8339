package dev.tufa.adapter.remote;

import dev.tufa.exec.error.SqlState;
import dev.tufa.exec.error.TufaException;
import dev.tufa.exec.plan.TableRef;
import dev.tufa.exec.table.ScanContext;
import dev.tufa.exec.table.ScanRequest;
import dev.tufa.exec.table.Split;
import dev.tufa.exec.table.Statistics;
import dev.tufa.exec.table.Table;
import dev.tufa.exec.type.Field;
import dev.tufa.exec.type.Kind;
import dev.tufa.exec.type.Schema;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** A table or view of an attached database, as it was when a statement looked it up. */
public final class RemoteTable implements Table {
    private final AttachedDatabase database;
    private final RemoteName name;
    private final List<RemoteColumn> columns;
    private final Schema schema;
    private final Statistics statistics;

    RemoteTable(AttachedDatabase database, RemoteName name, List<RemoteColumn> columns, Statistics statistics) {
        this.database = database;
        this.name = name;
        this.columns = List.copyOf(columns);
        this.schema = schemaOf(columns);
        this.statistics = statistics;
        Set<String> seen = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
        for (String column : schema.names()) {
            if (!seen.add(column)) {
                throw TufaException.unsupported(
                        "\"%s\" has two columns that are named \"%s\" but for case, which".formatted(label(), column));
            }
        }
    }

    static Schema schemaOf(List<RemoteColumn> columns) {
        return new Schema(columns.stream()
                .map(column -> new Field(column.name(), column.type()))
                .toList());
    }

    /** Returns how a plan names this table. */
    public TableRef.Attached ref() {
        return new TableRef.Attached(database.name(), name.schemaLabel(), name.table(), schema);
    }

    /** Returns this table with only the named columns, in their order, as a view made earlier must see it. */
    public RemoteTable withColumns(List<String> names) {
        List<RemoteColumn> chosen = new ArrayList<>();
        for (String column : names) {
            int index = schema.names().indexOf(column);
            if (index < 0) {
                throw new TufaException(
                        SqlState.UNDEFINED_COLUMN,
                        "\"%s\" has lost its column \"%s\"; make the view again".formatted(label(), column));
            }
            chosen.add(columns.get(index));
        }
        return new RemoteTable(database, name, chosen, statistics);
    }

    @Override
    public Schema schema() {
        return schema;
    }

    @Override
    public Statistics statistics() {
        return statistics;
    }

    /** Gives one split, since separate queries would not see one state of the table. */
    @Override
    public List<Split> splits(ScanRequest request) {
        Quoting quoting = database.quoting();
        RemoteQuery query = new RemoteQuery(quoting.quote(name), columns, quoting, database.dialect(), request);
        List<RemoteColumn> selected =
                request.columns().stream().map(columns::get).toList();
        ScanContext context = request.context();
        return List.of(Split.of(
                statistics.rows(),
                () -> new RemoteRows(this, query, selected, database.link(context::checkCancelled))));
    }

    String label() {
        return database.name() + "." + name.schemaLabel() + "." + name.table();
    }

    TufaException unreadable(RemoteColumn column, SqlState state, @Nullable String problem) {
        String wayOut = column.type().kind() == Kind.VARCHAR && state != SqlState.FEATURE_NOT_SUPPORTED
                ? "mend the value there, or leave the column out"
                : "to read the column as text, attach with (TEXT_COLUMNS '%s.%s')"
                        .formatted(name.table(), column.name());
        return new TufaException(
                state, "column \"%s\" of \"%s\": %s; %s".formatted(column.name(), label(), problem, wayOut));
    }
}

package dev.tufa.planner.session;

import com.google.common.base.Splitter;
import com.google.common.base.Strings;
import dev.tufa.adapter.catalog.QualifiedName;
import dev.tufa.adapter.catalog.Snapshot;
import dev.tufa.adapter.remote.AttachedDatabase;
import dev.tufa.adapter.remote.Attachments;
import dev.tufa.adapter.remote.Login;
import dev.tufa.exec.error.SqlState;
import dev.tufa.exec.error.TufaException;
import dev.tufa.planner.bind.AttachedNames;
import dev.tufa.planner.parse.Statement;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Runs ATTACH and DETACH. */
final class Attaching {
    private Attaching() {}

    static Command attach(Statement.Attach attach) {
        return Definitions.action(execution -> {
            checkAllowed(execution);
            String name = attach.name();
            boolean added = execution.attached().database(name) == null && add(attach, execution);
            if (!added && !attach.ifNotExists()) {
                throw new TufaException(
                        SqlState.DUPLICATE_DATABASE,
                        "a database \"" + name + "\" is already attached; DETACH it, or choose another name");
            }
        });
    }

    static Command detach(Statement.Detach detach) {
        return Definitions.action(execution -> {
            checkAllowed(execution);
            if (!execution.session().database().attachments().remove(detach.name()) && !detach.ifExists()) {
                throw AttachedNames.notAttached(detach.name());
            }
        });
    }

    /** Keeps a schema from taking an attached database's name, even for a connection that does not see it. */
    static void checkNotAttached(String schema, Execution execution) {
        if (Attachments.find(execution.session().database().attachments().list(), schema) != null) {
            execution.checkFileAccess();
            throw AttachedNames.readOnly(schema);
        }
    }

    /** They change what every connection sees, and a driver may write as it connects. */
    private static void checkAllowed(Execution execution) {
        execution.checkFileAccess();
        execution.checkWritable();
    }

    /** Returns false if the name is that of another attached database. */
    private static boolean add(Statement.Attach attach, Execution execution) {
        checkNoSchema(attach.name(), execution);
        AttachedDatabase database = open(attach, execution);
        try {
            return execution.session().database().catalog().exclusively(execution.cancellation(), () -> {
                checkNoSchema(attach.name(), execution); // One may have been made while it connected.
                return execution.session().database().attachments().add(database);
            });
        } catch (TufaException e) {
            database.close();
            throw e;
        }
    }

    private static void checkNoSchema(String name, Execution execution) {
        if (name.equalsIgnoreCase(QualifiedName.CATALOG)) {
            throw new TufaException(
                    SqlState.DUPLICATE_DATABASE, "\"" + name + "\" is this database's own name; choose another");
        } else if (new QualifiedName(name, "").isTemporary()
                || isCommittedSchema(name, execution)
                || execution.session().schemas().stream().anyMatch(name::equalsIgnoreCase)) {
            throw new TufaException(SqlState.DUPLICATE_SCHEMA, "\"" + name + "\" is a schema; choose another name");
        }
    }

    /** A transaction does not see the schemas that others have made since it began. */
    private static boolean isCommittedSchema(String name, Execution execution) {
        try (Snapshot latest = execution.session().database().catalog().snapshot()) {
            return latest.findSchema(name) != null;
        }
    }

    private static AttachedDatabase open(Statement.Attach attach, Execution execution) {
        Function<Statement.Attach.Part, @Nullable String> given =
                part -> text(attach.parts().get(part), execution);
        Login login = new Login(
                Strings.nullToEmpty(given.apply(Statement.Attach.Part.URL)),
                given.apply(Statement.Attach.Part.USER),
                given.apply(Statement.Attach.Part.PASSWORD));
        List<String> textColumns = Splitter.on(',')
                .trimResults()
                .omitEmptyStrings()
                .splitToList(Strings.nullToEmpty(given.apply(Statement.Attach.Part.TEXT_COLUMNS)));
        if (!textColumns.stream().allMatch(column -> column.contains("."))) {
            throw new TufaException(
                    SqlState.INVALID_PARAMETER_VALUE, "TEXT_COLUMNS takes 'table.column', or several with commas");
        }
        return AttachedDatabase.open(attach.name(), login, textColumns, execution.cancellation()::check);
    }

    private static @Nullable String text(Statement.@Nullable Text text, Execution execution) {
        if (text == null) {
            return null;
        } else if (text.literal() != null) {
            return text.literal();
        }
        Object value = execution.bindings().parameters().get(text.parameter());
        if (value != null && !(value instanceof String)) {
            throw new TufaException(SqlState.DATATYPE_MISMATCH, "the parameters of ATTACH must be strings");
        }
        return (String) value;
    }
}

package dev.tufa.planner.session;

import static java.util.Objects.requireNonNull;

import dev.tufa.adapter.catalog.Definition;
import dev.tufa.adapter.catalog.QualifiedName;
import dev.tufa.adapter.catalog.RegisteredDefinition;
import dev.tufa.adapter.catalog.Snapshot;
import dev.tufa.adapter.catalog.TableDefinition;
import dev.tufa.exec.error.SqlState;
import dev.tufa.exec.error.TufaException;
import dev.tufa.exec.pipeline.Cancellation;
import dev.tufa.exec.pipeline.Checkpoint;
import dev.tufa.exec.type.Schema;
import dev.tufa.exec.type.Type;
import dev.tufa.planner.metadata.InformationSchema;
import dev.tufa.planner.parse.Script;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** One connection to a {@link Database}, with its own settings and transaction. Thread-safe. */
public final class Session implements AutoCloseable {
    private static final AtomicLong SESSIONS = new AtomicLong();

    private final Database database;
    private final AtomicBoolean closed = new AtomicBoolean();
    private final String temporarySchema = QualifiedName.TEMPORARY + "_" + SESSIONS.incrementAndGet();
    private final Extensions extensions = new Extensions(this);
    private final Transactions transactions;
    private volatile List<String> searchPath = List.of(QualifiedName.PUBLIC);
    private final Settings initial;
    private volatile Settings settings;
    private volatile boolean readOnlyHint;

    Session(Database database, Settings settings) {
        this.database = database;
        this.transactions = new Transactions(database, temporarySchema);
        this.initial = settings;
        this.settings = settings;
    }

    public Database database() {
        return database;
    }

    public Settings settings() {
        return settings;
    }

    public Extensions extensions() {
        return extensions;
    }

    public Transactions transactions() {
        return transactions;
    }

    public boolean isReadOnly() {
        return readOnlyHint || settings.readOnly();
    }

    /** Forbids writes, or allows them again unless the {@code read_only} setting forbids them. */
    public void setReadOnly(boolean readOnly) {
        readOnlyHint = readOnly;
    }

    /** Returns the schemas in which unqualified names are sought. New objects go to the first. */
    public List<String> searchPath() {
        return searchPath;
    }

    /** Sets the search path, whose schemas must exist. */
    public void setSearchPath(List<String> schemas) {
        try (Snapshot snapshot = snapshot()) {
            List<String> known = InformationSchema.schemasOf(snapshot);
            searchPath = schemas.stream()
                    .map(name -> known.stream()
                            .filter(name::equalsIgnoreCase)
                            .findFirst()
                            .orElseThrow(() -> Snapshot.noSchema(name)))
                    .toList();
        }
    }

    /** Returns the schemas that this connection can read, ordered by name. */
    public List<String> schemas() {
        try (Snapshot snapshot = snapshot()) {
            return InformationSchema.schemasOf(snapshot);
        }
    }

    /** Returns the tables, views and indexes, ordered by schema and name. */
    public List<Definition> definitions() {
        try (Snapshot snapshot = snapshot()) {
            return snapshot.definitions();
        }
    }

    /** Returns the columns of a table or view. A view that cannot be planned, as when its file has gone, has none. */
    public Schema columnsOf(Definition definition) {
        if (definition instanceof TableDefinition table) {
            return table.schema();
        } else if (definition instanceof RegisteredDefinition table) {
            return table.schema();
        }
        try {
            return requireNonNull(
                    describe("SELECT * FROM " + definition.name().quoted()).schema());
        } catch (TufaException e) {
            return Schema.of(); // It must not hide all other columns. Querying it gives the error.
        }
    }

    String temporarySchema() {
        return temporarySchema;
    }

    Snapshot snapshot() {
        return transactions.view().snapshot();
    }

    /** Checks a statement's syntax, and plans it if it is a query, without running it. */
    public Description describe(String sql) {
        return describe(sql, true);
    }

    /** As {@link #describe(String)}, but leaves the columns unknown where finding them means reading a whole file. */
    public Description check(String sql) {
        return describe(sql, false);
    }

    /** Describes one statement as it would run with these values. */
    public Description describe(String sql, List<? extends @Nullable Object> values) {
        Parameters parameters = Parameters.of(values);
        return Attempts.run(
                begin(transactions, parameters.values(), new Cancellation()),
                execution -> new Preparation(sql, execution).describe(parameters.types()));
    }

    /** Returns the type that each parameter of one statement meets, or none if that cannot be told. */
    public List<Type> parameterTypes(String sql) {
        return Attempts.run(
                begin(transactions, List.of(), new Cancellation()),
                execution -> new Preparation(sql, execution).parameterTypes());
    }

    private Description describe(String sql, boolean readsFiles) {
        List<String> statements = Script.split(sql);
        if (statements.size() > 1) {
            return Scripts.describe(statements, extensions.functions());
        }
        return Attempts.run(
                begin(transactions, List.of(), new Cancellation()),
                execution -> new Preparation(sql, execution).describe(readsFiles));
    }

    /**
     * Runs a string of one or more statements, which take the values in turn, and returns a result for each. The caller
     * closes those that are rows.
     *
     * @param last what the last statement must return
     */
    public List<Result> executeAll(
            String sql, List<? extends @Nullable Object> values, Expected last, Cancellation cancellation) {
        return Checkpoint.within(cancellation, () -> {
            List<String> statements = Script.split(sql);
            return statements.size() > 1
                    ? Scripts.run(this, statements, values, last, cancellation)
                    : List.of(execute(transactions, sql, values, last, cancellation));
        });
    }

    /** Runs a statement that has no parameters. */
    public Result execute(String sql) {
        return execute(sql, List.of(), new Cancellation());
    }

    /**
     * Runs a statement. The caller closes the result if it is rows.
     *
     * @param values one for each parameter, which takes its type: null, Boolean, Byte, Short, Integer, Long, Float,
     *     Double, BigDecimal, BigInteger, String, LocalDate, LocalDateTime, Interval, Period or Duration
     */
    public Result execute(String sql, List<? extends @Nullable Object> values, Cancellation cancellation) {
        return execute(transactions, sql, values, Expected.EITHER, cancellation);
    }

    Result execute(
            Transactions within,
            String sql,
            List<? extends @Nullable Object> values,
            Expected expected,
            Cancellation cancellation) {
        Parameters parameters = Parameters.of(values);
        try {
            Result result = Attempts.run(begin(within, parameters.values(), cancellation), execution -> {
                Command command = new Preparation(sql, execution).command(parameters.types());
                expected.check(command.schema() != null);
                cancellation.check();
                if (command.usesData()) {
                    execution.join();
                }
                return execution.textFiles().run(command, execution);
            });
            if (result instanceof Result.Count && !isReadOnly()) {
                database.catalog().tidy();
            }
            return result;
        } finally {
            dropTemporaryIfClosed();
        }
    }

    /** Runs work that has no SQL text as one statement, and only once. */
    <T> T run(Transactions within, Cancellation cancellation, Function<Execution, T> work) {
        within.start();
        return runAside(within, cancellation, execution -> {
            execution.join();
            return work.apply(execution);
        });
    }

    /** Runs such work in the transaction if one has begun, but does not begin one. */
    <T> T runAside(Function<Execution, T> work) {
        return transactions.isOpen()
                ? run(transactions, new Cancellation(), work)
                : runAside(transactions, new Cancellation(), work);
    }

    private <T> T runAside(Transactions within, Cancellation cancellation, Function<Execution, T> work) {
        try (Execution execution = begin(within, List.of(), cancellation)) {
            return work.apply(execution);
        } finally {
            dropTemporaryIfClosed();
        }
    }

    /** The connection may have been closed while a statement made a temporary object. */
    private void dropTemporaryIfClosed() {
        if (closed.get()) {
            database.catalog().dropTemporary(temporarySchema);
        }
    }

    QualifiedName temporary(String name) {
        return new QualifiedName(temporarySchema, name);
    }

    /** Rolls back, ends the connection and drops its temporary objects. Results that are open stay readable. */
    @Override
    public void close() {
        if (closed.compareAndSet(false, true)) {
            transactions.close();
            database.catalog().dropTemporary(temporarySchema);
            database.disconnect();
        }
    }

    /** Runs SET. SQL can only ever tighten what it is allowed to do. */
    synchronized void set(String name, String value) {
        checkMaySet(name);
        Setting setting = Settings.named(name);
        Settings next = settings.with(name, value);
        checkStaysReadOnly(setting, next);
        if (setting.belongsToDatabase()) {
            database.change(setting, value);
        }
        settings = next;
    }

    /** Runs RESET, which goes back to the value that the connection or database was opened with. */
    synchronized void reset(String name) {
        checkMaySet(name);
        Setting setting = Settings.named(name);
        Settings next = settings.restoring(setting, initial);
        checkStaysReadOnly(setting, next);
        if (setting.belongsToDatabase()) {
            database.reset(setting);
        }
        settings = next;
    }

    void checkMaySet(String name) {
        if (!settings.fileAccess() && Setting.find(name) != Setting.TIME_ZONE) {
            throw new TufaException(
                    SqlState.INSUFFICIENT_PRIVILEGE, "with file_access=false, SQL may set only time_zone");
        }
    }

    private void checkStaysReadOnly(Setting changed, Settings next) {
        if (changed == Setting.READ_ONLY && isReadOnly() && !next.readOnly()) {
            throw new TufaException(SqlState.READ_ONLY, "SQL cannot turn read_only off; open another connection");
        }
    }

    private Execution begin(Transactions within, List<@Nullable Object> parameters, Cancellation cancellation) {
        if (closed.get()) {
            throw new TufaException(SqlState.CONNECTION_CLOSED, "the connection is closed");
        }
        return new Execution(this, within, parameters, cancellation);
    }
}

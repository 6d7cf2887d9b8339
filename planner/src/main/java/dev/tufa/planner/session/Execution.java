package dev.tufa.planner.session;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Sets;
import dev.tufa.adapter.catalog.Catalog;
import dev.tufa.adapter.catalog.Draft;
import dev.tufa.adapter.catalog.Insertion;
import dev.tufa.adapter.catalog.QualifiedName;
import dev.tufa.adapter.catalog.Snapshot;
import dev.tufa.adapter.file.FileContext;
import dev.tufa.adapter.file.Guesses;
import dev.tufa.adapter.file.Rejects;
import dev.tufa.adapter.fileset.FileSet;
import dev.tufa.exec.column.MaterializedBatch;
import dev.tufa.exec.error.SqlState;
import dev.tufa.exec.error.TufaException;
import dev.tufa.exec.expression.Bindings;
import dev.tufa.exec.pipeline.Cancellation;
import dev.tufa.exec.pipeline.Environment;
import dev.tufa.exec.plan.Plan;
import dev.tufa.exec.plan.TableRef;
import dev.tufa.exec.query.Query;
import dev.tufa.exec.registry.UserFunctions;
import dev.tufa.exec.table.BatchReader;
import dev.tufa.exec.table.Sink;
import dev.tufa.exec.table.Table;
import dev.tufa.planner.bind.AttachedNames;
import dev.tufa.planner.metadata.InformationSchema;
import dev.tufa.planner.optimize.Rewrite;
import dev.tufa.planner.parse.ParsedStatement;
import java.time.Instant;
import java.time.ZonedDateTime;
import java.time.temporal.ChronoUnit;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One run of one statement, with the snapshot and settings that it sees from start to end. */
final class Execution implements AutoCloseable {
    private final Session session;
    private final Settings settings;
    private final Cancellation cancellation;
    private final Transactions transactions;
    private final Transactions.View view;
    private final Snapshot snapshot;
    private final List<String> searchPath;
    private final Bindings bindings;
    private final List<@Nullable Object> parameters;
    private final TextFiles textFiles;
    private final Set<Attempts.Remedy> remedies = EnumSet.noneOf(Attempts.Remedy.class);
    private Catalog catalog;
    /** Whether a transaction is due, and the snapshot is not yet its own. */
    private boolean provisional;

    private boolean joined;
    private boolean ranSubqueriesEarly;
    private @Nullable AttachedNames attached;
    private boolean streaming;
    private @Nullable Table supplied;

    Execution(
            Session session, Transactions transactions, List<@Nullable Object> parameters, Cancellation cancellation) {
        this(
                session,
                transactions,
                transactions.view(),
                parameters,
                cancellation,
                new TextFiles(new Guesses(session.database().settledTypes()), new Rejects()));
    }

    private Execution(
            Session session,
            Transactions transactions,
            Transactions.View view,
            List<@Nullable Object> parameters,
            Cancellation cancellation,
            TextFiles textFiles) {
        this.textFiles = textFiles;
        this.session = session;
        this.transactions = transactions;
        this.view = view;
        this.parameters = parameters;
        this.settings = session.settings();
        this.searchPath = session.searchPath();
        ZonedDateTime start = view.began().truncatedTo(ChronoUnit.MICROS).atZone(settings.timeZone());
        Instant now = transactions.isOpen() ? Instant.now().truncatedTo(ChronoUnit.MICROS) : start.toInstant();
        this.bindings = new Bindings(parameters, start)
                .on(searchPath.get(0), session.extensions().functions(), now);
        this.cancellation = cancellation;
        this.catalog = view.catalog();
        this.snapshot = view.snapshot();
        this.provisional = view.provisional();
    }

    /** Begins the same statement again, in the same transaction and with what it has learnt of its files. */
    Execution again(Attempts.Remedy remedy) {
        Transactions.View next = !provisional
                ? new Transactions.View(catalog, catalog.snapshot(session.temporarySchema()), view.began(), false)
                : transactions.view();
        Execution again = new Execution(session, transactions, next, parameters, cancellation, textFiles);
        again.remedies.addAll(remedies);
        again.remedies.add(remedy);
        return again;
    }

    boolean has(Attempts.Remedy remedy) {
        return remedies.contains(remedy);
    }

    /** Must come before the statement reads or writes data. The first to do so gives a transaction its snapshot. */
    void join() {
        joined = true;
        if (provisional) {
            Catalog own = transactions.start(view);
            if (own == null) {
                throw new TufaException(
                        SqlState.SERIALIZATION_FAILURE,
                        "another thread began the transaction; run the statement again");
            }
            catalog = own;
            provisional = false;
        }
    }

    boolean hasJoined() {
        return joined;
    }

    void noteEarlySubqueries() {
        ranSubqueriesEarly = true;
    }

    boolean ranSubqueriesEarly() {
        return ranSubqueriesEarly;
    }

    Set<Rewrite> disabledRewrites() {
        Set<Rewrite> disabled = settings.get(Setting.INTERNAL_DISABLED_REWRITES, Set.of());
        return has(Attempts.Remedy.LATE_SUBQUERIES)
                ? Sets.union(disabled, Set.of(Rewrite.RUN_SUBQUERIES_EARLY))
                : disabled;
    }

    Session session() {
        return session;
    }

    Settings settings() {
        return settings;
    }

    Cancellation cancellation() {
        return cancellation;
    }

    /** Returns the catalog that the statement changes, which in a transaction is that one's own. */
    Catalog catalog() {
        return catalog;
    }

    Snapshot snapshot() {
        return snapshot;
    }

    List<String> searchPath() {
        return searchPath;
    }

    Bindings bindings() {
        return bindings;
    }

    UserFunctions functions() {
        return bindings.functions();
    }

    /** Gives the rows that a plan's {@link TableRef.Supplied} stands for. */
    void supply(Table rows) {
        supplied = rows;
    }

    Environment environment() {
        return session.database().environment(settings);
    }

    void checkWritable() {
        if (session.isReadOnly()) {
            throw new TufaException(
                    SqlState.READ_ONLY, "this connection is read-only; open one without read_only to change data");
        } else if (transactions.isReadOnly()) {
            throw new TufaException(
                    SqlState.READ_ONLY, "this transaction is read-only; begin one that is READ WRITE to change data");
        }
    }

    /** The gate to all that lies outside the database. Its error names no path, which may come from another's view. */
    void checkFileAccess() {
        if (!settings.fileAccess()) {
            throw new TufaException(
                    SqlState.INSUFFICIENT_PRIVILEGE,
                    "this connection has file_access=false, so its SQL cannot reach files or other databases");
        }
    }

    /** Returns the attached databases, of which a connection without {@code file_access} sees none. */
    AttachedNames attached() {
        if (attached == null) {
            attached = new AttachedNames(
                    settings.fileAccess() ? session.database().attachments().list() : List.of(),
                    this::checkFileAccess,
                    cancellation::check);
        }
        return attached;
    }

    Query start(Plan plan) {
        Cluster.Caller caller = clusterCaller(plan);
        return caller != null
                ? Clusters.service().start(plan, caller)
                : Query.start(plan, environment(), this::resolve, bindings, cancellation);
    }

    /** Returns null if a plan runs in this process alone. Otherwise its types must be final, since no scan here checks them. */
    Cluster.@Nullable Caller clusterCaller(Plan plan) {
        if (settings.cluster().isEmpty()
                || !(settings.clusterSizes().dealsTables() || Clusters.readsFiles(plan.root()))) {
            return null;
        }
        checkFileAccess();
        confirmTypes();
        return clusterCaller();
    }

    private Cluster.Caller clusterCaller() {
        return new Cluster.Caller(settings.cluster(), bindings, fileContext(), this::resolve, settings.clusterSizes());
    }

    /** Makes the types of text files final. A cluster gives each file one thread, so a lone file is read here. */
    void settleTypes() {
        Guesses guesses = textFiles.guesses();
        if (settings.cluster().isEmpty() || guesses.pendingCount() == 1) {
            guesses.settle(fileContext());
        } else {
            guesses.settleBy(files -> Clusters.service().describe(files, clusterCaller()));
        }
    }

    FileContext fileContext() {
        return new FileContext(
                environment(),
                cancellation,
                settings.timeZone(),
                ParsedStatement::parseType,
                textFiles.guesses(),
                textFiles.rejects());
    }

    TextFiles textFiles() {
        return textFiles;
    }

    /** Must come before anything that outlasts a failure of the statement. */
    void confirmTypes() {
        textFiles.confirmTypes(this);
    }

    private Table resolve(TableRef table) {
        if (table instanceof TableRef.Supplied) {
            return requireNonNull(supplied);
        }
        if (table instanceof FileSet files) {
            checkFileAccess();
            return files.open(fileContext());
        } else if (table instanceof TableRef.Attached remote) {
            checkFileAccess();
            return attached().resolve(remote);
        }
        InformationSchema listing = table instanceof TableRef.Stored stored
                ? InformationSchema.find(new QualifiedName(stored.schemaName(), stored.name()))
                : null;
        return listing != null
                ? listing.open(
                        snapshot,
                        session::columnsOf,
                        new InformationSchema.Outside(
                                settings.fileAccess(), attached().databases(), cancellation::check))
                : snapshot.resolve(table);
    }

    /** Starts a query whose reader takes the snapshot over. */
    BatchReader stream(Plan plan) {
        Query query = start(plan);
        streaming = true;
        return new BatchReader() {
            @Override
            public @Nullable MaterializedBatch next() {
                return query.next();
            }

            @Override
            public void close() {
                try (snapshot) {
                    query.close();
                }
            }
        };
    }

    /** Publishes a write, and returns how much its table grew. */
    long commit(Insertion write) {
        confirmTypes();
        return catalog.exclusively(cancellation, write::commit);
    }

    /** Changes the catalog. */
    Result change(Consumer<Draft> changes) {
        confirmTypes();
        return catalog.exclusively(cancellation, () -> {
            catalog.change(changes);
            return new Result.Count(0);
        });
    }

    /** Runs a whole query into sinks, one for each worker, and returns them finished. */
    <S extends Sink> List<S> drain(Plan plan, Supplier<S> newSink) {
        try (Query query = start(plan)) {
            List<S> sinks = query.drainTo(newSink);
            cancellation.check();
            return sinks;
        }
    }

    @Override
    public void close() {
        if (!streaming) {
            snapshot.close();
        }
    }
}

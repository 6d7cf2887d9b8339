package dev.tufa.planner.session;

import static java.util.Objects.requireNonNull;

import dev.tufa.adapter.catalog.Catalog;
import dev.tufa.adapter.catalog.Snapshot;
import dev.tufa.adapter.durable.DurableCatalog;
import dev.tufa.adapter.file.Guesses;
import dev.tufa.adapter.fileset.FileFinder;
import dev.tufa.adapter.remote.Attachments;
import dev.tufa.exec.buffer.Spool;
import dev.tufa.exec.column.Backend;
import dev.tufa.exec.disk.TempFile;
import dev.tufa.exec.disk.TempSpace;
import dev.tufa.exec.error.SqlState;
import dev.tufa.exec.error.TufaException;
import dev.tufa.exec.memory.MemoryPool;
import dev.tufa.exec.memory.Reservation;
import dev.tufa.exec.pipeline.Environment;
import dev.tufa.exec.type.Schema;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A database, in memory or in a folder: its backend, memory budget, catalog and cached plans. Thread-safe. */
public final class Database implements AutoCloseable {
    private static final Path SYSTEM_TEMP =
            Path.of(System.getProperty("java.io.tmpdir")).toAbsolutePath().normalize();

    private final FileFinder files = new FileFinder();
    private final Attachments attachments = new Attachments();
    private final Guesses.Settled settledTypes = new Guesses.Settled();
    private final PlanCache plans = new PlanCache();
    private final TempSpace tempSpace = new TempSpace(SYSTEM_TEMP);
    private final Map<Setting, Object> initial;
    private volatile Settings settings;
    private volatile Resources resources;
    private int sessions;

    private Database(@Nullable Path folder, Settings settings) {
        this.settings = settings;
        configureTempSpace();
        this.resources = Resources.open(folder, settings, tempSpace);
        this.initial = Map.of(
                Setting.BACKEND, settings.<Object>get(Setting.BACKEND, Resources.DEFAULT_BACKEND),
                Setting.MEMORY_LIMIT, current(Setting.MEMORY_LIMIT),
                Setting.TEMP_DIRECTORY, current(Setting.TEMP_DIRECTORY),
                Setting.TEMP_LIMIT, current(Setting.TEMP_LIMIT));
    }

    /** Makes an empty database with the given {@code backend}, {@code memory_limit} and {@code temp_directory}. */
    public static Database open(Settings settings) {
        return open(null, settings);
    }

    /**
     * Opens the database in a folder, or in memory if that is null. Unless {@code read_only} is set, it starts writing,
     * and makes the database if there is none.
     */
    public static Database open(@Nullable Path folder, Settings settings) {
        WarmUp.start();
        // The system's folder may be long to list, so it is swept only when something spills there.
        if (settings.given(Setting.TEMP_DIRECTORY) instanceof Path given) {
            TempFile.sweep(given);
        }
        return new Database(folder, settings);
    }

    /** Takes the writer's lock of a durable database, which connections that are not read-only need. */
    public void startWriting() {
        DurableCatalog durable = resources.durable();
        if (durable != null) {
            durable.startWriting();
        }
    }

    /** Gives up the writer's lock of a durable database. Connections then see what other processes commit. */
    public void stopWriting() {
        DurableCatalog durable = resources.durable();
        if (durable != null) {
            durable.stopWriting();
        }
    }

    /** Opens a connection, unless it asks for another value of a setting that belongs to the database. */
    public synchronized Session connect(Settings requested) {
        for (Setting setting : Setting.values()) {
            if (setting.belongsToDatabase() && differs(setting, requested)) {
                throw new TufaException(
                        SqlState.CANNOT_CHANGE_SETTING,
                        "this database is already open with %s=%s; leave the setting out, or close its connections"
                                .formatted(setting.label(), current(setting)));
            }
        }
        sessions++;
        return new Session(this, requested);
    }

    public Backend backend() {
        return resources.backend();
    }

    /** Returns the bytes that running queries hold. Tables are not counted. */
    public long reservedBytes() {
        return resources.queryMemory().reservedBytes();
    }

    /** Frees the tables, as soon as the last open result that reads them is closed. */
    @Override
    public void close() {
        attachments.close();
        resources.catalog().close();
    }

    synchronized void disconnect() {
        sessions--;
    }

    /** Runs SET for a setting that belongs to the database. */
    synchronized void change(Setting setting, Object value) {
        Settings next = settings.with(setting.label(), value);
        if (!differs(setting, next)) {
            return;
        } else if (sessions > 1) {
            throw new TufaException(
                    SqlState.CANNOT_CHANGE_SETTING,
                    setting.label() + " belongs to the database, which other connections are using; close them first");
        }
        if ((setting == Setting.BACKEND || setting == Setting.MEMORY_LIMIT)
                && resources.durable() == null
                && isIdleAndEmpty()) {
            // Starting afresh lets the adaptive backend choose again.
            Resources old = resources;
            resources = Resources.open(null, next, tempSpace);
            old.catalog().close();
        } else if (setting == Setting.MEMORY_LIMIT) {
            resources.memory().setLimitBytes(next.get(setting, 0L));
        } else if (setting == Setting.BACKEND) {
            throw new TufaException(
                    SqlState.CANNOT_CHANGE_SETTING,
                    "backend cannot change once the database holds tables or has a folder; set it first, or in the URL");
        }
        settings = next;
        configureTempSpace();
    }

    /** Runs RESET for a setting that belongs to the database. */
    void reset(Setting setting) {
        change(setting, requireNonNull(initial.get(setting)));
    }

    Catalog catalog() {
        return resources.catalog();
    }

    /** Returns a place for rows that outlive their query. The caller closes it. */
    public Spool spool(String name, Schema schema) {
        return new Spool(environment(settings), name, schema);
    }

    Reservation reserve(String consumer) {
        return resources.queryMemory().reserve(consumer);
    }

    FileFinder files() {
        return files;
    }

    Attachments attachments() {
        return attachments;
    }

    Guesses.Settled settledTypes() {
        return settledTypes;
    }

    PlanCache plans() {
        return plans;
    }

    Environment environment(Settings connection) {
        return new Environment(
                resources.backend(), resources.queryMemory(), tempSpace, connection.threads(), connection.tuning());
    }

    private void configureTempSpace() {
        tempSpace.configure((Path) current(Setting.TEMP_DIRECTORY), (Long) current(Setting.TEMP_LIMIT));
    }

    private boolean isIdleAndEmpty() {
        try (Snapshot snapshot = catalog().snapshot()) {
            return snapshot.isEmpty() && reservedBytes() == 0 && !catalog().hasOpenTransactions();
        }
    }

    private boolean differs(Setting setting, Settings requested) {
        Object wanted = requested.given(setting);
        return wanted != null && !wanted.equals(wanted instanceof Backend ? backend() : current(setting));
    }

    private Object current(Setting setting) {
        return switch (setting) {
            case BACKEND -> backend().name().toLowerCase(Locale.ROOT);
            case MEMORY_LIMIT -> settings.get(setting, MemoryPool.heap().limitBytes());
            case TEMP_LIMIT -> settings.get(setting, TempSpace.NO_LIMIT);
            default -> settings.get(setting, SYSTEM_TEMP);
        };
    }
}

package dev.tufa.adapter.durable;

import dev.tufa.adapter.catalog.Catalog;
import dev.tufa.adapter.catalog.Journal;
import dev.tufa.adapter.catalog.Snapshot;
import dev.tufa.adapter.stored.Storage;
import dev.tufa.exec.error.SqlState;
import dev.tufa.exec.error.TufaException;
import dev.tufa.exec.memory.Owner;
import dev.tufa.exec.pipeline.Cancellation;
import java.nio.file.Path;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The catalog of a database in a folder. It either writes, holding the writer's lock, or reads, in which case each
 * snapshot shows the latest commit of any process. Closing the catalog closes everything. Thread-safe.
 */
public final class DurableCatalog {
    private final Folder folder;
    private final Locks locks;
    private final Limits limits;
    private final FileUse use;
    private final DataFiles files;
    private final Storage storage;
    private final Catalog catalog;
    private final Follower follower;
    /** Changed under both the catalog's write turn and this object's monitor, as is {@code snapshots}. */
    private @Nullable Writing writing;
    /** Held by every snapshot. Each end of writing hangs leases on it and starts another, which the old one holds. */
    private Owner snapshots = new Owner();

    private record Writing(Locks.Lease lock, Committer committer) {}

    private DurableCatalog(Disk disk, Locks locks, Storage plain, Limits limits) {
        this.folder = new Folder(disk);
        this.locks = locks;
        this.limits = limits;
        this.use = new FileUse(folder, locks);
        this.files = new DataFiles(folder, use);
        this.storage = plain.durable(files);
        this.catalog = new Catalog(storage, new FolderJournal());
        this.follower = new Follower(folder, locks, use, catalog, storage);
    }

    /**
     * Opens the database in a folder, and takes over the locks. It reads no table's values.
     *
     * @param plain where temporary tables live, and whose cache all tables share
     * @param writing whether to {@link #startWriting}; if not, the database must exist, and no file is made or changed
     */
    public static DurableCatalog open(Path folder, Locks locks, Storage plain, boolean writing) {
        return open(new LocalDisk(folder), locks, plain, writing, Limits.DEFAULT);
    }

    static DurableCatalog open(Disk disk, Locks locks, Storage plain, boolean writing, Limits limits) {
        DurableCatalog opened = new DurableCatalog(disk, locks, plain, limits);
        try {
            if (writing) {
                opened.startWriting();
            } else if (Contents.hasDatabase(opened.folder)) {
                opened.catalog.snapshot().close();
            } else {
                throw new TufaException(
                        SqlState.UNDEFINED_DATABASE,
                        "there is no database in '%s'; check the path, or connect without read_only to make one"
                                .formatted(disk.folder()));
            }
            return opened;
        } catch (RuntimeException | Error e) {
            opened.catalog.close();
            throw e;
        }
    }

    public Catalog catalog() {
        return catalog;
    }

    /** Takes the writer's lock, unless this has it, and recovers the database or makes it. */
    public void startWriting() {
        catalog.exclusively(() -> {
            if (writing == null) {
                lockAndRecover();
            }
        });
    }

    private void lockAndRecover() {
        folder.clearDoubt();
        // Asked twice: first so that a stranger's folder gets no lock file, then so that the answer stays true.
        if (!Contents.hasDatabase(folder)) {
            folder.create();
        }
        Locks.Lease lock = locks.write();
        try {
            if (!Contents.hasDatabase(folder)) {
                Contents.create(folder);
            }
            Committer committer = new Committer(folder, use, files, storage, limits, follower.recover());
            synchronized (this) {
                writing = new Writing(lock, committer);
            }
        } catch (RuntimeException | Error e) {
            lock.close();
            throw e;
        }
    }

    /** Gives up the writer's lock, if this has it. Open snapshots stay readable. */
    public void stopWriting() {
        catalog.exclusively(this::unlock);
    }

    private void unlock() {
        Writing ended = writing;
        if (ended == null) {
            return;
        }
        try (Owner open = endWriting()) {
            ended.committer().close();
            // The next writer cannot see this process's holds, so leases must stand in for them.
            for (long generation : use.stopDeleting()) {
                open.onRelease(locks.lease(generation)::close);
            }
        } finally {
            ended.lock().close();
        }
    }

    /** Returns what the snapshots up to now hold, with one hold for the caller. */
    private synchronized Owner endWriting() {
        Owner ended = snapshots;
        writing = null;
        snapshots = new Owner();
        ended.onRelease(snapshots.pin()::close);
        return ended;
    }

    private synchronized @Nullable Snapshot readAsWriter(Supplier<Snapshot> latest) {
        return writing == null ? null : take(latest);
    }

    private synchronized Snapshot take(Supplier<Snapshot> latest) {
        Snapshot snapshot = latest.get();
        snapshot.onClose(snapshots.pin()::close);
        return snapshot;
    }

    private Snapshot readInTurn(Supplier<Snapshot> latest) {
        Snapshot own = readAsWriter(latest);
        if (own != null) {
            return own;
        }
        latest.get().close(); // It throws if the catalog is closed, and with it the locks.
        Locks.Lease lease = follower.catchUp();
        Snapshot snapshot = take(latest);
        snapshot.onClose(lease::close);
        return snapshot;
    }

    private Committer committer() {
        if (writing == null) {
            throw folder.readOnly();
        }
        return writing.committer();
    }

    private final class FolderJournal implements Journal {
        @Override
        public Snapshot read(Supplier<Snapshot> latest) {
            Snapshot own = readAsWriter(latest);
            return own != null ? own : catalog.exclusively(new Cancellation(), () -> readInTurn(latest));
        }

        @Override
        public void record(Snapshot previous, Snapshot next) {
            Changes changes = new Changes(previous, next);
            if (!changes.isEmpty()) {
                committer().commit(changes);
            }
        }

        @Override
        public void published(Snapshot latest) {
            if (writing != null) {
                writing.committer().tidy(latest);
            }
        }

        @Override
        public void checkpoint(Snapshot latest) {
            committer().checkpoint(latest);
        }

        @Override
        public void close() {
            try (locks) {
                unlock();
            }
        }
    }
}

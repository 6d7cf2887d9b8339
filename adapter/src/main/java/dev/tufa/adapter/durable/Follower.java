package dev.tufa.adapter.durable;

import static com.google.common.base.Preconditions.checkState;
import static java.util.Objects.requireNonNull;

import dev.tufa.adapter.catalog.Catalog;
import dev.tufa.adapter.stored.Storage;
import dev.tufa.exec.error.SqlState;
import dev.tufa.exec.error.TufaException;
import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Brings a catalog up to date with the manifest and the log. It runs under the catalog's write turn. */
final class Follower {
    private final Folder folder;
    private final Locks locks;
    private final FileUse use;
    private final Catalog catalog;
    private final Storage storage;
    private @Nullable Position position;
    /**
     * Whether to read on past the log's mark, which a power cut may have left behind an acknowledged commit. No reader
     * outlives a power cut, so once is enough.
     */
    private boolean distrustsMark = true;

    Follower(Folder folder, Locks locks, FileUse use, Catalog catalog, Storage storage) {
        this.folder = folder;
        this.locks = locks;
        this.use = use;
        this.catalog = catalog;
        this.storage = storage;
    }

    /** Catches up while another process may write, and returns the lease that keeps the latest version's files. */
    Locks.Lease catchUp() {
        FileHeader expected = position != null ? position.log() : Manifest.currentLog(folder);
        while (true) {
            Locks.Lease lease = locks.lease(expected.file().generation());
            try {
                // A writer looks for leases after it replaces the manifest, so this one is in time if that is
                // unchanged.
                FileHeader current = Manifest.currentLog(folder);
                if (current.equals(expected) && tryEnter(current)) {
                    replayLog(distrustsMark);
                    distrustsMark = false;
                    return lease;
                }
                expected = current;
            } catch (RuntimeException | Error e) {
                lease.close();
                throw e;
            }
            lease.close();
        }
    }

    /** Catches up for a process that holds the writer's lock, and will change the catalog from here on. */
    Position recover() {
        checkState(tryEnter(Manifest.currentLog(folder)), "the manifest changed under the writer's lock");
        replayLog(true);
        Position reached = requireNonNull(position);
        position = null;
        distrustsMark = true;
        return reached;
    }

    /** Loads a generation unless it is loaded. Returns false if a later one has taken its place. */
    private boolean tryEnter(FileHeader log) {
        if (position == null || !position.log().equals(log)) {
            Manifest manifest = Manifest.read(folder);
            if (!manifest.log().equals(log)) {
                return false;
            }
            use.enter(log, apply(manifest.body(), Manifest.NAME));
            position = Position.startOf(manifest);
        }
        return true;
    }

    private void replayLog(boolean pastMark) {
        Position at = requireNonNull(position);
        try (Folder.File log = folder.openToRead(at.log().name())) {
            LogMarks marks = new LogMarks(log, at.log());
            while (at.logEnd() < marks.synced()) {
                byte[] body = Records.read(log, at.log(), at.logEnd(), marks.synced());
                if (body == null) {
                    throw log.damaged("the commit at byte %d fails its checksum".formatted(at.logEnd()));
                }
                at = replay(at, body);
            }
            if (pastMark || marks.isTorn()) {
                for (byte[] body = readUnmarked(log, at); body != null; body = readUnmarked(log, at)) {
                    // Its writer may have died before the sync, and a commit that has been seen should last.
                    log.trySync();
                    at = replay(at, body);
                }
            }
        }
    }

    private static byte @Nullable [] readUnmarked(Folder.File log, Position at) {
        try {
            return Records.read(log, at.log(), at.logEnd(), log.size());
        } catch (TufaException e) {
            if (e.state() != SqlState.DATA_CORRUPTED) {
                throw e;
            }
            return null; // A writer has just cut the torn tail off.
        }
    }

    private Position replay(Position at, byte[] body) {
        use.name(apply(body, at.log().name()));
        position = at.after(body);
        return position;
    }

    /** Publishes the version that a record leads to, and returns the files that it names. */
    private Set<FileId> apply(byte[] body, String file) {
        Set<FileId> named = new HashSet<>();
        try {
            catalog.restore(target -> Changes.apply(body, file.equals(Manifest.NAME), target, storage, named));
        } catch (TufaException e) {
            throw e;
        } catch (RuntimeException e) {
            TufaException damage = folder.damaged(file, "a record passes its checksum but makes no sense");
            damage.addSuppressed(e);
            throw damage;
        }
        return named;
    }
}

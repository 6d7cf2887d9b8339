package dev.tufa.adapter.durable;

import dev.tufa.adapter.catalog.Snapshot;
import dev.tufa.adapter.stored.Storage;
import dev.tufa.exec.error.SqlState;
import dev.tufa.exec.error.TufaException;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Logs commits and makes checkpoints, while this process holds the writer's lock. It runs under the write turn. */
final class Committer implements AutoCloseable {
    /** Each record counts so much more towards a checkpoint, since opening must replay it however short it is. */
    private static final int RECORD_WEIGHT_BYTES = 1024;

    private static final double AUTOMATIC_LIVE_SHARE = 0.5;
    private static final double FORCED_LIVE_SHARE = 0.95;

    private final Folder folder;
    private final FileUse use;
    private final DataFiles files;
    private final Storage storage;
    private final Limits limits;
    private final DataWriter data;
    private LogWriter log;
    private Position position;
    /** The backlog at which an automatic checkpoint last failed. */
    private long failedAtBytes;
    /** Whether the files may be ahead of the catalog. Only the likes of an OutOfMemoryError can leave this set. */
    private boolean isMidway;

    /** Takes over a folder that has been read to its end, and clears away what earlier writers have left. */
    Committer(Folder folder, FileUse use, DataFiles files, Storage storage, Limits limits, Position position) {
        this.folder = folder;
        this.use = use;
        this.files = files;
        this.storage = storage;
        this.limits = limits;
        this.position = position;
        List<FileId> present = Contents.filesUpTo(position.log().file(), folder);
        // The manifest that was read must be on disk before anything that only its forerunner names is deleted.
        folder.sync();
        this.log = new LogWriter(folder, position.log(), position.logEnd(), limits.logStepBytes());
        folder.tryDelete(Manifest.NEXT_NAME);
        folder.tryDelete(position.log().next().name());
        this.data = new DataWriter(folder, use, limits, use.startDeleting(present));
        files.setWriter(data);
    }

    /** Returns once the changes are on disk. */
    void commit(Changes changes) {
        checkWritable();
        Set<FileId> named = new HashSet<>();
        byte[] body = changes.encode(storage, limits.inlineBytes(), named);
        data.syncContents(named);
        data.syncEntries(named);
        advance(() -> log.append(body));
        position = position.after(body);
        use.name(named);
        // Publishing the version takes no memory, so it cannot fail.
        isMidway = false;
    }

    private void checkWritable() {
        if (isMidway) {
            throw folder.doubt(new TufaException(SqlState.IO_ERROR, "a commit or checkpoint was broken off"));
        }
        folder.checkWritable();
    }

    /** Runs the step that takes the files to the next version. If it reports a failure, it has dealt with that. */
    private void advance(Runnable step) {
        isMidway = true;
        try {
            step.run();
        } catch (TufaException e) {
            isMidway = false;
            throw e;
        }
    }

    /** Does what is due after a commit. A checkpoint costs about its manifest, so it waits for as much backlog. */
    void tidy(Snapshot latest) {
        use.retryDeletions();
        long backlog = position.logEnd() + (long) RECORD_WEIGHT_BYTES * position.records() + use.deadBytes();
        if (backlog - failedAtBytes >= Math.max(limits.checkpointBytes(), position.manifestBytes())) {
            failedAtBytes = backlog;
            try {
                checkpoint(latest, AUTOMATIC_LIVE_SHARE);
            } catch (RuntimeException | OutOfMemoryError e) {
                // The commit is safe in the log. If the cause lasts, a later write or CHECKPOINT reports it.
                System.getLogger(Committer.class.getName())
                        .log(System.Logger.Level.DEBUG, "an automatic checkpoint failed", e);
            }
        }
    }

    void checkpoint(Snapshot latest) {
        checkpoint(latest, FORCED_LIVE_SHARE);
    }

    private void checkpoint(Snapshot latest, double liveShare) {
        checkWritable();
        new Compaction(folder, use, limits, storage).run(latest, liveShare);
        Set<FileId> named = new HashSet<>();
        Manifest manifest = new Manifest(position.log().next(), new Changes(null, latest).encode(storage, 0, named));
        data.syncContents(named);
        advance(() -> manifest.install(folder));
        // From here on a commit to the old log would be lost.
        folder.orDoubt(() -> {
            LogWriter old = log;
            position = Position.startOf(manifest);
            log = new LogWriter(folder, position.log(), position.logEnd(), limits.logStepBytes());
            old.abandon();
        });
        data.enter(manifest.log().file());
        use.enter(manifest.log(), named);
        failedAtBytes = 0;
        isMidway = false;
    }

    @Override
    public void close() {
        files.setWriter(null);
        data.close();
        log.close();
    }
}

package dev.tufa.adapter.durable;

import static java.util.Objects.requireNonNull;

import dev.tufa.adapter.stored.Extent;
import dev.tufa.exec.error.SqlState;
import dev.tufa.exec.error.TufaException;
import dev.tufa.exec.pipeline.ThreadPools;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.concurrent.RejectedExecutionException;
import org.jspecify.annotations.Nullable;

/**
 * Appends chunks to new data files. All writers share one open file, which ends when it is full or a commit needs it,
 * and never changes after that. Thread-safe.
 */
final class DataWriter implements AutoCloseable {
    private static final int MOST_WAITING_SYNCS = 16;
    private static final Executor SYNCER =
            ThreadPools.create("tufa-sync", 2, 2, new ArrayBlockingQueue<>(MOST_WAITING_SYNCS));

    private final Folder folder;
    private final FileUse use;
    private final Limits limits;
    private final Map<FileId, Output> unsynced = new ConcurrentHashMap<>();
    private final Set<FileId> unsyncedEntries = ConcurrentHashMap.newKeySet();
    private @Nullable Output current;
    private FileId lastMade;
    private boolean closed;

    /** Makes the files that follow {@code lastMade}. */
    DataWriter(Folder folder, FileUse use, Limits limits, FileId lastMade) {
        this.folder = folder;
        this.use = use;
        this.limits = limits;
        this.lastMade = lastMade;
    }

    synchronized void enter(FileId log) {
        lastMade = log;
    }

    /** Writes blocks side by side, unsynced. Each extent comes with one hold on its file. */
    List<Extent> write(List<byte[]> blocks) {
        Output full;
        List<Extent> extents;
        synchronized (this) {
            extents = append(blocks);
            full = requireNonNull(current).size >= limits.fileBytes() ? takeCurrent() : null;
        }
        if (full != null && !(limits.syncsInBackground() && handOver(full))) {
            full.finish();
        }
        return extents;
    }

    /** Returns false if the disk is so far behind that the caller should wait for it. */
    private static boolean handOver(Output full) {
        try {
            SYNCER.execute(full::finish);
            return true;
        } catch (RejectedExecutionException e) {
            return false;
        }
    }

    private List<Extent> append(List<byte[]> blocks) {
        folder.checkWritable();
        if (closed) {
            throw new TufaException(SqlState.CONNECTION_CLOSED, "the database is closed");
        } else if (current == null) {
            lastMade = lastMade.nextDataFile();
            current = new Output(lastMade);
        }
        Output output = current;
        try {
            return output.append(blocks);
        } catch (TufaException e) {
            dropIfUnused(output.id);
            throw e;
        }
    }

    /** Deletes a file if it is the open one and its chunks have all gone, as after a rollback. */
    synchronized void dropIfUnused(FileId file) {
        if (current != null && current.id.equals(file) && use.holds(file) == 1) {
            takeCurrent().close();
            unsyncedEntries.remove(file);
        }
    }

    private Output takeCurrent() {
        Output taken = requireNonNull(current);
        current = null;
        return taken;
    }

    /** Returns once some files are on disk, though perhaps not their entries in the folder. */
    void syncContents(Set<FileId> files) {
        Output open;
        synchronized (this) {
            open = current != null && files.contains(current.id) ? takeCurrent() : null;
        }
        if (open != null) {
            open.finish();
        }
        files.stream().map(unsynced::get).filter(Objects::nonNull).forEach(Output::finish);
        folder.checkWritable();
    }

    /** Returns once the entries of some files are on disk. */
    void syncEntries(Set<FileId> files) {
        if (files.stream().anyMatch(unsyncedEntries::contains)) {
            Set<FileId> made = Set.copyOf(unsyncedEntries);
            folder.sync();
            unsyncedEntries.removeAll(made);
        }
    }

    @Override
    public void close() {
        synchronized (this) {
            closed = true;
            current = null;
        }
        unsynced.values().forEach(Output::close);
    }

    /** A file from its creation until it is synced, during which it has a hold of its own. */
    private final class Output {
        private final FileId id;
        private final Folder.File file;
        private long size;
        private boolean open = true;

        Output(FileId id) {
            this.id = id;
            this.file = folder.openToWrite(id.name());
            use.hold(id, 0);
            unsyncedEntries.add(id);
            unsynced.put(id, this);
        }

        List<Extent> append(List<byte[]> blocks) {
            if (size == 0) {
                file.write(0, new FileHeader(use.database(), id).toBytes());
                size = FileHeader.BYTES;
            }
            List<Extent> extents = new ArrayList<>();
            long end = size;
            for (byte[] block : blocks) {
                file.write(end, block);
                extents.add(new Extent(id.word(), end, block.length));
                end += block.length;
            }
            size = end;
            extents.forEach(extent -> use.hold(id, extent.length()));
            return extents;
        }

        /** Syncs and closes the file, or waits for the thread that is doing so. */
        synchronized void finish() {
            try {
                if (open) {
                    file.sync();
                }
            } catch (TufaException e) {
                // The folder is in doubt now, and tells every later write and commit why.
            } finally {
                close();
            }
        }

        synchronized void close() {
            if (open) {
                open = false;
                file.close();
                unsynced.remove(id);
                use.release(id, 0);
            }
        }
    }
}

package dev.tufa.adapter.durable;

import dev.tufa.exec.error.TufaException;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Who needs each log and data file. While this process is the writer, it deletes a file once the current generation
 * does not name it, no chunk in this process lies in it, and no reader leases a generation that may. Thread-safe.
 */
final class FileUse {
    private static final long NEVER = 0;

    private final Folder folder;
    private final Locks locks;
    private final Map<FileId, Use> uses = new HashMap<>();
    /** The files that only a lease, or a failed deletion, has kept. */
    private final Set<FileId> leftOver = new HashSet<>();

    private FileId log = new FileId(-1, 0);
    private volatile long database;
    private long deadBytes;
    private boolean deletes;

    FileUse(Folder folder, Locks locks) {
        this.folder = folder;
        this.locks = locks;
    }

    long database() {
        return database;
    }

    /** Adds a hold on so many bytes of a file. */
    synchronized void hold(FileId file, int bytes) {
        Use use = use(file);
        use.holds++;
        use.heldBytes += bytes;
    }

    /** Gives up a hold, and returns how many are left. */
    synchronized int release(FileId file, int bytes) {
        Use use = use(file);
        use.holds--;
        use.heldBytes -= bytes;
        if (use.lastNamed == log.generation()) {
            deadBytes += bytes;
        } else {
            use.uncountedDeadBytes += bytes;
        }
        retireIfUnused(file);
        return use.holds;
    }

    synchronized int holds(FileId file) {
        return use(file).holds;
    }

    /** Returns the bytes that chunks hold in each file that the current generation names. */
    synchronized Map<FileId, Long> liveBytes() {
        return uses.entrySet().stream()
                .filter(file -> isCurrent(file.getKey()))
                .collect(Collectors.toMap(Map.Entry::getKey, file -> file.getValue().heldBytes));
    }

    /** Returns about how many bytes of the current generation's files have ceased to be needed since it began. */
    synchronized long deadBytes() {
        return deadBytes;
    }

    /** Notes that the current generation's manifest or log names some files. */
    synchronized void name(Collection<FileId> files) {
        for (FileId file : files) {
            Use use = use(file);
            use.lastNamed = log.generation();
            deadBytes += use.uncountedDeadBytes;
            use.uncountedDeadBytes = 0;
        }
    }

    /** Moves on to the generation of a manifest that is in place, and names some files. */
    synchronized void enter(FileHeader manifest, Collection<FileId> files) {
        if (manifest.database() != database) {
            // The folder has been deleted and loaded afresh, and the names of its files mean nothing any more.
            uses.values().forEach(use -> use.lastNamed = NEVER);
        }
        database = manifest.database();
        log = manifest.file();
        name(files);
        name(List.of(log));
        deadBytes = 0;
        List.copyOf(uses.keySet()).forEach(this::retireIfUnused);
    }

    /**
     * Starts to delete files, beginning with those that earlier writers have left. Returns the generation's last file
     * that is present or named.
     */
    synchronized FileId startDeleting(List<FileId> present) {
        deletes = true;
        FileId last = Stream.concat(present.stream(), uses.keySet().stream())
                .filter(file -> file.generation() == log.generation())
                .max(Comparator.comparingInt(FileId::number))
                .orElseThrow();
        for (FileId file : present) {
            if (file.generation() < log.generation()) {
                use(file).lastNamed = Math.max(use(file).lastNamed, log.generation() - 1);
            }
            retireIfUnused(file);
        }
        return last;
    }

    /** Stops deleting files, and returns the generations whose leases cover those that this process holds. */
    synchronized Set<Long> stopDeleting() {
        retryDeletions();
        deletes = false;
        leftOver.forEach(uses::remove);
        leftOver.clear();
        return uses.values().stream()
                .filter(use -> use.holds > 0 && use.lastNamed != NEVER)
                .map(use -> use.lastNamed)
                .collect(Collectors.toSet());
    }

    /** Deletes the files that leases have kept, as far as those have ended. */
    synchronized void retryDeletions() {
        // Many files have the same lifetime, and each question is a system call.
        Map<List<Long>, Boolean> leased = new HashMap<>();
        for (FileId file : List.copyOf(leftOver)) {
            if (!leased.computeIfAbsent(List.of(file.generation(), use(file).lastNamed), unknown -> isLeased(file))) {
                retireIfUnused(file);
            }
        }
    }

    private void retireIfUnused(FileId file) {
        leftOver.remove(file);
        if (use(file).holds > 0 || isCurrent(file)) {
            return;
        }
        // In doubt, a commit or manifest that this process takes for failed may yet name the file.
        boolean mayDelete = deletes && !folder.isInDoubt();
        if (!mayDelete || (!isLeased(file) && folder.tryDelete(file.name()))) {
            uses.remove(file);
        } else {
            leftOver.add(file);
        }
    }

    private boolean isCurrent(FileId file) {
        return use(file).lastNamed == log.generation();
    }

    private boolean isLeased(FileId file) {
        long last = use(file).lastNamed;
        try {
            return last != NEVER && locks.isLeased(file.generation(), last);
        } catch (TufaException e) {
            return true; // The file can wait, but the query or commit that let go of it must not fail.
        }
    }

    private Use use(FileId file) {
        return uses.computeIfAbsent(file, unknown -> new Use());
    }

    private static final class Use {
        int holds;
        long heldBytes;
        /** The last generation known to name the file. */
        long lastNamed = NEVER;
        /** What has died in the file while the current generation did not name it. */
        long uncountedDeadBytes;
    }
}

package dev.tufa.adapter.durable;

import dev.tufa.exec.error.SqlState;
import dev.tufa.exec.error.TufaException;
import java.security.SecureRandom;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Tells what a folder holds from the names in it, and makes a database in one that holds nothing. */
final class Contents {
    private Contents() {}

    /**
     * Returns true if a folder has a manifest that this version reads, and false if a database may be made in it.
     * Otherwise it throws.
     */
    static boolean hasDatabase(Folder folder) {
        // Listed first, so that a database that is being made just now is not taken for one without a manifest.
        List<String> names = folder.list();
        boolean wasUsed = ids(names).anyMatch(file -> showsCommits(file, FileId.FIRST_LOG, folder));
        if (folder.size(Manifest.NAME) >= 0) {
            Manifest.currentLog(folder);
            return true;
        } else if (wasUsed) {
            throw folder.damaged(Manifest.NAME, "it is missing");
        }
        for (String name : names) {
            if (!name.equals(Locks.FILE_NAME) && !name.equals(Manifest.NEXT_NAME) && FileId.ofName(name) == null) {
                throw new TufaException(
                        SqlState.CONNECTION_REFUSED,
                        "'%s' is not a Tufa database, and holds other files such as '%s'; name a new or empty folder"
                                .formatted(folder.path(), name));
            }
        }
        return false;
    }

    /** Makes the first generation, over whatever an earlier attempt has left. */
    static void create(Folder folder) {
        FileHeader log = new FileHeader(new SecureRandom().nextLong(), FileId.FIRST_LOG);
        new Manifest(log, Changes.ofNewDatabase()).install(folder);
    }

    /** Returns the files up to the current log's generation, or throws if others show that a manifest was lost. */
    static List<FileId> filesUpTo(FileId log, Folder folder) {
        List<FileId> files = new ArrayList<>();
        for (FileId file : ids(folder.list()).toList()) {
            if (file.generation() <= log.generation()) {
                files.add(file);
            } else if (showsCommits(file, log.nextLog(), folder)) {
                throw folder.damaged(Manifest.NAME, "it is older than '" + file.name() + "'");
            }
        }
        return files;
    }

    private static Stream<FileId> ids(List<String> names) {
        return names.stream().flatMap(name -> Stream.ofNullable(FileId.ofName(name)));
    }

    /** Whether a file is other than the empty log of a generation that may never have begun. */
    private static boolean showsCommits(FileId file, FileId newLog, Folder folder) {
        return !file.equals(newLog) || folder.size(file.name()) > LogMarks.FIRST_RECORD;
    }
}

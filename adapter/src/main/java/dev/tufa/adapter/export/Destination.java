package dev.tufa.adapter.export;

import dev.tufa.adapter.file.InputFile;
import dev.tufa.exec.disk.LockFile;
import dev.tufa.exec.error.SqlState;
import dev.tufa.exec.error.TufaException;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.concurrent.ThreadLocalRandom;

/** Where an export goes. It is written under a hidden name, and closing removes whatever is still there. */
interface Destination extends Closeable {
    String HIDDEN_PREFIX = ".tufa-export-";

    /** Returns the file or folder to write to, which exists and is empty. */
    Path staging();

    /** Puts what was written in its place. */
    void publish() throws IOException;

    /** Returns a name within a folder that no other export has, and that no pattern matches. */
    static Path hiddenIn(Path folder) {
        return folder.resolve(
                HIDDEN_PREFIX + Long.toHexString(ThreadLocalRandom.current().nextLong()));
    }

    /** Returns where a path leads, through any link. Its folder must exist, and must not be a database. */
    static Path resolve(String name) throws IOException {
        Path target = locate(name);
        if (target.toString().endsWith(LockFile.NAME)
                || Files.exists(target.resolveSibling(LockFile.NAME))
                || Files.exists(target.resolve(LockFile.NAME))) {
            throw new TufaException(
                    SqlState.INSUFFICIENT_PRIVILEGE,
                    "cannot write '%s': a database's folder and lock file are Tufa's own; choose another path"
                            .formatted(name));
        }
        return target;
    }

    private static Path locate(String name) throws IOException {
        Path path = new InputFile(name).path().toAbsolutePath();
        Path folder = path.getParent();
        if (name.isEmpty()) {
            throw new TufaException(SqlState.UNDEFINED_FILE, "the path to write to is empty");
        } else if (Files.exists(path, LinkOption.NOFOLLOW_LINKS)) {
            return path.toRealPath();
        } else if (folder == null || !Files.isDirectory(folder)) {
            throw new TufaException(
                    SqlState.UNDEFINED_FILE, "cannot write '%s': there is no folder %s".formatted(name, folder));
        }
        return path;
    }
}

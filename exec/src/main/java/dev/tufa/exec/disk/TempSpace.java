package dev.tufa.exec.disk;

import dev.tufa.exec.error.SqlState;
import dev.tufa.exec.error.TufaException;
import java.io.File;
import java.nio.file.Path;
import java.util.Locale;

/** The disk space for one database's {@link TempFile}s: where it is, and how much they may take. Thread-safe. */
public final class TempSpace {
    public static final long NO_LIMIT = Long.MAX_VALUE;

    /** The files leave one in this many of the bytes that would be free without them, so that others can still write. */
    private static final int PARTS_OF_DISK = 10;

    private static final long BYTES_BETWEEN_LOOKS = 4 << 20;

    private volatile Path directory;
    private long limitBytes = NO_LIMIT;
    private long usedBytes;

    public TempSpace(Path directory) {
        this.directory = directory;
    }

    /** Returns where new files go. */
    public Path directory() {
        return directory;
    }

    /** Takes new values of {@code temp_directory} and {@code temp_limit}. The files that there are stay as they are. */
    public synchronized void configure(Path newDirectory, long newLimitBytes) {
        directory = newDirectory;
        limitBytes = newLimitBytes;
    }

    /** Counts the growth of a file in a folder, or throws if there is no room for it. */
    synchronized void take(long bytes, File folder) {
        if (bytes > limitBytes - usedBytes) {
            throw refusal(folder, "that is all that temp_limit allows; raise it or memory_limit");
        }
        boolean looks = (usedBytes + bytes) / BYTES_BETWEEN_LOOKS > usedBytes / BYTES_BETWEEN_LOOKS;
        // A file system that does not know its size gives zero for both.
        if (looks && folder.getUsableSpace() - bytes < usedBytes / (PARTS_OF_DISK - 1) && folder.getTotalSpace() > 0) {
            throw refusal(folder, "the disk is nearly full; free some space, or change temp_directory or memory_limit");
        }
        usedBytes += bytes;
    }

    private TufaException refusal(File folder, String reason) {
        return new TufaException(
                SqlState.DISK_FULL,
                String.format(
                        Locale.ROOT,
                        "cannot spill to %s: temporary files take %,d bytes, and %s",
                        folder,
                        usedBytes,
                        reason));
    }

    synchronized void give(long bytes) {
        usedBytes -= bytes;
    }
}

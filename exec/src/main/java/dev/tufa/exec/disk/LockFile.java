package dev.tufa.exec.disk;

import static com.google.common.base.Preconditions.checkArgument;
import static dev.tufa.exec.disk.LockDescriptor.MONITOR;

import java.io.Closeable;
import java.io.IOException;
import java.nio.channels.ClosedChannelException;
import java.nio.channels.FileLock;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * An empty file whose byte positions are locked against other processes and against other users in this JVM, whatever
 * their class loader or spelling of the path. The operating system releases a dead process's locks. Thread-safe.
 *
 * <p>Between processes, shared locks may overlap. Within one JVM no two locks may. Nothing else in the JVM may open a
 * lock file, because closing it would drop the locks; {@link #isOne} tells such files.
 */
public final class LockFile implements Closeable {
    /** How the name of every lock file ends. */
    public static final String NAME = "tufa.lock";

    /** The positions below this may be locked. */
    public static final long POSITIONS = LockDescriptor.FIRST_MARK;

    private final LockDescriptor descriptor;
    private final FileLock mark;
    private final Set<Lock> held = new HashSet<>();

    private LockFile(Path path, boolean writable) throws IOException {
        checkArgument(hasName(path), "%s is not named as a lock file", path);
        this.descriptor = LockDescriptor.of(path, writable);
        this.mark = descriptor.mark();
    }

    /** Opens a file for shared and exclusive locks, making it if it is missing. */
    public static LockFile openOrCreate(Path path) throws IOException {
        synchronized (MONITOR) {
            try {
                Files.createFile(path);
            } catch (FileAlreadyExistsException e) {
                // Then it was not opened, so no lock was dropped.
            }
            return new LockFile(path, true);
        }
    }

    /** Opens an existing file for shared and exclusive locks. */
    static LockFile open(Path path) throws IOException {
        synchronized (MONITOR) {
            return new LockFile(path, true);
        }
    }

    /** Opens an existing file for shared locks, which needs only the permission to read it. */
    public static LockFile openShared(Path path) throws IOException {
        synchronized (MONITOR) {
            return new LockFile(path, false);
        }
    }

    /** Whether a path leads to a lock file, through any symbolic link. It is not opened. */
    public static boolean isOne(Path path) throws IOException {
        return Files.size(path) == 0 && hasName(path.toRealPath());
    }

    private static boolean hasName(Path path) {
        return String.valueOf(path.getFileName()).endsWith(NAME);
    }

    /** Whether a path still leads to this file, which may have been deleted or replaced since it was opened. */
    public boolean isAt(Path path) throws IOException {
        return descriptor.isAt(path);
    }

    /** Locks some positions without waiting. Returns null if another lock is in the way. */
    public @Nullable Lock tryLock(long position, long size, boolean shared) throws IOException {
        checkArgument(size > 0 && size <= POSITIONS - position);
        synchronized (MONITOR) {
            if (!mark.isValid()) {
                throw new ClosedChannelException();
            }
            FileLock taken = descriptor.tryLock(position, size, shared);
            if (taken == null) {
                return null;
            }
            Lock lock = new Lock(taken);
            held.add(lock);
            return lock;
        }
    }

    /** Whether {@link #tryLock} would succeed. Java can only find out by holding the lock for a moment. */
    public boolean isFree(long position, long size, boolean shared) throws IOException {
        synchronized (MONITOR) {
            try (Lock lock = tryLock(position, size, shared)) {
                return lock != null;
            }
        }
    }

    /** Releases the locks that were taken through this object. */
    @Override
    public void close() throws IOException {
        synchronized (MONITOR) {
            try {
                for (Lock lock : List.copyOf(held)) {
                    lock.close();
                }
            } finally {
                release(mark);
                LockDescriptor.closeUnused();
            }
        }
    }

    private static void release(FileLock lock) throws IOException {
        if (lock.isValid()) {
            lock.release();
        }
    }

    /** Some locked positions. */
    public final class Lock implements Closeable {
        private final FileLock lock;

        private Lock(FileLock lock) {
            this.lock = lock;
        }

        @Override
        public void close() throws IOException {
            synchronized (MONITOR) {
                held.remove(this);
                release(lock);
            }
        }
    }
}

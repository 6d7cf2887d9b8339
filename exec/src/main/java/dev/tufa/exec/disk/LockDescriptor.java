package dev.tufa.exec.disk;

import java.io.IOException;
import java.nio.channels.AsynchronousFileChannel;
import java.nio.channels.FileLock;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;

/**
 * An open descriptor of a lock file, which is closed only when nothing in the JVM uses that file.
 *
 * <p>On POSIX systems, closing any descriptor of a file drops all of the process's locks on it, also those of a copy of
 * Tufa in another class loader. Such copies share no field, but they do share the JVM's table of file locks. So each
 * user of a descriptor marks its presence there, by locking a byte beyond those that {@link LockFile} offers.
 *
 * <p>Everything here runs under {@link #MONITOR}.
 */
final class LockDescriptor {
    /** A literal is one object in all class loaders. Every version of Tufa must use this text. */
    static final Object MONITOR = "Tufa's lock files";

    static final long FIRST_MARK = 1L << 62;
    private static final long MARKS = 1L << 61;

    private static final Map<Key, LockDescriptor> OPEN = new HashMap<>();
    private static boolean keeperRuns;

    /** Unlike a FileChannel, this is not closed by an interrupt. */
    private final AsynchronousFileChannel channel;

    private final Object file;

    private record Key(Object file, boolean writable) {}

    private LockDescriptor(Object file, AsynchronousFileChannel channel) {
        this.file = file;
        this.channel = channel;
    }

    /** Returns a descriptor of an existing file. It stays open only if the caller marks it before leaving the monitor. */
    static LockDescriptor of(Path path, boolean writable) throws IOException {
        Key key = new Key(identityOf(path), writable);
        LockDescriptor descriptor = OPEN.get(key);
        if (descriptor == null) {
            startKeeper();
            descriptor = new LockDescriptor(
                    key.file(),
                    writable
                            ? AsynchronousFileChannel.open(path, StandardOpenOption.READ, StandardOpenOption.WRITE)
                            : AsynchronousFileChannel.open(path, StandardOpenOption.READ));
            OPEN.put(key, descriptor);
        }
        return descriptor;
    }

    private static Object identityOf(Path path) throws IOException {
        Object key = Files.readAttributes(path, BasicFileAttributes.class).fileKey();
        return key != null ? key : path.toRealPath();
    }

    boolean isAt(Path path) throws IOException {
        try {
            return file.equals(identityOf(path));
        } catch (NoSuchFileException e) {
            return false;
        }
    }

    /** Keeps all of the JVM's descriptors of this file open until the returned lock is released. */
    FileLock mark() throws IOException {
        FileLock mark = tryLock(FIRST_MARK + ThreadLocalRandom.current().nextLong(MARKS), 1, true);
        if (mark == null) {
            throw new IOException("another program has locked the whole file");
        }
        return mark;
    }

    @Nullable
    FileLock tryLock(long position, long size, boolean shared) throws IOException {
        try {
            return channel.tryLock(position, size, shared);
        } catch (OverlappingFileLockException heldInThisJvm) {
            return null;
        }
    }

    /** Closes the descriptors of files that have no mark left, in every class loader. */
    static void closeUnused() {
        OPEN.values().removeIf(LockDescriptor::closeIfUnused);
        MONITOR.notifyAll();
    }

    private boolean closeIfUnused() {
        try {
            channel.tryLock(FIRST_MARK, MARKS, true);
        } catch (OverlappingFileLockException marked) {
            return false;
        } catch (IOException e) {
            // The JVM's table is consulted first, so there is no mark.
        }
        try {
            channel.close();
        } catch (IOException e) {
            // Nothing was written, so nothing is lost.
        }
        return true;
    }

    /** The keeper closes what had to wait for another class loader, and until then hides it from the collector. */
    private static void startKeeper() {
        if (!keeperRuns) {
            Thread keeper = new Thread(null, LockDescriptor::keep, "tufa-locks", 0, false);
            keeper.setContextClassLoader(null);
            keeper.setDaemon(true);
            keeper.start();
            keeperRuns = true;
        }
    }

    private static void keep() {
        synchronized (MONITOR) {
            while (true) {
                OPEN.values().removeIf(LockDescriptor::closeIfUnused);
                if (OPEN.isEmpty()) {
                    keeperRuns = false;
                    return;
                }
                try {
                    MONITOR.wait();
                } catch (InterruptedException e) {
                    // The descriptors need their keeper all the same.
                }
            }
        }
    }
}

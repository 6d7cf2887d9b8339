package dev.tufa.adapter.durable;

import com.google.common.util.concurrent.Uninterruptibles;
import dev.tufa.exec.disk.LockFile;
import dev.tufa.exec.error.IoErrors;
import dev.tufa.exec.error.SqlState;
import dev.tufa.exec.error.TufaException;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The locks of a database's folder, as positions in its lock file. A reader needs only to read that file, and the
 * operating system releases what a dead process held.
 */
public final class FolderLocks implements Locks {
    private static final long WRITER = 0;

    /** The positions of each generation. A JVM's locks may not overlap, so each of its class loaders takes another. */
    private static final int SLOTS = 1024;

    /** How long to wait for a writer that is testing for leases, which takes microseconds unless it is stopped. */
    private static final Duration PATIENCE = Duration.ofSeconds(10);

    private final Path folder;
    private final Path path;
    private final Map<Long, Shared> leases = new HashMap<>();
    private @Nullable LockFile reading;
    private @Nullable LockFile writing;

    /** Touches no file yet. */
    public FolderLocks(Path folder) {
        this.folder = folder;
        this.path = folder.resolve(FILE_NAME);
    }

    @Override
    public synchronized Lease write() {
        return call(() -> {
            LockFile file = LockFile.openOrCreate(path);
            try {
                if (file.tryLock(WRITER, 1, false) == null) {
                    throw new TufaException(
                            SqlState.OBJECT_IN_USE,
                            ("the database '%s' is open for writing in another process or class loader; close it there,"
                                            + " or add ;read_only=true to the URL to read beside it")
                                    .formatted(folder));
                }
            } catch (IOException | TufaException e) {
                release(file);
                throw e;
            }
            writing = file;
            return () -> stopWriting(file);
        });
    }

    private synchronized void stopWriting(LockFile file) {
        if (file.equals(writing)) {
            writing = null;
        }
        release(file);
    }

    @Override
    public synchronized Lease lease(long generation) {
        return call(() -> {
            LockFile file = reading();
            if (file == null) {
                return () -> {};
            }
            Shared shared = leases.get(generation);
            if (shared == null) {
                shared = new Shared(generation, lockSlot(file, generation));
                leases.put(generation, shared);
            }
            return shared.lease();
        });
    }

    @Override
    public synchronized boolean isLeased(long first, long last) {
        return call(() -> writing == null || !writing.isFree(positionOf(first), (last - first + 1) * SLOTS, false));
    }

    private static long positionOf(long generation) {
        return (generation + 1) * SLOTS;
    }

    /** Returns null for a copy of a database that lacks the lock file, and so has had no writer. */
    private @Nullable LockFile reading() throws IOException {
        if (reading != null && !reading.isAt(path)) {
            stopReading();
        }
        if (reading == null) {
            try {
                reading = LockFile.openShared(path);
            } catch (NoSuchFileException e) {
                return null;
            }
        }
        return reading;
    }

    private void stopReading() {
        release(reading);
        reading = null;
        leases.clear();
    }

    private static LockFile.Lock lockSlot(LockFile file, long generation) throws IOException {
        long deadline = System.nanoTime() + PATIENCE.toNanos();
        do {
            for (int slot = 0; slot < SLOTS; slot++) {
                LockFile.Lock lock = file.tryLock(positionOf(generation) + slot, 1, true);
                if (lock != null) {
                    return lock;
                }
            }
            Uninterruptibles.sleepUninterruptibly(Duration.ofMillis(1));
        } while (System.nanoTime() - deadline < 0);
        throw new IOException("another process, which seems to be stopped, holds it");
    }

    @Override
    public synchronized void close() {
        stopReading();
        if (writing != null) {
            stopWriting(writing);
        }
    }

    private static void release(@Nullable Closeable lock) {
        try {
            if (lock != null) {
                lock.close();
            }
        } catch (IOException e) {
            // It then lasts until the file is closed or the process ends, which delays others but loses nothing.
        }
    }

    private interface Call<T> {
        T run() throws IOException;
    }

    private <T> T call(Call<T> call) {
        try {
            return call.run();
        } catch (IOException e) {
            String advice = e instanceof AccessDeniedException && Files.isReadable(path)
                    ? "; add ;read_only=true to the URL to read the database"
                    : "";
            throw new TufaException(
                    IoErrors.state(e), "cannot lock '%s': %s%s".formatted(path, IoErrors.cause(e), advice), e);
        }
    }

    /** The one lock behind all of this object's leases on a generation. */
    private final class Shared {
        private final long generation;
        private final LockFile.Lock lock;
        private final Set<Lease> holders = new HashSet<>();

        Shared(long generation, LockFile.Lock lock) {
            this.generation = generation;
            this.lock = lock;
        }

        Lease lease() {
            Lease lease = new Lease() {
                @Override
                public void close() {
                    giveUp(this);
                }
            };
            holders.add(lease);
            return lease;
        }

        private void giveUp(Lease lease) {
            synchronized (FolderLocks.this) {
                if (holders.remove(lease) && holders.isEmpty()) {
                    leases.remove(generation, this);
                    release(lock);
                }
            }
        }
    }
}

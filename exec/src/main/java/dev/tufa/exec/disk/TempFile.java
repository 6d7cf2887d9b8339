package dev.tufa.exec.disk;

import static com.google.common.base.Preconditions.checkState;

import com.google.common.io.Closer;
import com.google.common.util.concurrent.Uninterruptibles;
import dev.tufa.exec.error.IoErrors;
import dev.tufa.exec.error.TufaException;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Path;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import org.jspecify.annotations.Nullable;

/** A temporary file, made on first use, private to the user, and gone when closed. Thread-safe. */
public final class TempFile implements AutoCloseable {
    /** A RandomAccessFile survives an interrupt but has one position, so threads take turns with several. */
    private static final int DESCRIPTORS = Math.min(Runtime.getRuntime().availableProcessors(), 8);

    /** The JDK copies each transfer through native memory of its size. */
    private static final int TRANSFER_BYTES = 256 << 10;

    private final TempSpace disk;
    private final Path directory;
    private final FreeSpace space = new FreeSpace();
    private @Nullable BlockingQueue<RandomAccessFile> idle;
    private @Nullable Closer resources;
    private long fileBytes;
    private boolean closed;

    /** Names a file in {@code temp_directory}, without touching the disk. */
    public TempFile(TempSpace disk) {
        this.disk = disk;
        this.directory = disk.directory();
    }

    public Path directory() {
        return directory;
    }

    /** Where some bytes lie in the file. */
    public record Extent(long offset, int length) {}

    private interface Transfer {
        void run(RandomAccessFile file, int from, int length) throws IOException;
    }

    /** Removes what dead processes of this user left in a directory, as the first use of a file there also does. */
    public static void sweep(Path directory) {
        try {
            if (!TempFolder.listIn(directory).isEmpty()) {
                TempFolder.make(directory).close();
            }
        } catch (IOException e) {
            // A directory that cannot be written is reported when a query needs it.
        }
    }

    /** Writes some bytes, where discarded ones were if they fit. */
    public Extent write(byte[] bytes) {
        return write(space.take(bytes.length), bytes);
    }

    /** Takes a place for bytes that are written later. */
    public Extent allocate(int length) {
        return new Extent(space.take(length), length);
    }

    /** Writes some bytes at a place that was allocated, or of which the caller keeps account. */
    public Extent write(long offset, byte[] bytes) {
        return write(new Extent(offset, bytes.length), bytes);
    }

    /** Fills such a place from the start of an array. */
    public Extent write(Extent extent, byte[] bytes) {
        growTo(extent.offset() + extent.length());
        transfer(extent, (file, from, length) -> file.write(bytes, from, length));
        return extent;
    }

    private synchronized void growTo(long end) {
        open();
        if (end > fileBytes) {
            disk.take(end - fileBytes, directory.toFile());
            fileBytes = end;
        }
    }

    /** Lets later writes use the place of bytes that will not be read again. */
    public void discard(Extent extent) {
        space.give(extent.offset(), extent.length());
    }

    public byte[] read(Extent extent) {
        byte[] bytes = new byte[extent.length()];
        transfer(extent, (file, from, length) -> file.readFully(bytes, from, length));
        return bytes;
    }

    private void transfer(Extent extent, Transfer transfer) {
        BlockingQueue<RandomAccessFile> files = open();
        RandomAccessFile file = Uninterruptibles.takeUninterruptibly(files);
        try {
            file.seek(extent.offset());
            for (int left = extent.length(); left > 0; left -= TRANSFER_BYTES) {
                transfer.run(file, extent.length() - left, Math.min(left, TRANSFER_BYTES));
            }
        } catch (IOException e) {
            throw failure(e);
        } finally {
            files.add(file);
        }
    }

    private synchronized BlockingQueue<RandomAccessFile> open() {
        checkState(!closed, "the temporary file is closed");
        if (idle == null) {
            resources = Closer.create();
            try {
                Path path = resources.register(TempFolder.make(directory)).file();
                BlockingQueue<RandomAccessFile> files = new LinkedBlockingQueue<>();
                for (int i = 0; i < DESCRIPTORS; i++) {
                    files.add(resources.register(new RandomAccessFile(path.toFile(), "rw")));
                }
                // Where an open file may lose its name, its space then comes back even if the process is killed.
                path.toFile().delete();
                idle = files;
            } catch (IOException e) {
                release();
                throw failure(e);
            }
        }
        return idle;
    }

    private TufaException failure(IOException cause) {
        String reason = cause instanceof FileAlreadyExistsException ? "it is not a folder" : IoErrors.cause(cause);
        return new TufaException(
                IoErrors.state(cause),
                "cannot spill to %s (%s); free some space, or change temp_directory or memory_limit"
                        .formatted(directory, reason),
                cause);
    }

    /** Removes the file. No transfer may be under way. */
    @Override
    public synchronized void close() {
        closed = true;
        disk.give(fileBytes);
        fileBytes = 0;
        release();
    }

    private void release() {
        try {
            if (resources != null) {
                resources.close();
            }
        } catch (IOException e) {
            // The folder is unlocked now, so the next sweep takes it.
        }
    }
}

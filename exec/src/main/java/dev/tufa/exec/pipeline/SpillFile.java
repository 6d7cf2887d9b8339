package dev.tufa.exec.pipeline;

import dev.tufa.exec.error.SqlState;
import dev.tufa.exec.error.TufaException;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.ClosedChannelException;
import java.nio.channels.FileChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** A query's one temporary file, made on first use, private to the user, and gone when closed. Thread-safe. */
public final class SpillFile implements AutoCloseable {
    private final Path directory;
    private final AtomicLong size = new AtomicLong();
    private @Nullable FileChannel channel;

    SpillFile(Path directory) {
        this.directory = directory;
    }

    /** Where some bytes lie in the file. */
    public record Extent(long offset, int length) {}

    public Extent write(byte[] bytes) {
        long offset = size.getAndAdd(bytes.length);
        try {
            ByteBuffer buffer = ByteBuffer.wrap(bytes);
            while (buffer.hasRemaining()) {
                channel().write(buffer, offset + buffer.position());
            }
        } catch (IOException e) {
            throw failure(e);
        }
        return new Extent(offset, bytes.length);
    }

    public byte[] read(Extent extent) {
        byte[] bytes = new byte[extent.length()];
        try {
            ByteBuffer buffer = ByteBuffer.wrap(bytes);
            while (buffer.hasRemaining()) {
                if (channel().read(buffer, extent.offset() + buffer.position()) < 0) {
                    throw new EOFException("the file was cut short");
                }
            }
        } catch (IOException e) {
            throw failure(e);
        }
        return bytes;
    }

    private synchronized FileChannel channel() throws IOException {
        if (channel == null) {
            Path file = Files.createTempFile(Files.createDirectories(directory), "tufa-", ".spill");
            channel = FileChannel.open(
                    file, StandardOpenOption.READ, StandardOpenOption.WRITE, StandardOpenOption.DELETE_ON_CLOSE);
        }
        return channel;
    }

    private TufaException failure(IOException cause) {
        // Only an interrupt closes the channel while the query is running.
        if (cause instanceof ClosedChannelException) {
            return new TufaException(SqlState.QUERY_CANCELED, "the statement was cancelled", cause);
        }
        String reason = cause instanceof FileAlreadyExistsException
                ? "it is not a folder"
                : cause instanceof AccessDeniedException ? "permission denied" : cause.getMessage();
        return new TufaException(
                SqlState.IO_ERROR,
                "cannot spill to " + directory + " (" + reason + "); free some space, or change temp_directory or"
                        + " memory_limit",
                cause);
    }

    @Override
    public synchronized void close() {
        try {
            if (channel != null) {
                channel.close();
            }
        } catch (IOException e) {
            throw failure(e);
        }
    }
}

package dev.tufa.adapter.arrow;

import dev.tufa.adapter.file.Damage;
import dev.tufa.adapter.file.InputFile;
import dev.tufa.exec.error.SqlState;
import dev.tufa.exec.error.TufaException;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** An open IPC file or stream, read at any offset by one thread. */
final class IpcInput implements AutoCloseable {
    private final InputFile file;
    private final RandomAccessFile bytes;
    private final long size;

    IpcInput(InputFile file) {
        this.file = file;
        this.size = file.stamp().sizeBytes();
        this.bytes = file.open();
    }

    /** Runs a step of reading a file, and adds the file's name to any complaint about its content. */
    static <T extends @Nullable Object> T naming(InputFile file, Supplier<T> step) {
        try {
            return step.get();
        } catch (TufaException e) {
            String place = "file '%s'".formatted(file.name());
            String message = String.valueOf(e.getMessage());
            if (e.state() == SqlState.QUERY_CANCELED || message.contains(place)) {
                throw e;
            }
            String verdict = e.state() == SqlState.DATA_CORRUPTED ? " is not valid Arrow IPC: " : ": ";
            throw new TufaException(e.state(), place + verdict + message, e.getCause());
        }
    }

    long size() {
        return size;
    }

    /** Throws unless a range lies within the file. */
    void check(long offset, long length) {
        Damage.check(
                offset >= 0 && length >= 0 && length <= size - offset,
                "it is cut short, since a message reaches beyond its end");
    }

    /** Returns a range that holds lengths or metadata. */
    ByteBuffer read(long offset, int length) {
        check(offset, length);
        if (length > Allowance.MAX_BYTES) {
            throw Allowance.tooLarge("the metadata");
        }
        byte[] range = new byte[length];
        read(offset, range, length);
        return ByteBuffer.wrap(range).order(ByteOrder.LITTLE_ENDIAN);
    }

    /** Returns a range that is read when, and as far as, it is needed. */
    ArrowBuffer buffer(long start, long length) {
        return new ArrowBuffer() {
            @Override
            public long size() {
                return length;
            }

            @Override
            public void read(long offset, byte[] target, int count) {
                IpcInput.this.read(start + offset, target, count);
            }
        };
    }

    private void read(long offset, byte[] target, int length) {
        try {
            bytes.seek(offset);
            bytes.readFully(target, 0, length);
        } catch (IOException e) {
            throw file.failure(e);
        }
    }

    @Override
    public void close() {
        try {
            bytes.close();
        } catch (IOException e) {
            throw file.failure(e);
        }
    }
}

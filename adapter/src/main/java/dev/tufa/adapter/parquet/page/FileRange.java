package dev.tufa.adapter.parquet.page;

import com.google.common.primitives.Ints;
import dev.tufa.adapter.file.InputFile;
import java.io.IOException;
import java.io.InputStream;
import java.io.RandomAccessFile;
import java.util.zip.CRC32;

/** Reads one range of a file after another through a buffer. Any number may share an open file on one thread. */
public final class FileRange extends InputStream {
    private static final int LEAST_BUFFER_BYTES = 64;
    /** The JDK copies each read through native memory, which should stay within the processor's cache. */
    private static final int MOST_READ_BYTES = 64 << 10;

    private final InputFile file;
    private final RandomAccessFile open;
    private final long readAheadEnd;
    final byte[] bytes;
    /** The buffered bytes of the range lie from here up to {@link #limit}. */
    int position;

    int limit;
    /** The offset in the file of the buffer's first byte. */
    private long origin;

    private int filled;
    private long end;

    /** Starts on a range, which is also as far as the buffer reads ahead of later ones. */
    public FileRange(InputFile file, RandomAccessFile open, long start, long end, Buffers buffers) {
        this(
                file,
                open,
                start,
                end,
                buffers.grow(new byte[0], Math.min(buffers.fileBytes(), Math.max(LEAST_BUFFER_BYTES, end - start))));
    }

    private FileRange(InputFile file, RandomAccessFile open, long start, long end, byte[] bytes) {
        this.file = file;
        this.open = open;
        this.readAheadEnd = end;
        this.bytes = bytes;
        this.origin = start;
        this.end = end;
    }

    /** Reads a short range at once. Its {@link #bytes} are then just that range, and stay so. */
    static FileRange whole(InputFile file, RandomAccessFile open, long start, long end) {
        FileRange range = new FileRange(file, open, start, end, new byte[Math.toIntExact(end - start)]);
        range.fill(range.bytes.length);
        return range;
    }

    void moveTo(long start, long newEnd) {
        if (start < origin || start > origin + filled) {
            origin = start;
            filled = 0;
        }
        position = (int) (start - origin);
        end = newEnd;
        limit = (int) Math.min(filled, end - origin);
    }

    long offset() {
        return origin + position;
    }

    long remaining() {
        return end - offset();
    }

    /** Buffers at least a few bytes, or all that are left if that is fewer. */
    void fill(int few) {
        if (limit - position >= few || origin + limit == end) {
            return;
        }
        System.arraycopy(bytes, position, bytes, 0, filled - position);
        origin += position;
        filled -= position;
        position = 0;
        long ahead = Math.max(readAheadEnd, end);
        int length = (int) Math.min(bytes.length - filled, ahead - origin - filled);
        readFile(origin + filled, bytes, filled, length);
        filled += length;
        limit = (int) Math.min(filled, end - origin);
    }

    private void readFile(long offset, byte[] target, int at, int length) {
        try {
            open.seek(offset);
            open.readFully(target, at, length);
        } catch (IOException e) {
            throw file.failure(e);
        }
    }

    @Override
    public int read() {
        fill(1);
        return position < limit ? bytes[position++] & 0xFF : -1;
    }

    @Override
    public int read(byte[] target, int at, int length) {
        if (remaining() == 0) {
            return length == 0 ? 0 : -1;
        } else if (position == limit && length >= bytes.length / 2) {
            int count = (int) Math.min(Math.min(length, MOST_READ_BYTES), remaining());
            readFile(offset(), target, at, count);
            moveTo(offset() + count, end);
            return count;
        }
        fill(1);
        int count = Math.min(length, limit - position);
        System.arraycopy(bytes, position, target, at, count);
        position += count;
        return count;
    }

    @Override
    public int available() {
        return Ints.saturatedCast(remaining());
    }

    void readFully(byte[] target, int at, int length) {
        if (length > remaining()) {
            throw PageBytes.shortPage();
        }
        for (int done = 0; done < length; ) {
            done += read(target, at + done, length - done);
        }
    }

    /** Returns the CRC-32 of the rest of the range, which can then still be read. */
    int checksum() {
        long start = offset();
        CRC32 crc = new CRC32();
        for (; remaining() > 0; position = limit) {
            fill(bytes.length);
            crc.update(bytes, position, limit - position);
        }
        moveTo(start, end);
        return (int) crc.getValue();
    }
}

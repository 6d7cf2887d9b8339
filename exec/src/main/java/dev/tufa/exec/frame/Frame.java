package dev.tufa.exec.frame;

import com.google.common.cache.CacheBuilder;
import com.google.common.cache.CacheLoader;
import com.google.common.cache.LoadingCache;
import dev.tufa.exec.column.Backend;
import dev.tufa.exec.column.Column;
import dev.tufa.exec.column.MaterializedBatch;
import dev.tufa.exec.column.Vector;
import dev.tufa.exec.error.SqlState;
import dev.tufa.exec.error.TufaException;
import dev.tufa.exec.memory.Owner;
import dev.tufa.exec.type.Schema;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.zip.CRC32C;

/** Writes a batch as bytes and reads it back. A frame is versioned, and each column has a checksum of its own. */
public final class Frame {
    /** A constant takes no bytes for each row, so without a limit a short frame could ask for any amount of memory. */
    public static final int MAX_ROWS = 1 << 24;

    private static final int MAGIC = 'T' | 'F' << 8 | 'R' << 16 | 'M' << 24;
    private static final int VERSION = 1;
    private static final int VERSION_AT = 4;
    private static final int FINGERPRINT_AT = 8;
    private static final int ROW_COUNT_AT = 16;
    private static final int COLUMN_COUNT_AT = 20;
    private static final int DIRECTORY_AT = 24;
    /** Where the column's block ends, and its checksum. */
    private static final int ENTRY_BYTES = 8;

    /** By identity. Hashing a schema takes as long as writing a small frame. */
    private static final LoadingCache<Schema, Long> FINGERPRINTS =
            CacheBuilder.newBuilder().weakKeys().build(CacheLoader.from(Schema::fingerprint));

    private final byte[] bytes;
    private final int offset;
    private final ByteBuffer header;
    private final Schema schema;

    /** A frame at the start of an array. */
    @SuppressWarnings("ArrayRecordComponent") // never compared
    public record Written(byte[] bytes, int length) {}

    /** Checks the header. */
    private Frame(byte[] bytes, Schema expected) {
        this(bytes, 0, bytes.length, expected);
    }

    private Frame(byte[] bytes, int offset, int length, Schema expected) {
        this.bytes = bytes;
        this.offset = offset;
        this.header = ByteBuffer.wrap(bytes).slice(offset, length).order(ByteOrder.LITTLE_ENDIAN);
        this.schema = expected;
        check(length >= headerBytes(0) && header.getInt(0) == MAGIC, "it does not start as a frame does");
        if (header.getInt(VERSION_AT) != VERSION) {
            throw damaged("header", "its version is " + header.getInt(VERSION_AT) + ", not " + VERSION);
        }
        int columns = header.getInt(COLUMN_COUNT_AT);
        check(columns >= 0 && columns <= (length - headerBytes(0)) / ENTRY_BYTES, "it is cut short");
        check(
                header.getInt(entryAt(columns)) == checksum(bytes, offset, offset + entryAt(columns)),
                "the checksum differs");
        if (header.getLong(FINGERPRINT_AT) != FINGERPRINTS.getUnchecked(expected) || columns != expected.size()) {
            throw new TufaException(
                    SqlState.DATATYPE_MISMATCH,
                    "the frame was not written with the schema " + expected.fields() + "; read it with its own");
        }
        check(rowCount() >= 0 && rowCount() <= MAX_ROWS, "the row count is out of range");
        check(blockStart(columns) == length, "the length differs");
    }

    /** Writes the selected rows of a batch, whose columns may be of any backend or borrowed. */
    public static byte[] write(MaterializedBatch batch) {
        Written frame = write(batch, new byte[0]);
        return Arrays.copyOf(frame.bytes(), frame.length());
    }

    /** Writes a frame at the start of {@code room}, or of a larger array if need be. */
    public static Written write(MaterializedBatch batch, byte[] room) {
        Schema schema = batch.schema();
        int columns = schema.size();
        ByteBuffer header = ByteBuffer.allocate(headerBytes(columns));
        header.order(ByteOrder.LITTLE_ENDIAN);
        header.putInt(MAGIC).putInt(VERSION).putLong(FINGERPRINTS.getUnchecked(schema));
        header.putInt(batch.rowCount()).putInt(columns);
        ColumnWriter writer =
                new ColumnWriter(room, header.capacity(), (4L * batch.rowCount() + 32) * columns, MAX_ROWS, false);
        writer.checkRows(batch.rowCount());
        Vector scratch = new Vector();
        for (int column = 0; column < columns; column++) {
            int start = writer.size();
            writer.write(schema.type(column), batch.read(column, scratch));
            header.putInt(writer.size()).putInt(checksum(writer.bytes(), start, writer.size()));
        }
        header.putInt(checksum(header.array(), 0, entryAt(columns)));
        System.arraycopy(header.array(), 0, writer.bytes(), 0, header.capacity());
        return new Written(writer.bytes(), writer.size());
    }

    /** Reads a frame through a backend, into a batch that pins its own buffers and does not need {@code frame}. */
    public static MaterializedBatch read(byte[] frame, Schema expected, Backend backend) {
        Frame parsed = new Frame(frame, expected);
        Vector scratch = new Vector();
        return MaterializedBatch.copyOf(expected, parsed.rowCount(), i -> parsed.column(i, scratch), backend);
    }

    /** Reads a frame that lies within an array into vectors of their own, whose text is borrowed from the array. */
    public static MaterializedBatch lend(byte[] bytes, int offset, int length, Schema expected) {
        Frame parsed = new Frame(bytes, offset, length, expected);
        return MaterializedBatch.borrowing(expected, parsed.columns(), parsed.rowCount());
    }

    private Vector[] columns() {
        Vector[] columns = new Vector[schema.size()];
        Arrays.setAll(columns, i -> column(i, new Vector()));
        return columns;
    }

    /** Reads and checks the header and one column, without looking at the others. */
    public static Column readColumn(byte[] frame, Schema expected, int index, Backend backend, Owner owner) {
        return backend.copy(expected.type(index), new Frame(frame, expected).column(index, new Vector()), owner);
    }

    private int rowCount() {
        return header.getInt(ROW_COUNT_AT);
    }

    private int blockStart(int index) {
        return index == 0 ? headerBytes(schema.size()) : header.getInt(entryAt(index - 1));
    }

    private Vector column(int index, Vector scratch) {
        int start = blockStart(index);
        int end = blockStart(index + 1);
        check(start >= 0 && start <= end && end <= header.capacity(), "a column lies outside the frame");
        ColumnReader reader = new ColumnReader(bytes, offset + start, offset + end, index, MAX_ROWS);
        reader.check(
                checksum(bytes, offset + start, offset + end) == header.getInt(entryAt(index) + 4),
                "the checksum differs");
        return reader.readWhole(schema.type(index), rowCount(), scratch);
    }

    private static int entryAt(int column) {
        return DIRECTORY_AT + ENTRY_BYTES * column;
    }

    private static int headerBytes(int columns) {
        return entryAt(columns) + Integer.BYTES;
    }

    private static int checksum(byte[] bytes, int start, int end) {
        CRC32C crc = new CRC32C();
        crc.update(bytes, start, end - start);
        return (int) crc.getValue();
    }

    private static void check(boolean condition, String problem) {
        if (!condition) {
            throw damaged("header", problem);
        }
    }

    static TufaException damaged(String place, String problem) {
        return new TufaException(
                SqlState.DATA_CORRUPTED,
                "a frame is damaged (" + place + "): " + problem + "; check the disk, and write the data again");
    }
}

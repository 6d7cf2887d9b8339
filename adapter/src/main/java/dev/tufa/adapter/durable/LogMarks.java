package dev.tufa.adapter.durable;

import com.google.common.primitives.Bytes;
import java.nio.ByteBuffer;

/**
 * The two offsets after a log's header, each with a checksum. The greater says how much of the log is known to be
 * synced. A bad record before it is damage, and one after it is the torn tail of a commit that was never acknowledged.
 * The writer replaces the lesser after each sync, so a reader that looks meanwhile still finds the other.
 */
final class LogMarks {
    private static final int MARK_BYTES = Long.BYTES + Integer.BYTES;
    static final int FIRST_RECORD = FileHeader.BYTES + 2 * MARK_BYTES;

    private final FileHeader header;
    private final long[] marks = new long[2];

    LogMarks(Folder.File log, FileHeader header) {
        this.header = header;
        header.check(log);
        for (int slot = 0; slot < marks.length; slot++) {
            byte[] mark = log.read(offsetOf(slot), MARK_BYTES);
            marks[slot] = Checksums.holds(mark, header.saltAt(offsetOf(slot)))
                    ? ByteBuffer.wrap(mark).getLong()
                    : -1;
        }
        if (synced() < FIRST_RECORD) {
            throw log.damaged("its header fails its checksum");
        }
    }

    static byte[] emptyLog(FileHeader header) {
        return Bytes.concat(header.toBytes(), mark(header, 0, FIRST_RECORD), mark(header, 1, FIRST_RECORD));
    }

    long synced() {
        return Math.max(marks[0], marks[1]);
    }

    /** Whether a mark is unreadable, so that the log may be synced further than the other says. */
    boolean isTorn() {
        return Math.min(marks[0], marks[1]) < 0;
    }

    void advance(Folder.File log, long synced) {
        int slot = marks[0] <= marks[1] ? 0 : 1;
        log.write(offsetOf(slot), mark(header, slot, synced));
        marks[slot] = synced;
    }

    private static byte[] mark(FileHeader header, int slot, long synced) {
        return Checksums.seal(ByteBuffer.allocate(MARK_BYTES).putLong(synced), header.saltAt(offsetOf(slot)));
    }

    private static int offsetOf(int slot) {
        return FileHeader.BYTES + slot * MARK_BYTES;
    }
}

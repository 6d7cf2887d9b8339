package dev.tufa.adapter.durable;

import dev.tufa.exec.error.TufaException;

/** Appends records to a generation's log, each with one sync. For one thread at a time. */
final class LogWriter implements AutoCloseable {
    private static final int COPY_BYTES = 1 << 20;

    private final Folder folder;
    private final FileHeader header;
    private final Folder.File file;
    private final LogMarks marks;
    private long end;
    private boolean markIsUnsynced;

    /** Opens a log whose last sound record ends at {@code end}, and makes that its synced end. */
    LogWriter(Folder folder, FileHeader header, long end) {
        this.folder = folder;
        this.header = header;
        this.end = end;
        this.file = folder.openToWrite(header.name());
        try {
            this.marks = new LogMarks(file, header);
            if (marks.synced() < end || file.size() > end) {
                recover();
            }
        } catch (RuntimeException e) {
            file.close();
            throw e;
        }
    }

    private void recover() {
        // If their sync failed, these records are in the system's cache alone, and no sync would try them again.
        for (long offset = marks.synced(); offset < end; offset += COPY_BYTES) {
            file.write(offset, file.read(offset, (int) Math.min(COPY_BYTES, end - offset)));
        }
        file.truncate(end);
        syncAndMark();
    }

    /** Returns once the record is on disk. If it throws, the record is gone, or else the folder is in doubt. */
    void append(byte[] body) {
        byte[] record = Records.frame(body, header, end);
        try {
            file.write(end, record);
        } catch (TufaException e) {
            folder.orDoubt(() -> {
                file.truncate(end);
                file.sync();
            });
            throw e;
        }
        end += record.length;
        folder.orDoubt(this::syncAndMark);
    }

    private void syncAndMark() {
        file.sync();
        marks.advance(file, end);
        markIsUnsynced = true;
    }

    /** Closes a log that a checkpoint has outdated. */
    void abandon() {
        file.close();
    }

    @Override
    public void close() {
        if (markIsUnsynced && !folder.isInDoubt()) {
            // The records are safe either way. The mark only tells damage to the last one from a torn tail.
            file.trySync();
        }
        file.close();
    }
}

package dev.tufa.adapter.durable;

import dev.tufa.exec.error.TufaException;

/**
 * Appends records to a generation's log, each with one sync. For one thread at a time.
 *
 * <p>The file grows ahead in steps of zeros, which read as a torn tail. A sync of a file whose size has not changed
 * need not wait for the file system's journal, and so for whatever else is being written to the disk.
 */
final class LogWriter implements AutoCloseable {
    private static final int COPY_BYTES = 1 << 20;
    /** Zeros that only fewer records would fill cost more than they save. */
    private static final int RECORDS_PER_STEP = 4;

    private final Folder folder;
    private final FileHeader header;
    private final Folder.File file;
    private final LogMarks marks;
    private final int stepBytes;
    private long end;
    private long size;
    private boolean markIsUnsynced;

    /** Opens a log whose last sound record ends at {@code end}, and makes that its synced end. */
    LogWriter(Folder folder, FileHeader header, long end, int stepBytes) {
        this.folder = folder;
        this.header = header;
        this.stepBytes = stepBytes;
        this.end = end;
        this.size = end;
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
        cutTail();
        syncAndMark();
    }

    private void cutTail() {
        file.truncate(end);
        size = end;
    }

    /** Returns once the record is on disk. If it throws, the record is gone, or else the folder is in doubt. */
    void append(byte[] body) {
        byte[] record = Records.frame(body, header, end);
        try {
            file.write(end, record);
        } catch (TufaException e) {
            folder.orDoubt(() -> {
                cutTail();
                file.sync();
            });
            throw e;
        }
        end += record.length;
        if (end > size && record.length <= stepBytes / RECORDS_PER_STEP) {
            size = end + stepBytes;
            optionally(() -> file.write(end, new byte[stepBytes]));
        }
        folder.orDoubt(this::syncAndMark);
    }

    private static void optionally(Runnable step) {
        try {
            step.run();
        } catch (TufaException e) {
            // The log is sound with or without its zeros, and a nearly full disk may have room only for the record.
        }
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
            if (size > end) {
                optionally(this::cutTail);
            }
            // The records are safe either way. The mark only tells damage to the last one from a torn tail.
            file.trySync();
        }
        file.close();
    }
}

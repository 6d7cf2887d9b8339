package dev.tufa.adapter.durable;

import dev.tufa.exec.error.SqlState;
import dev.tufa.exec.error.TufaException;
import java.nio.ByteBuffer;

/**
 * The start of every file. Its layout is the same in every format, so that a newer file is not taken for a damaged one.
 *
 * @param database drawn at random when the database is made
 * @param file the file itself, or in a manifest its log
 */
record FileHeader(long database, FileId file) {
    static final int BYTES = 28;

    private static final int MAGIC = 0x54554641; // "TUFA"
    private static final int FORMAT_VERSION = 1;

    static FileHeader read(Folder.File source) {
        ByteBuffer bytes = ByteBuffer.wrap(source.read(0, BYTES));
        if (bytes.getInt() != MAGIC || !Checksums.holds(bytes.array(), 0)) {
            throw source.damaged("its header fails its checksum");
        }
        int version = bytes.getInt();
        if (version != FORMAT_VERSION) {
            throw new TufaException(
                    SqlState.FEATURE_NOT_SUPPORTED,
                    "'%s' is in storage format %d, and this version of Tufa reads format %d; open it with a newer Tufa"
                            .formatted(source.path(), version, FORMAT_VERSION));
        }
        return new FileHeader(bytes.getLong(), FileId.ofWord(bytes.getLong()));
    }

    /** Throws unless a file starts with this header. */
    void check(Folder.File source) {
        if (!read(source).equals(this)) {
            throw source.damaged("another file has been put in its place");
        }
    }

    byte[] toBytes() {
        ByteBuffer bytes = ByteBuffer.allocate(BYTES).putInt(MAGIC).putInt(FORMAT_VERSION);
        return Checksums.seal(bytes.putLong(database).putLong(file.word()), 0);
    }

    String name() {
        return file.name();
    }

    /** Returns the header of the next generation's manifest and log. */
    FileHeader next() {
        return new FileHeader(database, file.nextLog());
    }

    /** Returns what makes a checksum fit only one place in this file, so that stale or stored bytes never pass. */
    long saltAt(long offset) {
        return database ^ (file.word() + offset);
    }
}

package dev.tufa.adapter.durable;

import com.google.common.primitives.Bytes;
import dev.tufa.exec.error.TufaException;

/** The file that says which generation is current, and whose one record makes its first version out of nothing. */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
record Manifest(FileHeader log, byte[] body) {
    static final String NAME = "tufa.manifest";
    static final String NEXT_NAME = NAME + ".new";

    static FileHeader currentLog(Folder folder) {
        try (Folder.File file = folder.openToRead(NAME)) {
            return FileHeader.read(file);
        }
    }

    static Manifest read(Folder folder) {
        try (Folder.File file = folder.openToRead(NAME)) {
            FileHeader log = FileHeader.read(file);
            byte[] body = Records.read(file, log, FileHeader.BYTES, file.size());
            if (body == null) {
                throw file.damaged("it is cut short or fails its checksum");
            }
            return new Manifest(log, body);
        }
    }

    /** Starts this generation with an empty log. The data files that the body names must have been synced. */
    void install(Folder folder) {
        try {
            writeWhole(folder, log.name(), LogMarks.emptyLog(log));
            byte[] record = Records.frame(body, log, FileHeader.BYTES);
            writeWhole(folder, NEXT_NAME, Bytes.concat(log.toBytes(), record));
            // Or the rename could reach the disk before the entries of the files that it leads to.
            folder.sync();
        } catch (TufaException e) {
            throw discard(folder, e);
        }
        try {
            folder.rename(NEXT_NAME, NAME);
        } catch (TufaException e) {
            // A rename that has plainly not happened does no harm. Windows refuses one while a reader has the file
            // open.
            folder.orDoubt(() -> {
                if (folder.size(NEXT_NAME) < 0) {
                    throw e;
                }
            });
            throw discard(folder, e);
        }
        folder.sync();
    }

    private TufaException discard(Folder folder, TufaException cause) {
        folder.tryDelete(NEXT_NAME);
        folder.tryDelete(log.name());
        return cause;
    }

    private static void writeWhole(Folder folder, String name, byte[] contents) {
        try (Folder.File file = folder.openToWrite(name)) {
            file.truncate(0);
            file.write(0, contents);
            file.sync();
        }
    }
}

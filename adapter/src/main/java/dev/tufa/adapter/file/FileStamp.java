package dev.tufa.adapter.file;

import java.io.Serializable;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.concurrent.TimeUnit;

/**
 * What changes when a file is written to or replaced.
 *
 * @param identity tells apart files that have had one name, where the file system can
 */
public record FileStamp(long sizeBytes, long modifiedNanos, String identity) implements Serializable {
    public static FileStamp of(BasicFileAttributes file) {
        return new FileStamp(
                file.size(), file.lastModifiedTime().to(TimeUnit.NANOSECONDS), String.valueOf(file.fileKey()));
    }

    /** Whether this looks like an earlier file with more added to it. */
    public boolean hasGrownFrom(FileStamp earlier) {
        return identity.equals(earlier.identity) && sizeBytes > earlier.sizeBytes;
    }
}

package dev.tufa.exec.error;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.NoSuchFileException;
import java.util.stream.Stream;

/** Puts the failures of file operations into words. */
public final class IoErrors {
    private IoErrors() {}

    /** Tells a full disk or quota from other failures. The JDK gives only the operating system's words for it. */
    public static SqlState state(IOException failure) {
        boolean full =
                Stream.of("No space left", "quota exceeded", "not enough space").anyMatch(cause(failure)::contains);
        return full ? SqlState.DISK_FULL : SqlState.IO_ERROR;
    }

    /** Returns what went wrong. The message of several of the JDK's exceptions is only a path. */
    public static String cause(Exception failure) {
        if (failure instanceof AccessDeniedException) {
            return "permission denied for " + failure.getMessage();
        } else if (failure instanceof NoSuchFileException) {
            return failure.getMessage() + " does not exist";
        } else if (failure instanceof FileAlreadyExistsException) {
            return failure.getMessage() + " exists already";
        }
        return String.valueOf(failure.getMessage());
    }
}

package dev.tufa.adapter.file;

import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.NoSuchFileException;

/** Puts the failures of file operations into words. */
public final class IoErrors {
    private IoErrors() {}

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

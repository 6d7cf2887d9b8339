package dev.tufa.adapter.file;

import dev.tufa.exec.error.SqlState;
import dev.tufa.exec.error.TufaException;
import java.io.EOFException;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;

/**
 * A file to read, whose every failure becomes an error that names it.
 *
 * @param name the path as the user wrote it
 */
public record InputFile(String name) {
    /** Returns the file's present state, or throws if there is no such regular file. */
    public FileStamp stamp() {
        try {
            BasicFileAttributes attributes = Files.readAttributes(path(), BasicFileAttributes.class);
            if (!attributes.isRegularFile()) {
                throw new TufaException(
                        SqlState.WRONG_OBJECT_TYPE,
                        "'%s' is a %s; name a regular file"
                                .formatted(name, attributes.isDirectory() ? "folder" : "device or pipe"));
            }
            return new FileStamp(attributes.size(), attributes.lastModifiedTime());
        } catch (IOException e) {
            throw failure(e);
        }
    }

    /** Opens the file. The caller closes it. */
    public RandomAccessFile open() {
        try {
            return new RandomAccessFile(path().toFile(), "r");
        } catch (IOException e) {
            throw failure(e);
        }
    }

    /** Returns the error for a failed read. */
    public TufaException failure(IOException cause) {
        Path path = path().toAbsolutePath();
        if (Files.notExists(path)) {
            Path folder = path.getParent();
            String detail =
                    folder == null || Files.isDirectory(folder) ? "looked for " + path : "there is no folder " + folder;
            return new TufaException(
                    SqlState.UNDEFINED_FILE, "file '%s' does not exist: %s".formatted(name, detail), cause);
        } else if (cause instanceof EOFException) {
            return new TufaException(
                    SqlState.IO_ERROR,
                    "file '%s' became shorter while it was read; run the statement again".formatted(name),
                    cause);
        }
        return new TufaException(
                SqlState.IO_ERROR, "cannot read file '%s': %s".formatted(name, cause.getMessage()), cause);
    }

    private Path path() {
        try {
            return Path.of(name);
        } catch (InvalidPathException e) {
            throw new TufaException(
                    SqlState.UNDEFINED_FILE, "'%s' is not a valid path: %s".formatted(name, e.getReason()), e);
        }
    }
}

package dev.tufa.adapter.file;

import dev.tufa.exec.disk.LockFile;
import dev.tufa.exec.error.IoErrors;
import dev.tufa.exec.error.SqlState;
import dev.tufa.exec.error.TufaException;
import java.io.EOFException;
import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.RandomAccessFile;
import java.io.Serializable;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.Locale;
import java.util.zip.GZIPInputStream;
import java.util.zip.ZipException;

/**
 * A file to read, whose every failure becomes an error that names it.
 *
 * @param name the path as the user wrote it
 * @param gzip whether it is compressed. Its content can then be read only through {@link #openStream}
 */
public record InputFile(String name, boolean gzip) implements Serializable {
    private static final int GZIP_BUFFER_BYTES = 64 << 10;

    /** Names a file that is compressed if its extension says so. */
    public InputFile(String name) {
        this(name, hasGzipName(name));
    }

    public static boolean hasGzipName(String path) {
        return path.toLowerCase(Locale.ROOT).endsWith(".gz");
    }

    /** Returns a path's extension in lower case, looking past {@code .gz}. */
    public static String extensionOf(String path) {
        String plain = hasGzipName(path) ? path.substring(0, path.lastIndexOf('.')) : path;
        return com.google.common.io.Files.getFileExtension(plain).toLowerCase(Locale.ROOT);
    }

    /** Returns the file's present state, or throws if there is no such regular file. */
    public FileStamp stamp() {
        try {
            BasicFileAttributes attributes = Files.readAttributes(path(), BasicFileAttributes.class);
            if (!attributes.isRegularFile()) {
                throw new TufaException(
                        SqlState.WRONG_OBJECT_TYPE,
                        "'%s' is a %s; name a regular file, or a pattern such as '*.csv'"
                                .formatted(name, attributes.isDirectory() ? "folder" : "device or pipe"));
            }
            return FileStamp.of(attributes);
        } catch (IOException e) {
            throw failure(e);
        }
    }

    /** Opens the file's content, decompressed and without a buffer. The caller closes it. */
    public InputStream openStream() {
        try {
            InputStream in = new FileInputStream(fileToOpen());
            try {
                return gzip ? new GZIPInputStream(in, GZIP_BUFFER_BYTES) : in;
            } catch (IOException e) {
                in.close();
                throw e;
            }
        } catch (IOException e) {
            throw failure(e);
        }
    }

    /** Opens the bytes as they are stored. The caller closes the file. */
    public RandomAccessFile open() {
        try {
            return new RandomAccessFile(fileToOpen(), "r");
        } catch (IOException e) {
            throw failure(e);
        }
    }

    private File fileToOpen() throws IOException {
        if (LockFile.isOne(path())) {
            throw new TufaException(
                    SqlState.WRONG_OBJECT_TYPE,
                    "'%s' is one of Tufa's lock files, which reading would unlock; name other files".formatted(name));
        }
        return path().toFile();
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
        } else if (gzip && (cause instanceof ZipException || cause instanceof EOFException)) {
            String problem = cause instanceof EOFException ? "it is cut short" : cause.getMessage();
            return new TufaException(
                    SqlState.DATA_CORRUPTED, "file '%s' is not valid gzip: %s".formatted(name, problem), cause);
        } else if (cause instanceof EOFException) {
            return new TufaException(
                    SqlState.IO_ERROR,
                    "file '%s' became shorter while it was read; run the statement again".formatted(name),
                    cause);
        }
        return new TufaException(
                SqlState.IO_ERROR, "cannot read file '%s': %s".formatted(name, IoErrors.cause(cause)), cause);
    }

    /** Returns the file under a name that holds in any working directory. */
    public InputFile absolute() {
        return new InputFile(path().toAbsolutePath().toString(), gzip);
    }

    public Path path() {
        try {
            return Path.of(name);
        } catch (InvalidPathException e) {
            throw new TufaException(
                    SqlState.UNDEFINED_FILE, "'%s' is not a valid path: %s".formatted(name, e.getReason()), e);
        }
    }
}

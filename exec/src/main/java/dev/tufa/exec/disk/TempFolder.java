package dev.tufa.exec.disk;

import java.io.Closeable;
import java.io.IOException;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.UserPrincipal;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A folder for one temporary file, private to the user and locked by its process.
 *
 * <p>Only the holder of a folder's lock removes it. A sweep may get the lock of a folder that is still being made; the
 * maker then notices, and makes another.
 */
final class TempFolder implements Closeable {
    private static final String PREFIX = "tufa-temp-";
    private static final Pattern NAME = Pattern.compile(PREFIX + "\\d+");

    private final Path path;
    private final LockFile lockFile;

    private TempFolder(Path path, LockFile lockFile) {
        this.path = path;
        this.lockFile = lockFile;
    }

    /** Makes a folder within a directory, and removes those that dead processes of the same user left there. */
    static TempFolder make(Path directory) throws IOException {
        if (!Files.isDirectory(directory)) {
            Files.createDirectories(directory);
        }
        TempFolder made = null;
        while (made == null) {
            made = tryToMake(directory);
        }
        for (Path other : listIn(directory)) {
            made.sweep(other);
        }
        return made;
    }

    /** Returns what is named like our folders, or nothing if the directory cannot be listed. */
    static List<Path> listIn(Path directory) {
        List<Path> found = new ArrayList<>();
        try (DirectoryStream<Path> entries = Files.newDirectoryStream(
                directory,
                entry -> NAME.matcher(String.valueOf(entry.getFileName())).matches())) {
            entries.forEach(found::add);
            return found;
        } catch (IOException | DirectoryIteratorException e) {
            return List.of();
        }
    }

    private static @Nullable TempFolder tryToMake(Path directory) throws IOException {
        Path path = Files.createTempDirectory(directory, PREFIX);
        try {
            return tryToTake(path, LockFile.openOrCreate(within(path, LockFile.NAME)));
        } catch (NoSuchFileException sweptMeanwhile) {
            return null;
        } catch (IOException e) {
            within(path, LockFile.NAME).toFile().delete();
            path.toFile().delete();
            throw e;
        }
    }

    private static @Nullable TempFolder tryToTake(Path path, LockFile lockFile) throws IOException {
        boolean taken = false;
        try {
            taken = lockFile.tryLock(0, 1, false) != null && Files.exists(within(path, LockFile.NAME));
            return taken ? new TempFolder(path, lockFile) : null;
        } finally {
            if (!taken) {
                lockFile.close();
            }
        }
    }

    private void sweep(Path other) {
        try {
            UserPrincipal user = Files.getOwner(path);
            if (!Files.isDirectory(other, LinkOption.NOFOLLOW_LINKS)
                    || !user.equals(Files.getOwner(other, LinkOption.NOFOLLOW_LINKS))) {
                return;
            } else if (!Files.isRegularFile(within(other, LockFile.NAME), LinkOption.NOFOLLOW_LINKS)) {
                Files.delete(other); // Fails unless it is empty.
                return;
            }
            TempFolder abandoned = tryToTake(other, LockFile.open(within(other, LockFile.NAME)));
            if (abandoned != null) {
                abandoned.close();
            }
        } catch (IOException e) {
            // It has gone, or holds something that is not ours. Neither concerns the query.
        }
    }

    /** The names repeat the folder's, so that no other folder has them, wherever a path is made to lead. */
    private static Path within(Path folder, String ending) {
        return folder.resolve(folder.getFileName() + "." + ending);
    }

    Path file() {
        return within(path, "spill");
    }

    @Override
    public void close() throws IOException {
        try (lockFile) {
            Files.deleteIfExists(file());
            Files.deleteIfExists(within(path, LockFile.NAME));
        }
        // It may be swept at this very moment, which leaves the same result.
        path.toFile().delete();
    }
}

package dev.tufa.adapter.export;

import static java.util.Objects.requireNonNull;

import dev.tufa.exec.error.SqlState;
import dev.tufa.exec.error.TufaException;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.PosixFileAttributeView;

/** One file, which takes its place, and that of any earlier file, in a single rename. */
final class StagedFile implements Destination {
    private final String name;
    private final boolean overwrite;
    private final Path target;
    private final Path staging;

    StagedFile(String name, boolean overwrite) throws IOException {
        this.name = name;
        this.overwrite = overwrite;
        this.target = Destination.resolve(name);
        checkTarget();
        this.staging = Destination.hiddenIn(requireNonNull(target.getParent()));
        PosixFileAttributeView earlier = Files.getFileAttributeView(target, PosixFileAttributeView.class);
        Files.createFile(staging);
        try {
            if (earlier != null && Files.exists(target)) {
                // A file that was private stays so, also while it is written.
                Files.setPosixFilePermissions(staging, earlier.readAttributes().permissions());
            }
        } catch (IOException e) {
            Files.delete(staging);
            throw e;
        }
    }

    private void checkTarget() throws IOException {
        if (name.endsWith("/")) {
            throw new TufaException(
                    SqlState.WRONG_OBJECT_TYPE,
                    "'%s' is a folder's name; name a file, or give PARTITION_BY".formatted(name));
        } else if (!Files.exists(target)) {
            return;
        } else if (!Files.isRegularFile(target)) {
            throw new TufaException(
                    SqlState.WRONG_OBJECT_TYPE,
                    "'%s' is a %s; name a regular file"
                            .formatted(name, Files.isDirectory(target) ? "folder" : "device or pipe"));
        } else if (!overwrite) {
            throw new TufaException(
                    SqlState.DUPLICATE_FILE, "file '%s' exists, and OVERWRITE is false".formatted(name));
        } else if (!Files.isWritable(target)) {
            throw new AccessDeniedException(target.toString());
        }
    }

    @Override
    public Path staging() {
        return staging;
    }

    @Override
    public void publish() throws IOException {
        checkTarget();
        Files.move(staging, target, StandardCopyOption.ATOMIC_MOVE);
    }

    @Override
    public void close() throws IOException {
        Files.deleteIfExists(staging);
    }
}
